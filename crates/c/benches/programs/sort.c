/* Arrays through pointers: sorts the same shuffled numbers by insertion and by quicksort. */
#include <stdio.h>

#define COUNT 2000

void shuffle(int numbers[], int count, unsigned seed)
{
    for (int i = 0; i < count; i++) {
        seed = seed * 1664525u + 1013904223u;
        numbers[i] = seed >> 16;
    }
}

void insertion_sort(int numbers[], int count)
{
    for (int i = 1; i < count; i++) {
        int moving = numbers[i], j = i - 1;
        while (j >= 0 && numbers[j] > moving) {
            numbers[j + 1] = numbers[j];
            j--;
        }
        numbers[j + 1] = moving;
    }
}

void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

void quicksort(int numbers[], int low, int high)
{
    if (low >= high)
        return;
    int pivot = numbers[high], edge = low;
    for (int i = low; i < high; i++)
        if (numbers[i] < pivot)
            swap(&numbers[i], &numbers[edge++]);
    swap(&numbers[edge], &numbers[high]);
    quicksort(numbers, low, edge - 1);
    quicksort(numbers, edge + 1, high);
}

int main(void)
{
    int numbers[COUNT];
    long total = 0;
    for (int round = 0; round < 400; round++) {
        shuffle(numbers, COUNT, round);
        if (round % 20 == 0)
            insertion_sort(numbers, COUNT);
        else
            quicksort(numbers, 0, COUNT - 1);
        total += numbers[COUNT / 2];
    }
    printf("%ld\n", total);
    return 0;
}
