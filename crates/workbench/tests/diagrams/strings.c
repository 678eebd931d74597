#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct student { char name[20]; char *town; double mark; };
int main(int argc, char **argv) {
    char line[80] = "to be or";
    char *words[4] = {0};
    int n = 0;
    for (char *w = strtok(line, " "); w; w = strtok(NULL, " ")) words[n++] = strdup(w);
    const char *motto = "carpe diem", *rest = motto + 6;
    struct student *ann = malloc(sizeof *ann);
    strcpy(ann->name, "Ann Lee");
    ann->town = strdup("Austin");
    FILE *out = stdout;
    return fputs(rest, out); // Look here.
}
