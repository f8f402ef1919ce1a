/* The palette, and what is done to cells with it. Painting is all by mappaint's verbs. */
#include <stdio.h>
#include <strings.h>

#include "base/limits.h"
#include "base/number.h"
#include "edit/layers.h"
#include "edit/reshape.h"
#include "edit/stamp.h"
#include "mapedit/editor.h"
#include "model/clone.h"

struct word {
    char text[4 * TP_NUMBER_SIZE];
};

static struct word spell_cell(struct tp_point cell)
{
    struct word word;
    snprintf(word.text, sizeof word.text, "%d,%d", cell.x, cell.y);
    return word;
}

static struct word spell_rect(struct tp_rect cells)
{
    struct word word;
    snprintf(word.text, sizeof word.text, "%d,%d,%d,%d", cells.x, cells.y, cells.width,
             cells.height);
    return word;
}

/* A tile that is all of the terrain, or else any of its set. */
static int32_t tile_showing(const struct tp_terrain_set *set, size_t number)
{
    for (size_t i = 0; i < set->fits.count; i++) {
        bool is_whole = true;
        for (size_t place = 0; place < TP_FIT_PLACES; place++)
            is_whole &= set->fits.items[i].terrains[place] == number ||
                        set->fits.items[i].terrains[place] == 0;
        if (is_whole)
            return set->fits.items[i].id;
    }
    return set->fits.count > 0 ? set->fits.items[0].id : 0;
}

static bool add_paints(struct editor *editor, struct tp_link *link, struct tp_error *err)
{
    const struct tp_tileset *tileset =
        tp_link_load(map_of(editor), link, map_of(editor)->folder, err);
    const int32_t on_sheet = tileset ? tp_sheet_count(map_of(editor), tileset) : 0;
    bool sound = tileset != NULL;
    for (size_t i = 0; sound && i < tileset->terrain_sets.count; i++) {
        const struct tp_terrain_set *set = &tileset->terrain_sets.items[i];
        for (size_t j = 0; sound && j < set->terrains.count; j++)
            sound = !set->terrains.items[j].name ||
                    tp_list_push(&editor->palette,
                                 ((struct paint){ (tp_tile)(link->first + tile_showing(set, j + 1)),
                                                  set->terrains.items[j].name, set->name }),
                                 err);
    }
    for (int32_t id = 0; sound && id < on_sheet; id++)
        sound = tp_list_push(&editor->palette,
                             ((struct paint){ .tile = (tp_tile)(link->first + id) }), err);
    for (size_t i = 0; sound && i < tileset->entries.count; i++)
        sound =
            tileset->entries.items[i].id < on_sheet ||
            tp_list_push(
                &editor->palette,
                ((struct paint){ .tile = (tp_tile)(link->first + tileset->entries.items[i].id) }),
                err);
    return sound;
}

/* A tileset that cannot be read has no rows, though its tiles can still be picked. */
void fill_palette(struct editor *editor)
{
    struct tp_error ignored;
    editor->palette.count = 0;
    for (size_t i = 0; i < map_of(editor)->links.count; i++)
        add_paints(editor, &map_of(editor)->links.items[i], &ignored);
    editor->paint = editor->paint < editor->palette.count ? editor->paint : 0;
}

static void choose_tile(struct editor *editor, tp_tile tile)
{
    const struct paint paint = { .tile = tp_plain_form(map_of(editor), tp_unflipped(tile)) };
    size_t row = 0;
    while (row < editor->palette.count &&
           (editor->palette.items[row].terrain || editor->palette.items[row].tile != paint.tile))
        row++;
    if (row < editor->palette.count ||
        complain(editor, tp_list_push(&editor->palette, paint, &editor->err))) {
        editor->paint = row;
        editor->flips = tile & TP_FLIPS;
    }
}

void find_paint(struct editor *editor, const char *name)
{
    tp_tile tile;
    for (size_t row = 0; row < editor->palette.count; row++) {
        if (editor->palette.items[row].terrain &&
            strcasecmp(editor->palette.items[row].terrain, name) == 0) {
            editor->paint = row;
            return;
        }
    }
    if (complain(editor, tp_map_parse_tile(map_of(editor), name, &tile, &editor->err)))
        choose_tile(editor, tile);
}

