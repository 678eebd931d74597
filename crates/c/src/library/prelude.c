/* The library's functions that call back into the program, or that return a struct. */

typedef unsigned long size_t;
typedef int (*Comparison)(const void *, const void *);

void *malloc(size_t size);
void free(void *memory);
void *memcpy(void *to, const void *from, size_t count);
void _Exit(int status);

/* A merge sort, as glibc's is, so equal items keep their order and the comparisons are the same. */
static void merge_sort(char *items, size_t count, size_t size, Comparison compare, char *spare) {
    size_t left_count = count / 2, right_count = count - left_count;
    char *left = items, *right = items + left_count * size, *next = spare;
    if (count < 2) return;
    merge_sort(left, left_count, size, compare, spare);
    merge_sort(right, right_count, size, compare, spare);
    while (left_count > 0 && right_count > 0) {
        if (compare(left, right) <= 0) {
            memcpy(next, left, size);
            left += size;
            left_count--;
        } else {
            memcpy(next, right, size);
            right += size;
            right_count--;
        }
        next += size;
    }
    memcpy(next, left, left_count * size);
    memcpy(items, spare, (count - right_count) * size);
}

/* For when the heap has no room for a second copy of the items. */
static void shell_sort(char *items, size_t count, size_t size, Comparison compare) {
    size_t gap, index, byte;
    for (gap = count / 2; gap > 0; gap /= 2) {
        for (index = gap; index < count; index++) {
            char *high = items + index * size;
            while ((size_t)(high - items) >= gap * size && compare(high - gap * size, high) > 0) {
                char *low = high - gap * size;
                for (byte = 0; byte < size; byte++) {
                    char kept = low[byte];
                    low[byte] = high[byte];
                    high[byte] = kept;
                }
                high = low;
            }
        }
    }
}

void qsort(void *items, size_t count, size_t size, Comparison compare) {
    char *spare;
    if (count < 2 || size == 0) return;
    spare = malloc(count * size);
    if (spare) merge_sort(items, count, size, compare, spare);
    else shell_sort(items, count, size, compare);
    free(spare);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Comparison compare) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0) return item;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return 0;
}

static void (*exit_handlers[32])(void);
static int exit_handler_count;

int atexit(void (*handler)(void)) {
    if (exit_handler_count == 32) return -1;
    exit_handlers[exit_handler_count++] = handler;
    return 0;
}

void exit(int status) {
    while (exit_handler_count > 0) exit_handlers[--exit_handler_count]();
    _Exit(status);
}

#define DIVISION(name, type) \
    struct name##_result { type quot, rem; } name(type dividend, type divisor) { \
        struct name##_result result; \
        result.quot = dividend / divisor; \
        result.rem = dividend % divisor; \
        return result; \
    }

DIVISION(div, int)
DIVISION(ldiv, long)
DIVISION(lldiv, long)
