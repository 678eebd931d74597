#include <stdlib.h>
int main(void) {
    int rows = 4, columns = 5;
    int **m = malloc(rows * sizeof *m);
    for (int r = 0; r < rows; r++) {
        m[r] = malloc(columns * sizeof **m);
        for (int c = 0; c < columns - r; c++) m[r][c] = r * c;
    }
    int *cell = &m[2][2];
    double (*flat)[rows] = calloc(3, sizeof *flat);
    flat[1][2] = 2.5;
    double *inner = &flat[1][2];
    return *cell + *inner; // Look here.
}