/* From the layer being edited or, if that is empty here, the topmost that is shown. */
void pick_tile(struct editor *editor)
{
    const struct tp_map *map = map_of(editor);
    for (size_t turn = 0;
         turn <= (editor->shows_one_layer ? 0 : map->layers.count) && layer_of(editor); turn++) {
        const size_t place = turn == 0 ? editor->layer : map->layers.count - turn;
        const struct tp_layer *layer = map->layers.items[place];
        if (layer->kind == TP_LAYER_TILES && tp_layer_tile(layer, editor->cursor) != TP_EMPTY) {
            choose_tile(editor, tp_layer_tile(layer, editor->cursor));
            return;
        }
    }
    say(editor, "There is no tile here to pick");
}

struct tp_rect marked_cells(const struct editor *editor)
{
    const struct tp_rect here = tp_rect_of_point(editor->cursor);
    return editor->has_anchor ? tp_rect_union(tp_rect_of_point(editor->anchor), here)
           : tp_rect_is_empty(editor->selection) ? here
                                                 : editor->selection;
}

static bool can_paint(struct editor *editor)
{
    const struct tp_layer *layer = layer_of(editor);
    if (!layer || layer->kind != TP_LAYER_TILES)
        tp_error_set(&editor->err, "there is no tile layer; try \":layer add ground\"");
    else if (layer->locked)
        tp_error_set(&editor->err, "the layer is locked; \":unset -l NAME locked\" opens it");
    else
        return true;
    return complain(editor, false);
}

/* `shape` is a verb with one argument or two. */
static void paint(struct editor *editor, const char *shape, struct word first, const char *second,
                  struct tp_rect cells)
{
    if (!can_paint(editor) ||
        !complain(editor,
                  editor->palette.count > 0 ||
                      tp_fail(&editor->err, "there are no tiles; try \":tileset add basic\"")))
        return;
    const struct paint row = editor->palette.items[editor->paint];
    char brush[512];
    if (!row.terrain && editor->tool != TERRAIN) {
        tp_format_tile(brush, row.tile | editor->flips);
        run_painting(editor, (struct tp_extent){ layer_of(editor), cells },
                     (const char *[]){ "", shape, first.text, second ? second : brush,
                                       second ? brush : NULL, NULL });
        return;
    }
    char *name = row.terrain ? NULL : tp_map_spell_tile(map_of(editor), row.tile, &editor->err);
    snprintf(brush, sizeof brush, "%s%s%s", tp_or_empty(row.set), row.set ? ":" : "",
             row.terrain ? row.terrain : tp_or_empty(name));
    free(name);
    /* Mending may reach far. */
    run_painting(editor, (struct tp_extent){ .layer = layer_of(editor) },
                 (const char *[]){ "", "terrain", brush, shape, first.text, second, NULL });
}

static void draw_to(struct editor *editor, struct tp_point from)
{
    const size_t done = editor->history.done;
    paint(editor, "line", spell_cell(from), spell_cell(editor->cursor).text,
          tp_rect_union(tp_rect_of_point(from), tp_rect_of_point(editor->cursor)));
    if (editor->is_pen_down && editor->history.done > done && done > editor->stroke_start)
        tp_history_join(&editor->history);
}

void move_cursor(struct editor *editor, struct tp_point cell)
{
    const struct tp_map *map = map_of(editor);
    const struct tp_rect all = map->infinite
                                   ? tp_rect_grown((struct tp_rect){ 0 }, TP_MAX_COORDINATE / 2)
                                   : tp_rect_of_size(map->grid.size);
    const struct tp_point from = editor->cursor;
    editor->cursor =
        (struct tp_point){ (int32_t)tp_clamp(cell.x, all.x, all.x + TP_MAX(all.width, 1) - 1),
                           (int32_t)tp_clamp(cell.y, all.y, all.y + TP_MAX(all.height, 1) - 1) };
    view_follow(editor, map, editor->cursor);
    if (editor->is_pen_down && !tp_same_point(from, editor->cursor))
        draw_to(editor, from);
}

/* All that is drawn until it is lifted is undone as one. */
void set_pen(struct editor *editor, bool is_down)
{
    editor->is_pen_down = is_down;
    editor->stroke_start = editor->history.done;
    if (is_down)
        draw_to(editor, editor->cursor);
}

