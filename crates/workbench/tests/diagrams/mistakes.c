#include <stdlib.h>
struct node { int value; struct node *next; };
struct node *make(int value, struct node *next) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){value, next};
    return node;
}
int *local(void) { int gone = 1, *p = &gone; return p; }
int main(void) {
    struct node *head = make(1, make(2, make(3, make(4, NULL))));
    struct node *second = head->next, *ring = make(7, NULL), *unset;
    ring->next = ring;
    free(second);
    int *stale = local(), *block = malloc(3 * sizeof(int)), *far = block + 9;
    struct node *small = malloc(sizeof small);
    return 0; // Look here.
}
