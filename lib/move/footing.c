#include "move/footing.h"

bool tp_footing_open(struct tp_footing *footing, const struct tp_rules *rules, struct tp_error *err)
{
    *footing = (struct tp_footing){ .rules = rules };
    return (footing->solid =
                tp_attribute_open_for(rules->map, "solid", rules->walker.viewpoint, err)) &&
           (footing->blocks =
                tp_attribute_open_for(rules->map, "blocks", rules->walker.viewpoint, err));
}

void tp_footing_close(struct tp_footing *footing)
{
    tp_attribute_close(footing->solid);
    tp_attribute_close(footing->blocks);
    *footing = (struct tp_footing){ 0 };
}

bool tp_footing_entries(const struct tp_footing *footing, struct tp_point cell, uint8_t *entries,
                        struct tp_error *err)
{
    double solid = 1, blocks = 0;
    const bool sound = !tp_rect_holds(footing->rules->bounds, cell) ||
                       (tp_attribute_read(footing->solid, tp_rect_of_point(cell), &solid, err) &&
                        tp_attribute_read(footing->blocks, tp_rect_of_point(cell), &blocks, err));
    *entries =
        solid != 0 ? 0 : tp_rules_entries(footing->rules, blocks) & (uint8_t)footing->rules->moves;
    return sound;
}

bool tp_footing_allows(const struct tp_footing *footing, struct tp_point from,
                       enum tp_direction way, bool *allowed, struct tp_error *err)
{
    *allowed = footing->rules->moves >> way & 1;
    for (enum tp_direction need = 0; *allowed && need < TP_DIRECTIONS; need++) {
        uint8_t entries = UINT8_MAX;
        if (tp_step_needs(footing->rules, way) >> need & 1 &&
            !tp_footing_entries(footing, tp_rules_next(footing->rules, from, need), &entries, err))
            return false;
        *allowed = entries >> need & 1;
    }
    return true;
}
