#include <stdlib.h>
struct node { int value; struct node *next; };
struct node *reverse(struct node *list) {
    struct node *done = NULL;
    while (list) {
        struct node *rest = list->next;
        list->next = done;
        done = list;
        list = rest;
    }
    return done;
}
int main(void) {
    struct node *head = NULL, **end = &head;
    for (int i = 1; i <= 10; i++) {
        *end = malloc(sizeof **end);
        (*end)->value = i * i;
        (*end)->next = NULL;
        end = &(*end)->next;
    }
    head = reverse(head); // Look here.
    while (head) {
        struct node *rest = head->next;
        free(head);
        head = rest;
    }
}
