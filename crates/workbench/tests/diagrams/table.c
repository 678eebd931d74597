#include <stdlib.h>
#include <string.h>
struct entry { char *key; void *data; struct entry *next; };
struct entry *buckets[31];
void put(const char *key, int number) {
    struct entry *entry = malloc(sizeof *entry), **bucket = &buckets[key[0] % 31];
    int *boxed = malloc(sizeof *boxed);
    *boxed = number;
    *entry = (struct entry){strdup(key), boxed, *bucket};
    *bucket = entry;
}
int main(void) {
    put("ant", 1);
    put("ape", 2);
    put("owl", 3);
    return 0; // Look here.
}
