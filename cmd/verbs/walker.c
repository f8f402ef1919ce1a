#include "verbs/walker.h"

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

static void free_stock(void *stock)
{
    tp_attribute_stock_release(stock);
    free(stock);
}

struct tp_attribute_stock *stock_for(struct cli_reply *reply, struct tp_error *err)
{
    if (!reply->state) {
        reply->state = tp_alloc(1, sizeof(struct tp_attribute_stock), err);
        reply->free_state = free_stock;
    }
    return reply->state;
}
