#include "verbs/walker.h"

#include "base/text.h"
#include "model/spelling.h"

const char *const move_counts[] = { "4", "8", NULL };

bool walker_of(const struct walker_args *args, struct tp_walker *walker, struct tp_error *err)
{
    *walker = (struct tp_walker){
        .diagonals = args->moves > 0,
        .cuts_corners = args->cut_corners,
        .viewpoint = { .unit = args->unit, .solid_layers = args->solid_layers },
    };
    return !args->cut_corners || walker->diagonals ||
           tp_fail(err, "--cut-corners is for diagonals, which need --moves 8");
}

/* What the questions of a script share. */
struct keepings {
    struct tp_attribute_stock stock;
    uint64_t checked_names;
    uint64_t walker_key; /* of the last to ask for a path */
    struct tp_board board;
    struct tp_pathfinder *finder;
};

static void drop_finder(struct keepings *kept)
{
    tp_pathfinder_free(kept->finder);
    kept->finder = NULL;
    tp_board_release(&kept->board);
}

static void free_keepings(void *state)
{
    struct keepings *kept = state;
    drop_finder(kept);
    tp_attribute_stock_release(&kept->stock);
    free(kept);
}

static struct keepings *keepings_of(struct cli_reply *reply, struct tp_error *err)
{
    if (!reply->state) {
        reply->state = tp_alloc(1, sizeof(struct keepings), err);
        reply->free_state = free_keepings;
    }
    return reply->state;
}

struct tp_attribute_stock *stock_for(struct cli_reply *reply, struct tp_error *err)
{
    struct keepings *kept = keepings_of(reply, err);
    return kept ? &kept->stock : NULL;
}

bool check_names(struct tp_map *map, const struct tp_walker *walker, struct cli_reply *reply,
                 struct tp_error *err)
{
    const uint64_t key =
        tp_hash_both(tp_hash_text(walker->viewpoint.unit), tp_hash_text(walker->feared_class));
    struct keepings *kept = keepings_of(reply, err);
    if (!kept || kept->checked_names == key)
        return kept != NULL;
    kept->checked_names = key;
    return tp_map_check_spelling(map, TP_UNIT_NAMES, walker->viewpoint.unit, err) &&
           tp_map_check_spelling(map, TP_CLASS_NAMES, walker->feared_class, err);
}

struct tp_pathfinder *pathfinder_for(const struct tp_rules *rules, struct cli_reply *reply,
                                     struct tp_error *err)
{
    const struct tp_walker *walker = &rules->walker;
    const uint64_t key =
        tp_hash_both(tp_attribute_key(tp_or_empty(walker->feared_class), walker->viewpoint),
                     tp_hash_both((uintptr_t)walker->viewpoint.self,
                                  tp_pair_key(walker->diagonals, walker->cuts_corners)));
    struct keepings *kept = keepings_of(reply, err);
    if (!kept)
        return NULL;
    if (!kept->finder || kept->walker_key != key) {
        drop_finder(kept);
        kept->walker_key = key;
        if (tp_board_build(&kept->board, rules, rules->bounds, err))
            kept->finder = tp_pathfinder_new(&kept->board, err);
    }
    kept->board.rules = rules; /* alike, but those of the earlier line are gone */
    return kept->finder;
}
