/* A struct holds the game. Its array is indexed by x and then y, and has only the blocks. */
#include <stdbool.h>
#include <stdio.h>

typedef struct { int x, y; } Point;
typedef enum { MOVE, PUSH, BAD_MOVE, BAD_PUSH } Outcome;
typedef struct {
    Point man;
    bool has_block[8][8];
    int tally[4];
} Game;

static Point step(Point p, int code)
{
    return (Point){p.x + (code == 3) - (code == 1), p.y + (code == 4) - (code == 2)};
}

static bool inside(Point p) { return p.x >= 0 && p.x < 8 && p.y >= 0 && p.y < 8; }

static Outcome play(Game *game, int code)
{
    Point ahead = step(game->man, code), beyond = step(ahead, code);
    if (!inside(ahead)) return BAD_MOVE;
    if (!game->has_block[ahead.x][ahead.y]) {
        game->man = ahead;
        return MOVE;
    }
    if (!inside(beyond) || game->has_block[beyond.x][beyond.y]) return BAD_PUSH;
    game->has_block[ahead.x][ahead.y] = false;
    game->has_block[beyond.x][beyond.y] = true;
    game->man = ahead;
    return PUSH;
}

int main(void)
{
    Game game = {0};
    int number, total = 0;
    freopen("blocks1.txt", "r", stdin);
    for (int i = 0; i < 64 && scanf("%d", &number) == 1; i++) {
        game.has_block[i % 8][i / 8] = number == 1;
        if (number == 2) game.man = (Point){i % 8, i / 8};
    }
    for (; scanf("%d", &number) == 1; total++) game.tally[play(&game, number)]++;
    puts("Final layout:");
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++)
            putchar(x == game.man.x && y == game.man.y ? '@' : game.has_block[x][y] ? 'O' : '.');
        puts("");
    }
    printf("Total commands: %d\nValid moves: %d\n", total, game.tally[MOVE]);
    printf("Valid pushes: %d\nInvalid moves: %d\n", game.tally[PUSH], game.tally[BAD_MOVE]);
    printf("Invalid pushes: %d\n", game.tally[BAD_PUSH]);
    return 0;
}
