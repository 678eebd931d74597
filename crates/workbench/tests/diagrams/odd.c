#include <stdlib.h>
#include <string.h>
struct flags { unsigned on : 1, level : 3; union { int whole; float real; }; };
struct packet { int size; char data[]; };
struct trie { struct trie *child[26]; _Bool ends; };
struct family { char *name; struct family *parent, *left, *right; };
struct link { struct link *next; };
void *grab(size_t size) { return calloc(1, size); }
int sum(int n, int cells[n][n], struct flags copy) { return cells[n - 1][0] + copy.level; }
int main(void) {
    int n = 2, square[n][n], *pair = (int[]){1, 2};
    square[1][0] = 4;
    char board[3][3] = {"xo ", " x ", "o x"}, names[2][6] = {"Al", "Betty"};
    struct flags flags = {1, 5, {7}};
    long double precise = 0.5;
    struct packet *packet = malloc(sizeof *packet + 3);
    strcpy(packet->data, "hi");
    struct trie *trie = grab(sizeof *trie);
    trie->child[2] = grab(sizeof *trie);
    trie->child[19] = grab(sizeof *trie);
    struct family *mum = grab(sizeof *mum);
    mum->right = grab(sizeof *mum);
    *mum->right = (struct family){"Kit", mum};
    struct link last = {NULL}, first = {&last};
    void *raw = grab(3), *none = malloc(0);
    int *wild = (int *)12;
    { int n = 9; pair[0] = n; }
    return sum(n, square, flags); // Look here.
}
