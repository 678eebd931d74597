#include <stdlib.h>
struct tree { int key; struct tree *left, *right; };
struct tree *insert(struct tree *t, int key) {
    if (t == NULL) {
        t = calloc(1, sizeof *t);
        t->key = key;
    } else if (key < t->key) t->left = insert(t->left, key);
    else t->right = insert(t->right, key);
    return t;
}
int smallest(struct tree *t) {
    if (t->left) return smallest(t->left);
    return t->key; // Look here.
}
int main(void) {
    struct tree *root = NULL;
    for (int gap = 8; gap > 0; gap /= 2)
        for (int key = gap; key < 16; key += 2 * gap) root = insert(root, key);
    return smallest(root);
}
