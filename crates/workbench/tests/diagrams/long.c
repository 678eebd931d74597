#include <stdlib.h>
struct node { int value; struct node *next; };
int main(void) {
    struct node *head = NULL, *middle = NULL;
    int *numbers = calloc(100000, sizeof(int)), *far = numbers + 70000;
    for (int i = 100000; i > 0; i--) {
        struct node *node = malloc(sizeof *node);
        *node = (struct node){i, head};
        head = node;
        if (i == 50000) middle = node;
    }
    while (middle) // Look here.
        middle = middle->next;
}
