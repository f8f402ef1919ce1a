/* Ranges and paths, on a board that lasts from one question to the next. */
#include "move/path.h"
#include "public/handle.h"

struct tilepipe_walker {
    const struct tilepipe_map *map;
    struct tp_kept_walker kept;
    struct tp_rules rules;
    struct tp_board board;
    struct tp_pathfinder *pathfinder; /* NULL unless the board is built */
    uint64_t tile_changes;            /* that the board has seen */
    tp_reached_list found;
    TP_LIST(struct tilepipe_reached) answer;
};

static void forget_board(struct tilepipe_walker *walker)
{
    tp_pathfinder_free(walker->pathfinder);
    walker->pathfinder = NULL;
    tp_board_release(&walker->board);
}

static bool update_board(struct tilepipe_walker *walker, struct tp_error *err)
{
    if (walker->pathfinder && walker->tile_changes == walker->map->tile_changes)
        return true;
    forget_board(walker);
    walker->tile_changes = walker->map->tile_changes;
    return tp_board_build(&walker->board, &walker->rules, walker->rules.bounds, err) &&
           (walker->pathfinder = tp_pathfinder_new(&walker->board, err));
}

struct tilepipe_walker *tilepipe_walker_new(struct tilepipe_map *map,
                                            const struct tilepipe_gait *gait,
                                            struct tilepipe_error *error)
{
    struct tp_error err;
    struct tilepipe_walker *walker = tp_alloc(1, sizeof *walker, &err);
    if (walker)
        walker->map = map;
    if (walker && tp_keep_walker(&walker->kept, map->model, gait, &err) &&
        tp_rules_for(&walker->rules, map->model, walker->kept.walker, &err) &&
        update_board(walker, &err))
        return walker;
    tilepipe_walker_free(walker);
    tp_publish(&err, error);
    return NULL;
}

void tilepipe_walker_free(struct tilepipe_walker *walker)
{
    if (!walker)
        return;
    forget_board(walker);
    tp_free_all(walker->kept.unit, walker->kept.feared_class, walker->found.items,
                walker->answer.items, walker);
}

static bool begin_question(struct tilepipe_walker *walker, struct tilepipe_cell start,
                           struct tilepipe_answer *answer, struct tp_error *err)
{
    *answer = (struct tilepipe_answer){ 0 };
    walker->found.count = walker->answer.count = 0;
    return update_board(walker, err) &&
           tp_board_check_start(&walker->board, tp_point_of(start), err);
}

static bool give_answer(struct tilepipe_walker *walker, struct tilepipe_answer *answer,
                        struct tp_error *err)
{
    for (size_t i = 0; i < walker->found.count; i++) {
        const struct tp_reached *found = &walker->found.items[i];
        const struct tilepipe_reached reached = { tp_cell_of(found->cell), found->cost };
        if (!tp_list_push(&walker->answer, reached, err))
            return false;
    }
    *answer = (struct tilepipe_answer){ walker->answer.items, walker->answer.count };
    return true;
}

bool tilepipe_find_range(struct tilepipe_walker *walker, struct tilepipe_cell start, double budget,
                         struct tilepipe_answer *range, struct tilepipe_error *error)
{
    struct tp_error err;
    return (begin_question(walker, start, range, &err) &&
            (budget >= 0 || tp_fail(&err, "the budget is %g, expected 0 or more", budget)) &&
            tp_find_range_on(&walker->board, (struct tp_range){ tp_point_of(start), budget, 0 },
                             &walker->found, &err) &&
            give_answer(walker, range, &err)) ||
           tp_publish(&err, error);
}

bool tilepipe_find_path(struct tilepipe_walker *walker, struct tilepipe_cell start,
                        struct tilepipe_cell goal, struct tilepipe_answer *path,
                        struct tilepipe_error *error)
{
    struct tp_error err;
    const struct tp_trip trip = { tp_point_of(start), tp_point_of(goal), 0 };
    return (begin_question(walker, start, path, &err) &&
            tp_rules_check_cell(&walker->rules, trip.goal, &err) &&
            tp_pathfinder_find(walker->pathfinder, trip, &walker->found, &err) &&
            give_answer(walker, path, &err)) ||
           tp_publish(&err, error);
}
