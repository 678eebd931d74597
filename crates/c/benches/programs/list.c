/* The heap: builds a sorted linked list, reverses it, adds it up and frees it, many times over. */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

struct node *insert(struct node *head, int value)
{
    struct node *added = malloc(sizeof *added), *before = NULL, *after = head;
    while (after != NULL && after->value < value) {
        before = after;
        after = after->next;
    }
    added->value = value;
    added->next = after;
    if (before == NULL)
        return added;
    before->next = added;
    return head;
}

struct node *reverse(struct node *head)
{
    struct node *done = NULL;
    while (head != NULL) {
        struct node *next = head->next;
        head->next = done;
        done = head;
        head = next;
    }
    return done;
}

int main(void)
{
    long total = 0;
    for (int round = 0; round < 2000; round++) {
        struct node *head = NULL;
        for (int i = 0; i < 200; i++)
            head = insert(head, (i * 7919 + round) % 1009);
        head = reverse(head);
        for (int place = 1; head != NULL; place++) {
            struct node *next = head->next;
            total += place * head->value;
            free(head);
            head = next;
        }
    }
    printf("%ld\n", total);
    return 0;
}
