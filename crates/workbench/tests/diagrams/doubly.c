#include <stdlib.h>
typedef struct Link { int n; struct Link *next, *prev; } Link;
typedef struct { Link *first, *last; int size; } Deque;
void add(Deque *deque, int n) {
    Link *link = calloc(1, sizeof(Link));
    link->n = n;
    link->prev = deque->last;
    if (deque->last) deque->last->next = link;
    else deque->first = link;
    deque->last = link;
    deque->size++;
}
int main(void) {
    Deque *deque = calloc(1, sizeof *deque);
    for (int i = 0; i < 5; i++) add(deque, 10 * i);
    Link *middle = deque->first->next->next;
    deque->last->next = deque->first;
    deque->first->prev = deque->last;
    return middle->n; // Look here.
}