void use_tool(struct editor *editor)
{
    const struct tp_rect cells = marked_cells(editor);
    if (editor->tool == PENCIL || editor->tool == TERRAIN) {
        draw_to(editor, editor->cursor);
    } else if (editor->tool == FLOOD) {
        paint(editor, "flood", spell_cell(editor->cursor), NULL, (struct tp_rect){ 0 });
    } else if ((editor->has_anchor ^= true)) {
        editor->anchor = editor->cursor;
    } else if (editor->tool == LINE) {
        draw_to(editor, editor->anchor);
    } else if (editor->tool == RECTANGLE) {
        paint(editor, "rect", spell_rect(cells), NULL, cells);
    } else {
        editor->selection = cells;
    }
}

void erase_cells(struct editor *editor)
{
    const struct tp_rect cells = marked_cells(editor);
    editor->has_anchor = false;
    editor->selection = (struct tp_rect){ 0 };
    if (can_paint(editor))
        run_painting(editor, (struct tp_extent){ layer_of(editor), cells },
                     (const char *[]){ "", "erase", spell_rect(cells).text, NULL });
}

/* Only what stands in the cells goes with them, and with one layer shown, only that layer. */
static bool trim(const struct editor *editor, struct tp_map *copy, struct tp_rect cells,
                 struct tp_error *err)
{
    if (!tp_map_pin_objects(copy, map_extent(map_of(editor)), true, err))
        return false;
    for (size_t i = copy->layers.count; i-- > 0;) {
        struct tp_layer *layer = copy->layers.items[i];
        const bool is_wanted = !editor->shows_one_layer || i == editor->layer;
        size_t kept = 0;
        for (struct tp_object *object = layer->objects.items;
             object && object < layer->objects.items + layer->objects.count; object++) {
            if (is_wanted && tp_rect_holds(cells, tp_object_middle(copy, layer, object)) &&
                !tp_object_fires_at_start(object))
                layer->objects.items[kept++] = *object;
            else
                tp_thing_release(&tp_object_schema, object);
        }
        layer->objects.count = kept;
        tp_layer_forget_objects(layer);
        layer->area = is_wanted ? layer->area : (struct tp_rect){ 0 };
        if ((layer->kind == TP_LAYER_IMAGE || layer->kind == TP_LAYER_SQUARES) &&
            !tp_remove_layer(copy, layer, err))
            return false;
    }
    return true;
}

void copy_selection(struct editor *editor)
{
    const struct tp_rect cells = marked_cells(editor);
    struct tp_map *copy = tp_map_clone(map_of(editor), &cells, &editor->err);
    editor->has_anchor = false;
    editor->selection = (struct tp_rect){ 0 };
    if (!complain(editor, copy && trim(editor, copy, cells, &editor->err) &&
                              tp_reframe(copy, cells, &editor->err))) {
        tp_map_free(copy);
        return;
    }
    tp_map_free(editor->clipboard);
    editor->clipboard = copy;
    say(editor, "Copied %dx%d cells; v stamps them", cells.width, cells.height);
}

void stamp_clipboard(struct editor *editor)
{
    if (!editor->clipboard) {
        say(editor, "Nothing has been copied; s selects, and c copies");
        return;
    }
    const struct tp_size size = editor->clipboard->grid.size;
    const size_t links = map_of(editor)->links.count;
    const struct tp_rect cells = tp_rect_grown(
        (struct tp_rect){ editor->cursor.x, editor->cursor.y, size.width, size.height }, 1);
    const struct tp_stamping stamping = { .corner = editor->cursor };
    if (settle(editor, tp_stamp(map_of(editor), editor->clipboard, stamping, &editor->err),
               (struct tp_extent){ .cells = cells }) &&
        map_of(editor)->links.count != links)
        take_stock(editor);
}

void step_history(struct editor *editor, bool forward)
{
    const size_t done = editor->history.done;
    const uint64_t remakes = editor->history.remakes;
    editor->is_pen_down = false;
    if (!(forward ? tp_history_redo : tp_history_undo)(&editor->history, &editor->err))
        editor->state = BROKEN;
    if (editor->history.remakes != remakes)
        take_stock(editor);
    if (editor->history.done == done)
        say(editor, "There is nothing to %s", forward ? "redo" : "undo");
    else
        say(editor, "%s, to step %zu of %zu", forward ? "Redone" : "Undone", editor->history.done,
            editor->history.steps.count);
}
