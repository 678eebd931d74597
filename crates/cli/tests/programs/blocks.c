/* A Blocks program as a student might write it. It is right unless compiled with -DFAULT=NAME. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    NONE, PUSH_IS_MOVE, TWO_BLOCKS, FEOF_LOOP, WRAPS, UPSIDE_DOWN, ZERO_FOR_O, KEEPS_100_MOVES,
    CRASHES, HANGS, FLOODS, READS_STDIN, FORKS, DETACHES, RETURNS_7
};

static int board[8][8], row, column;
static int total, moves, pushes, bad_moves, bad_pushes;

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static void play(int code) {
    int down = (code == 4) - (code == 2), right = (code == 3) - (code == 1);
    if (FAULT == UPSIDE_DOWN) down = -down;
    int r = row + down, c = column + right;
    if (FAULT == WRAPS) r = (r + 8) % 8, c = (c + 8) % 8;
    total++;
    if (!inside(r, c)) {
        bad_moves++;
        return;
    }
    if (board[r][c] == 1) {
        int far_r = r + down, far_c = c + right;
        if (FAULT == TWO_BLOCKS && inside(far_r, far_c) && board[far_r][far_c] == 1)
            far_r += down, far_c += right;
        if (FAULT == CRASHES && far_r == 8) abort();
        if (!inside(far_r, far_c) || board[far_r][far_c] == 1) {
            bad_pushes++;
            return;
        }
        board[far_r][far_c] = 1;
        pushes++;
        if (FAULT == PUSH_IS_MOVE) moves++;
    } else {
        moves++;
    }
    board[row][column] = 0;
    board[row = r][column = c] = 2;
}

/* Leaves a process behind that holds standard output open, and a lock on the file $LOCK. */
static void leave_a_child(void) {
    flock(fileno(fopen(getenv("LOCK"), "a")), LOCK_SH);
    pid_t child = fork();
    if (child == 0) {
        if (FAULT == DETACHES) setsid();
        sleep(FAULT == DETACHES ? 3 : 60);
        if (FAULT == FORKS) unlink(getenv("LOCK")); /* Shows that it was left alive. */
        _exit(0);
    }
    while (FAULT == DETACHES && getpgid(child) != child) usleep(1000);
}

int main(void) {
    FILE *file = fopen("blocks1.txt", "r");
    int code = 0;
    for (int i = 0; i < 64; i++) {
        if (!file || fscanf(file, "%d", &board[i / 8][i % 8]) != 1) return 1;
        if (board[i / 8][i % 8] == 2) row = i / 8, column = i % 8;
    }
    if (FAULT == FEOF_LOOP) {
        while (!feof(file)) {
            fscanf(file, "%d", &code);
            if (code) play(code);
        }
    }
    while (!(FAULT == KEEPS_100_MOVES && total == 100) && fscanf(file, "%d", &code) == 1) play(code);
    if (FAULT == FORKS || (FAULT == DETACHES && total == 0)) leave_a_child();
    while (FAULT == HANGS) sleep(1);
    while (FAULT == FLOODS && total == 0) puts("still reading"), fputs("still reading\n", stderr);

    puts("Final layout:");
    for (int r = 0; r < 8; r++) {
        for (int c = 0; c < 8; c++) putchar((FAULT == ZERO_FOR_O ? ".0@" : ".O@")[board[r][c]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\nValid pushes: %d\n", total, moves, pushes);
    printf("Invalid moves: %d\nInvalid pushes: %d\n", bad_moves, bad_pushes);
    if (FAULT == READS_STDIN) getchar();
    return FAULT == RETURNS_7 ? 7 : 0;
}
