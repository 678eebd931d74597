// Title: A linked list
// About: Builds a list on the heap, prints it and frees it. Open Memory to see.

#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

// Gives a list that is one node longer, at the front.
struct node *push(struct node *rest, int value)
{
    struct node *first = malloc(sizeof *first);

    if (first == NULL) {
        exit(1);
    }
    first->value = value;
    first->next = rest;
    return first;
}

int main(void)
{
    struct node *list = NULL;

    for (int i = 1; i <= 4; i++) {
        list = push(list, i * i);
    }
    for (struct node *node = list; node != NULL; node = node->next) {
        printf("%d -> ", node->value);
    }
    printf("NULL\n");

    while (list != NULL) {
        struct node *rest = list->next; // A freed node must not be read.
        free(list);
        list = rest;
    }
    return 0;
}
