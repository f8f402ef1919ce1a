/* tcod_paths MAP SCENARIO: the microseconds that libtcod's A* takes for a query of a Moving AI
 * benchmark. It is slow, so it answers 200 of them, taken evenly. Loading is not timed. */
#include <libtcod.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

enum { MAX_SIDE = 1024, MAX_QUERIES = 10000, SAMPLE = 200 };

static char rows[MAX_SIDE][MAX_SIDE + 1];
static int queries[MAX_QUERIES][4];

static float step_cost(int from_x, int from_y, int x, int y, void *unused)
{
    (void)unused;
    return rows[y][x] == '.' && rows[from_y][x] == '.' && rows[y][from_x] == '.';
}

int main(int argc, char **argv)
{
    FILE *map = argc == 3 ? fopen(argv[1], "r") : NULL;
    FILE *scenario = map ? fopen(argv[2], "r") : NULL;
    int width, height, count = 0;
    if (!scenario || fscanf(map, "type octile height %d width %d map", &height, &width) != 2 ||
        fscanf(scenario, "version %*s") != 0)
        return 2;
    for (int y = 0; y < height; y++)
        if (y == MAX_SIDE || fscanf(map, "%1024s", rows[y]) != 1)
            return 2;
    while (count < MAX_QUERIES &&
           fscanf(scenario, "%*s %*s %*s %*s %d %d %d %d %*s", &queries[count][0],
                  &queries[count][1], &queries[count][2], &queries[count][3]) == 4)
        count++;

    TCOD_path_t path = TCOD_path_new_using_function(width, height, step_cost, NULL, 1.41421356F);
    const clock_t start = clock();
    for (int i = 0; i < SAMPLE; i++) {
        const int *ends = queries[(2 * i + 1) * count / (2 * SAMPLE)];
        if (!TCOD_path_compute(path, ends[0], ends[1], ends[2], ends[3]))
            return 1;
    }
    printf("%.0f\n", (double)(clock() - start) / CLOCKS_PER_SEC * 1e6 / SAMPLE);
    return 0;
}
