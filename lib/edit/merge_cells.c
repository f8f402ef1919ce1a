/* Merges what a tile, data or square layer holds. */
#include "edit/merge_steps.h"

struct painter {
    struct tp_merger *merger;
    struct tp_layer *layers[TP_SIDES];
    struct tp_rect reach; /* around the cells that theirs changed */

    /* For the cells that clash */
    struct tp_blots blots;
    struct tp_layer *painted, *erased; /* by theirs; each is made when it is first needed */
};

static bool set_content(struct tp_layer *layer, struct tp_point cell, double content,
                        struct tp_error *err)
{
    const size_t index = tp_rect_index(layer->area, cell.x, cell.y);
    if (layer->kind == TP_LAYER_DATA)
        return tp_layer_set_value(layer, index, content, err);
    layer->tiles[index] = isnan(content) ? TP_EMPTY : (tp_tile)content;
    return true;
}

static struct tp_layer *add_aside(struct painter *painter, enum tp_layer_kind kind,
                                  const char *suffix)
{
    const struct tp_layer *ours = painter->layers[TP_OURS];
    struct tp_error *err = painter->merger->sides.err;
    struct tp_layer *aside = tp_layer_new(kind, err);
    if (!aside || !tp_list_push(&painter->merger->asides, aside, err)) {
        tp_layer_free(aside);
        return NULL;
    }
    aside->offset = tp_layer_total_offset(ours);
    aside->encoding = ours->encoding;
    return tp_set_text(&aside->name, ours->name, err) &&
                   tp_append_text(&aside->name, suffix, err) &&
                   tp_map_grow_layer(painter->merger->sides.maps[TP_OURS], aside, painter->reach,
                                     err)
               ? aside
               : NULL;
}

/* An empty cell on a layer of their versions would not show that they emptied it. */
static bool set_aside(struct painter *painter, struct tp_point cell, double theirs)
{
    struct tp_error *err = painter->merger->sides.err;
    struct tp_layer **aside = isnan(theirs) ? &painter->erased : &painter->painted;
    if (!*aside)
        *aside = isnan(theirs) ? add_aside(painter, TP_LAYER_DATA, " (erased by theirs)")
                               : add_aside(painter, painter->layers[TP_OURS]->kind, " (theirs)");
    return *aside && set_content(*aside, cell, isnan(theirs) ? 1 : theirs, err);
}

static bool merge_run(void *context, struct tp_rect run)
{
    struct painter *painter = context;
    struct tp_error *err = painter->merger->sides.err;
    struct tp_rect clashes = { run.x, run.y, 0, 1 };
    bool sound = true;
    for (struct tp_point cell = { run.x, run.y }; sound && cell.x < run.x + run.width; cell.x++) {
        const double ours = tp_cell_content(painter->layers[TP_OURS], cell),
                     theirs = tp_cell_content(painter->layers[TP_THEIRS], cell);
        const bool is_free = tp_same_content(ours, tp_cell_content(painter->layers[TP_BASE], cell));
        if (!is_free && !tp_same_content(ours, theirs)) {
            clashes.width++;
            sound = set_aside(painter, cell, theirs);
            continue;
        }
        sound = (clashes.width == 0 || tp_blots_add(&painter->blots, clashes, err)) &&
                (!is_free || set_content(painter->layers[TP_OURS], cell, theirs, err));
        clashes = (struct tp_rect){ cell.x + 1, run.y, 0, 1 };
    }
    return sound && (clashes.width == 0 || tp_blots_add(&painter->blots, clashes, err));
}

static bool widen_reach(void *context, struct tp_rect run)
{
    struct tp_rect *reach = context;
    *reach = tp_rect_union(*reach, run);
    return true;
}

static bool merge_cells(struct tp_merger *merger, const char *name, struct tp_layer *base,
                        struct tp_layer *ours, struct tp_layer *theirs)
{
    /* Their cells may be for a map of another size. */
    struct tp_map *const *maps = merger->sides.maps;
    if (base && !tp_same_rect(theirs->area, base->area) &&
        !tp_same_rect(theirs->area, ours->area) && tp_is_resized(maps[TP_BASE], maps[TP_THEIRS]) &&
        tp_same_cells(base, ours)) {
        tp_swap(ours->cells, theirs->cells);
        tp_swap(ours->area, theirs->area);
        tp_swap(ours->shift, theirs->shift);
        tp_swap(ours->chunks, theirs->chunks);
        tp_swap(ours->numbers, theirs->numbers);
        return true;
    }
    if (tp_same_cells(ours, theirs))
        return true;
    struct painter painter = { merger,
                               { base, ours, theirs },
                               .blots.layers = { base, ours, theirs } };
    tp_visit_unlike(base, theirs, widen_reach, &painter.reach);
    const bool sound = tp_map_grow_layer(maps[TP_OURS], ours, painter.reach, merger->sides.err) &&
                       tp_visit_unlike(base, theirs, merge_run, &painter) &&
                       tp_note_blots(&merger->sides, name, &painter.blots);
    tp_blots_release(&painter.blots);
    return sound;
}

