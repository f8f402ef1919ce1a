/* Which glyph stands for which tile. A layer's legend comes first, then glyphs that the map gives
 * its tiles, then the built-in ones. Any other tile is lent a spare, by a new line of the legend.
 */
#include "base/text.h"
#include "format/text.h"

static const char spares[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                             "!$%&()*+,-./:;<=>?@[]^_{}~'`#\"\\";

static bool gather_from(struct tp_glyphs *glyphs, const struct tp_link *link, bool inherited,
                        struct tp_error *err)
{
    for (size_t i = 0; i < link->tileset->entries.count; i++) {
        const struct tp_entry *entry = &link->tileset->entries.items[i];
        const struct tp_property *property = tp_properties_find(&entry->meta.properties, "glyph");
        if (!property || property->inherited != inherited || !property->value)
            continue;
        uint32_t glyph;
        const size_t length = tp_scan_glyph(property->value, &glyph);
        const tp_tile tile = (tp_tile)(link->first + entry->id);
        if (length == 0 || property->value[length] || tile > TP_MAX_TILE ||
            tp_table_get(&glyphs->tiles, glyph) != TP_ABSENT)
            continue;
        if (!tp_table_put(&glyphs->tiles, glyph, tile, err) ||
            !tp_table_put(&glyphs->glyphs, tile, glyph, err))
            return false;
    }
    return true;
}

bool tp_glyphs_gather(struct tp_glyphs *glyphs, const struct tp_map *map, struct tp_error *err)
{
    for (int inherited = false; inherited <= true; inherited++)
        for (size_t i = 0; i < map->links.count; i++)
            if (!map->links.items[i].source &&
                !gather_from(glyphs, &map->links.items[i], inherited, err))
                return false;
    return true;
}

void tp_glyphs_release(struct tp_glyphs *glyphs)
{
    tp_table_release(&glyphs->tiles);
    tp_table_release(&glyphs->glyphs);
}

bool tp_legend_is_lent(const struct tp_layer *layer)
{
    for (size_t i = 0; i < layer->legend.count; i++)
        if (layer->legend.items[i].comment || i >= strlen(spares) ||
            layer->legend.items[i].glyph != (uint8_t)spares[i])
            return false;
    return true;
}

struct lender {
    struct tp_notation *notation;
    const struct tp_glyphs *glyphs;
    struct tp_table taken;  /* by the legend, or by a tile on the layer */
    TP_LIST(tp_tile) needy; /* the tiles that have no glyph yet */
};

static bool give(struct lender *lender, tp_tile tile, uint32_t glyph, struct tp_error *err)
{
    const uint32_t number = tp_tile_index_find(&lender->notation->tiles, tile);
    if (number != TP_ABSENT && !lender->notation->glyphs[number])
        lender->notation->glyphs[number] = glyph;
    return tp_table_put(&lender->taken, glyph, true, err);
}

static bool is_taken(const struct lender *lender, uint32_t glyph)
{
    return tp_table_get(&lender->taken, glyph) != TP_ABSENT;
}

static bool give_own_glyphs(struct lender *lender, struct tp_error *err)
{
    const struct tp_notation *notation = lender->notation;
    if (!give(lender, TP_EMPTY, ' ', err))
        return false;
    for (size_t i = 0; i < notation->legend.count; i++)
        if (!give(lender, notation->legend.items[i].tile, notation->legend.items[i].glyph, err))
            return false;
    for (size_t i = 0; i < notation->tiles.tiles.count; i++) {
        const tp_tile tile = notation->tiles.tiles.items[i];
        const uint32_t own = tp_table_get(&lender->glyphs->glyphs, tile);
        if (notation->glyphs[i])
            continue;
        if (own == TP_ABSENT || is_taken(lender, own) ? !tp_list_push(&lender->needy, tile, err)
                                                      : !give(lender, tile, own, err))
            return false;
    }
    return true;
}

/* The line for a new loan, or NULL if no glyph is left or `*sound` is cleared. The best spare is
 * one that no tile owns; the last resort is one lent to a tile that has since left the layer. */
static struct tp_legend_line *free_line(struct lender *lender, bool *sound, struct tp_error *err)
{
    struct tp_notation *notation = lender->notation;
    for (int owned = false; owned <= true; owned++) {
        for (const char *spare = spares; *spare; spare++) {
            const uint32_t glyph = (uint8_t)*spare;
            if (is_taken(lender, glyph) ||
                (tp_table_get(&lender->glyphs->tiles, glyph) != TP_ABSENT) != owned)
                continue;
            *sound =
                tp_list_push(&notation->legend, (struct tp_legend_line){ .glyph = glyph }, err);
            return *sound ? &notation->legend.items[notation->legend.count - 1] : NULL;
        }
    }
    for (size_t i = 0; i < notation->legend.count; i++) {
        struct tp_legend_line *line = &notation->legend.items[i];
        if (!line->comment && tp_tile_index_find(&notation->tiles, line->tile) == TP_ABSENT)
            return line;
    }
    return NULL;
}

static int by_key(const void *a, const void *b)
{
    const uint32_t first = tp_tile_key(*(const tp_tile *)a),
                   second = tp_tile_key(*(const tp_tile *)b);
    return (first > second) - (first < second);
}

static bool lend(struct lender *lender, bool *enough, struct tp_error *err)
{
    bool sound = true;
    *enough = lender->needy.count <= sizeof spares + lender->notation->legend.count;
    if (*enough && lender->needy.count > 1)
        qsort(lender->needy.items, lender->needy.count, sizeof(tp_tile), by_key);
    for (size_t i = 0; sound && *enough && i < lender->needy.count; i++) {
        struct tp_legend_line *line = free_line(lender, &sound, err);
        *enough = line != NULL;
        if (line) {
            line->tile = lender->needy.items[i];
            sound = give(lender, line->tile, line->glyph, err);
        }
    }
    return sound;
}

static bool try_glyphs(struct tp_notation *notation, const struct tp_glyphs *glyphs, bool *enough,
                       struct tp_error *err)
{
    struct lender lender = { .notation = notation, .glyphs = glyphs };
    notation->glyphs = tp_alloc(notation->tiles.tiles.count, sizeof *notation->glyphs, err);
    const bool sound =
        notation->glyphs && give_own_glyphs(&lender, err) && lend(&lender, enough, err);
    tp_table_release(&lender.taken);
    free(lender.needy.items);
    return sound;
}

static bool copy_legend(struct tp_notation *notation, const struct tp_layer *layer, bool whole,
                        struct tp_error *err)
{
    notation->legend.count = 0;
    for (size_t i = 0; i < layer->legend.count; i++)
        if ((whole || layer->legend.items[i].comment) &&
            !tp_list_push(&notation->legend, layer->legend.items[i], err))
            return false;
    return true;
}

bool tp_notation_choose(struct tp_notation *notation, const struct tp_layer *layer,
                        const struct tp_glyphs *glyphs, struct tp_error *err)
{
    *notation = (struct tp_notation){ 0 };
    bool has_glyphs = false;
    if (layer->kind == TP_LAYER_TILES &&
        !tp_tile_index_add(&notation->tiles, layer->tiles, tp_rect_count(layer->area), err))
        return false;
    if (layer->kind == TP_LAYER_TILES && layer->digits == 0 &&
        !(copy_legend(notation, layer, true, err) &&
          try_glyphs(notation, glyphs, &has_glyphs, err)))
        return false;
    if (has_glyphs)
        return true;
    /* Columns never narrow again, or taking out one wide number would change every row. */
    const int32_t needed = tp_rows_digits(layer, &notation->tiles);
    notation->digits = TP_MAX(layer->digits, needed);
    return copy_legend(notation, layer, false, err);
}

void tp_notation_release(struct tp_notation *notation)
{
    tp_tile_index_release(&notation->tiles);
    free(notation->glyphs);
    free(notation->legend.items);
}
