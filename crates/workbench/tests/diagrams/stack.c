struct point { int x, y; };
int count;
void swap(int *a, int *b) {
    static int calls;
    int kept = *a;
    calls++;
    *a = *b;
    *b = kept; // Look here.
}
int main(void) {
    int a[6] = {5, 3, 8, 1, 9, 2}, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    struct point corners[2] = {{0, 1}, {2, 3}}, *corner = &corners[1];
    int *end = a + 6, *total = &count, **both = &end;
    void (*act)(int *, int *) = swap;
    act(&a[2], &grid[1][1]);
    return *total + corner->x + (*both - a);
}