/* Legends */

static struct tp_legend_line *line_for(const struct tp_layer *layer, tp_tile tile, uint32_t glyph)
{
    for (size_t i = 0; layer && i < layer->legend.count; i++)
        if (layer->legend.items[i].tile == tile || layer->legend.items[i].glyph == glyph)
            return &layer->legend.items[i];
    return NULL;
}

/* A glyph that they chose for a tile is kept if it is free. Their comment on it is kept anyway. */
static bool merge_legend_line(const struct tp_layer *base, struct tp_layer *ours,
                              const struct tp_legend_line *line, struct tp_error *err)
{
    const struct tp_legend_line *old = line_for(base, line->tile, 0);
    if (!old && !line_for(ours, line->tile, line->glyph) &&
        !tp_list_push(&ours->legend, ((struct tp_legend_line){ line->glyph, line->tile, NULL }),
                      err))
        return false;
    struct tp_legend_line *own = line_for(ours, line->tile, 0);
    const char *was = old ? old->comment : NULL;
    if (tp_same_text(line->comment, was) || (own && tp_same_text(line->comment, own->comment)))
        return true;
    if (own && tp_same_text(own->comment, was))
        return tp_set_text(&own->comment, line->comment, err);
    return !line->comment ||
           tp_append_text(own ? &own->comment : &ours->meta.comment, line->comment, err);
}

/* Squares */

static uint64_t digest_square(const struct tp_match *square, enum tp_side side)
{
    return square->of[side] ? tp_digest_thing(&tp_square_schema, square->of[side]) : 0;
}

/* Sets `*kept` to the version that is to be in the result, or NULL. */
static bool merge_square(struct tp_sides *sides, const char *name, const struct tp_match *square,
                         struct tp_square **kept)
{
    const enum tp_ruling verdict =
        tp_verdict_of(digest_square(square, TP_BASE), digest_square(square, TP_OURS),
                      digest_square(square, TP_THEIRS));
    *kept = square->of[verdict == TP_KEEP_OURS     ? TP_OURS
                       : verdict == TP_TAKE_THEIRS ? TP_THEIRS
                                                   : tp_leading_side(square)];
    if (verdict != TP_CLASH)
        return true;
    const struct tp_subject subject = tp_subject_of_square(sides, name, square);
    return tp_is_half_removed(square)
               ? tp_note_removal(sides, subject, square, "(changed)")
               : tp_merge_thing(sides, subject, &tp_square_schema, square->of);
}

static bool merge_squares(struct tp_sides *sides, const char *name, const struct tp_match *layer)
{
    tp_match_list squares = { 0 };
    struct tp_layer *merged = tp_layer_new(TP_LAYER_SQUARES, sides->err);
    bool sound = merged && tp_match_squares(&squares, layer, sides->err) &&
                 tp_order_matches(squares.items, squares.count, sides->err);
    for (size_t i = 0; sound && i < squares.count; i++) {
        struct tp_square *kept, *room = NULL;
        sound = merge_square(sides, name, &squares.items[i], &kept) &&
                (!kept || (room = tp_layer_add_square(merged, sides->err)));
        if (room)
            tp_swap(*room, *kept);
    }
    if (sound)
        tp_swap(tp_layer_on(layer, TP_OURS)->squares, merged->squares);
    tp_layer_free(merged);
    free(squares.items);
    return sound;
}

bool tp_merge_contents(struct tp_merger *merger, const char *name, const struct tp_match *layer)
{
    struct tp_layer *base = tp_layer_on(layer, TP_BASE), *ours = tp_layer_on(layer, TP_OURS),
                    *theirs = tp_layer_on(layer, TP_THEIRS);
    if (ours->kind == TP_LAYER_SQUARES)
        return merge_squares(&merger->sides, name, layer);
    for (size_t i = 0; i < theirs->legend.count; i++)
        if (!merge_legend_line(base, ours, &theirs->legend.items[i], merger->sides.err))
            return false;
    return merge_cells(merger, name, base, ours, theirs);
}

bool tp_find_contents_changed(const struct tp_match *layer, enum tp_side side, bool *changed,
                              struct tp_error *err)
{
    tp_match_list squares = { 0 };
    const bool sound = tp_match_squares(&squares, layer, err);
    *changed = !tp_same_cells(tp_layer_on(layer, TP_BASE), tp_layer_on(layer, side));
    for (size_t i = 0; i < squares.count; i++)
        *changed |=
            digest_square(&squares.items[i], TP_BASE) != digest_square(&squares.items[i], side);
    free(squares.items);
    return sound;
}
