/* time_nearby MAP range|sight AMOUNT: the microseconds that the library takes to answer from the
 * middle of a map that is already loaded. */
#include <stdio.h>
#include <time.h>

#include "base/number.h"
#include "format/source.h"
#include "move/range.h"
#include "move/sight.h"

enum { ROUNDS = 5000 };

static bool ask(struct tp_map *map, bool for_sight, double amount, struct tp_error *err)
{
    const struct tp_point middle = { map->grid.size.width / 2, map->grid.size.height / 2 };
    struct tp_rules rules;
    tp_point_list seen = { 0 };
    tp_reached_list reached = { 0 };
    const bool sound =
        tp_rules_for(&rules, map, (struct tp_walker){ 0 }, err) &&
        (for_sight ? tp_find_sight(&rules, middle, amount, &seen, err)
                   : tp_find_range(&rules, (struct tp_range){ middle, amount, 0 }, &reached, err));
    free(seen.items);
    free(reached.items);
    return sound;
}

int main(int argc, char **argv)
{
    double amount;
    if (argc != 4 || !tp_parse_real(argv[3], &amount))
        return 2;
    struct tp_error err;
    struct tp_map *map = tp_map_load(argv[1], &err);
    bool sound = map != NULL;
    const clock_t start = clock();
    for (int i = 0; sound && i < ROUNDS; i++)
        sound = ask(map, strcmp(argv[2], "sight") == 0, amount, &err);
    if (sound)
        printf("%.1f\n", (double)(clock() - start) / CLOCKS_PER_SEC * 1e6 / ROUNDS);
    else
        fprintf(stderr, "time_nearby: %s\n", err.message);
    tp_map_free(map);
    return sound ? 0 : 2;
}
