/* Draws the cells that are in view. The time taken follows the window, not the map. */
#include <stdio.h>

#include "base/blob.h"
#include "base/number.h"
#include "image/ink.h"
#include "mapedit/editor.h"
#include "move/range.h"
#include "render/scene.h"

struct spot { /* what one cell shows */
    struct tp_glimpse glimpse;
    struct tp_rgba wash;
    char label[8]; /* in place of the glyph */
    bool is_marked;
};

struct sight {
    struct editor *editor;
    struct tp_map *map;
    struct tp_rect cells;
    struct spot *spots;
};

struct tp_rect view_place(const struct editor *editor)
{
    const struct tp_size size = screen_size();
    const int32_t panel = !editor->play && size.width >= 2 * PANEL_WIDTH + 8 ? PANEL_WIDTH : 0;
    return (struct tp_rect){ 0, 0, size.width - panel, TP_MAX(size.height - 2, 1) };
}

static struct tp_size cells_in_view(const struct editor *editor)
{
    const struct tp_rect place = view_place(editor);
    return (struct tp_size){ TP_MAX((place.width - 1) / CELL_COLUMNS, 1), place.height };
}

/* Staggered rows are shifted by half a cell, as they are in a picture. */
static int32_t indent_of(const struct tp_map *map, int32_t y)
{
    const struct tp_grid *grid = &map->grid;
    return tp_grid_is_staggered(grid) && grid->stagger_axis == TP_AXIS_Y &&
           (y & 1) == (grid->stagger_index == TP_ODD);
}

struct tp_point view_cell_at(const struct editor *editor, struct tp_point place)
{
    const int32_t y = editor->corner.y + place.y;
    return (struct tp_point){
        editor->corner.x + (place.x - indent_of(map_of(editor), y)) / CELL_COLUMNS, y
    };
}

struct tp_rect map_extent(const struct tp_map *map)
{
    struct tp_rect extent = map->infinite ? (struct tp_rect){ 0 } : tp_rect_of_size(map->grid.size);
    for (size_t i = 0; map->infinite && i < map->layers.count; i++)
        extent = tp_rect_union(extent, map->layers.items[i]->area);
    return tp_rect_is_empty(extent) ? (struct tp_rect){ 0, 0, 1, 1 } : extent;
}

static int32_t follow(int32_t first, int32_t count, int32_t cell, int32_t limit)
{
    const int32_t margin = TP_MIN(count / 4, 4);
    first = (int32_t)tp_clamp(first, cell - count + 1 + margin, cell - margin);
    return limit < 0 ? first : (int32_t)tp_clamp(first, 0, TP_MAX(limit - count, 0));
}

void view_follow(struct editor *editor, const struct tp_map *map, struct tp_point cell)
{
    const struct tp_size view = cells_in_view(editor),
                         size = map->infinite ? (struct tp_size){ -1, -1 } : map->grid.size;
    editor->corner =
        (struct tp_point){ follow(editor->corner.x, view.width, cell.x, size.width),
                           follow(editor->corner.y, view.height, cell.y, size.height) };
}

void view_scroll(struct editor *editor, struct tp_point by)
{
    editor->is_pen_down = false;
    editor->corner = (struct tp_point){ editor->corner.x + by.x, editor->corner.y + by.y };
    move_cursor(editor, (struct tp_point){ editor->cursor.x + by.x, editor->cursor.y + by.y });
}

static struct spot *spot_at(const struct sight *sight, struct tp_point cell)
{
    return tp_rect_holds(sight->cells, cell)
               ? &sight->spots[tp_rect_index(sight->cells, cell.x, cell.y)]
               : NULL;
}

static void lay(const struct sight *sight, struct tp_point cell, tp_tile tile)
{
    struct spot *spot = spot_at(sight, cell);
    if (spot && tile != TP_EMPTY)
        tp_glimpse_lay(&spot->glimpse, tp_glimpse_tile(&sight->editor->glimpser, tile));
}

/* While editing, an object with no picture shows the start of its name, and an event a mark. */
static void lay_object(const struct sight *sight, const struct tp_layer *layer,
                       const struct tp_object *object)
{
    const struct editor *editor = sight->editor;
    struct tp_resolved resolved;
    struct tp_error ignored;
    if (!tp_object_resolve(sight->map, object, &resolved, &ignored) || !resolved.object.visible)
        return;
    const struct tp_cover cover = tp_cover_of(sight->map, layer, &resolved);
    const bool is_event = tp_object_is_event(&resolved.object);
    struct spot *spot = spot_at(sight, cover.middle);
    lay(sight, cover.middle, resolved.object.tile);
    if (editor->play || tp_object_fires_at_start(&resolved.object))
        return;
    if (spot && resolved.object.tile == TP_EMPTY && is_event) {
        const size_t length =
            tp_utf8_encode(spot->label, spot->glimpse.glyph ? spot->glimpse.glyph : '!');
        memcpy(spot->label + length, "!", sizeof "!");
    } else if (spot && resolved.object.tile == TP_EMPTY) {
        const char *name = resolved.object.name ? resolved.object.name : "?";
        snprintf(spot->label, sizeof spot->label, "%.*s",
                 (int)tp_utf8_prefix(name, (uint8_t)*name < 0x80 ? 2 : 4), name);
    }
    const struct tp_rect part = editor->overlay == SHOW_EVENTS && is_event
                                    ? tp_rect_overlap(cover.bounds, sight->cells)
                                    : (struct tp_rect){ 0 };
    for (size_t i = 0; i < tp_rect_count(part); i++) {
        if (tp_cover_holds(&cover, tp_rect_point(part, i))) {
            spot = spot_at(sight, tp_rect_point(part, i));
            spot->wash = tp_rgba_of_argb(0xd0ffc629);
            memcpy(spot->label, "!!", sizeof "!!");
        }
    }
}

static void lay_layers(const struct sight *sight, bool overhead)
{
    const struct editor *editor = sight->editor;
    for (size_t i = 0; i < sight->map->layers.count; i++) {
        const struct tp_layer *layer = sight->map->layers.items[i];
        const bool is_shown = editor->shows_one_layer && !editor->play
                                  ? i == editor->layer
                                  : tp_shows_layer(&(struct tp_showing){ 0 }, layer);
        if (!is_shown || (editor->play && tp_layer_has_role(layer, "overhead")) != overhead)
            continue;
        const struct tp_rect part = layer->kind == TP_LAYER_TILES
                                        ? tp_rect_overlap(layer->area, sight->cells)
                                        : (struct tp_rect){ 0 };
        for (struct tp_point cell = { part.x, part.y }; cell.y < part.y + part.height; cell.y++)
            for (cell.x = part.x; cell.x < part.x + part.width; cell.x++)
                lay(sight, cell, tp_layer_tile(layer, cell));
        for (size_t j = 0; j < layer->objects.count; j++)
            lay_object(sight, layer, &layer->objects.items[j]);
    }
}

static void show_number(struct spot *spot, double number, double share)
{
    spot->wash = tp_heat_color(fmin(share, 1), 200);
    snprintf(spot->label, sizeof spot->label, number < 99.5 ? "%2.0f" : "++", number);
}

static bool show_attributes(const struct sight *sight, bool costs, struct tp_error *err)
{
    const size_t count = tp_rect_count(sight->cells);
    double *values = tp_alloc(count, 2 * sizeof *values, err);
    struct tp_attribute *solid = values ? tp_attribute_open(sight->map, "solid", err) : NULL,
                        *cost = solid ? tp_attribute_open(sight->map, "cost", err) : NULL;
    const bool sound = cost && tp_attribute_read(solid, sight->cells, values, err) &&
                       tp_attribute_read(cost, sight->cells, values + count, err);
    for (size_t i = 0; sound && i < count; i++) {
        if (costs && values[i] == 0) {
            show_number(&sight->spots[i], values[count + i], values[count + i] / 10);
        } else if (!costs && values[i] != 0) {
            sight->spots[i].wash = tp_rgba_of_argb(0xc0e0202c);
            memcpy(sight->spots[i].label, "><", sizeof "><");
        }
    }
    tp_attribute_close(solid);
    tp_attribute_close(cost);
    free(values);
    return sound;
}

/* A cursor on a solid cell has none, which is no trouble. */
static void show_range(const struct sight *sight)
{
    const struct editor *editor = sight->editor;
    struct tp_rules rules;
    struct tp_error ignored;
    tp_reached_list reached = { 0 };
    if (tp_rules_for(&rules, sight->map, (struct tp_walker){ 0 }, &ignored) &&
        tp_find_range(&rules, (struct tp_range){ editor->cursor, editor->budget, 0 }, &reached,
                      &ignored))
        for (size_t i = 0; i < reached.count; i++)
            if (spot_at(sight, reached.items[i].cell))
                show_number(spot_at(sight, reached.items[i].cell), reached.items[i].cost,
                            reached.items[i].cost / fmax(editor->budget, 1));
    free(reached.items);
}

static void mark(const struct sight *sight, struct tp_rect cells)
{
    cells = tp_rect_overlap(cells, sight->cells);
    for (size_t i = 0; i < tp_rect_count(cells); i++)
        spot_at(sight, tp_rect_point(cells, i))->is_marked = true;
}

static void show_editing(const struct sight *sight)
{
    struct editor *editor = sight->editor;
    struct tp_figure line = { .map = sight->map };
    struct tp_point ends[] = { editor->anchor, editor->cursor };
    if (editor->overlay == SHOW_COST || editor->overlay == SHOW_SOLID)
        complain(editor, show_attributes(sight, editor->overlay == SHOW_COST, &editor->err));
    if (editor->overlay == SHOW_RANGE)
        show_range(sight);
    if (!editor->has_anchor || editor->tool != LINE)
        mark(sight, editor->has_anchor ? marked_cells(editor) : editor->selection);
    else if (tp_figure_line(&line, &(tp_point_list){ ends, 2, 2 }, false, &editor->err))
        for (size_t i = 0; i < line.runs.count; i++)
            mark(sight, (struct tp_rect){ line.runs.items[i].x, line.runs.items[i].y,
                                          line.runs.items[i].count, 1 });
    free(line.runs.items);
}

static void lay_hero(const struct sight *sight)
{
    struct spot *spot = spot_at(sight, sight->editor->play->game.at.cell);
    if (spot)
        tp_glimpse_lay(&spot->glimpse, (struct tp_glimpse){ .tile = TP_FLIP_H,
                                                            .glyph = '@',
                                                            .color = tp_rgba_of_argb(UINT32_MAX),
                                                            .is_thing = true });
}

/* A tile with no glyph shows its picture's colours, or without colour a letter for its number. */
static void draw_spot(struct tp_point place, const struct spot *spot)
{
    const struct tp_glimpse *glimpse = &spot->glimpse;
    const struct tp_rgba wash = spot->is_marked ? tp_rgba_of_argb(0x90ffffff) : spot->wash;
    if (!glimpse->glyph && !*spot->label && screen_has_color()) {
        for (int32_t x = 0; x < CELL_COLUMNS; x++)
            screen_put_pixels((struct tp_point){ place.x + x, place.y },
                              tp_laid_over(wash, glimpse->quarters[x]),
                              tp_laid_over(wash, glimpse->quarters[2 + x]));
        if (glimpse->tile == TP_EMPTY && wash.alpha == 0)
            screen_put(place, 0xb7, (struct pen){ .ink = tp_rgba_of_argb(0xff505050) }, 1);
        return;
    }
    const struct tp_rgba paper = tp_laid_over(wash, tp_glimpse_paper(glimpse));
    const struct pen pen = { *spot->label || glimpse->is_thing ? tp_contrast_to(paper)
                                                               : tp_glimpse_ink(glimpse),
                             paper, *spot->label || glimpse->is_thing,
                             spot->is_marked && !screen_has_color() };
    const uint32_t glyph = glimpse->glyph              ? glimpse->glyph
                           : glimpse->tile == TP_EMPTY ? 0xb7
                                                       : 'a' + tp_unflipped(glimpse->tile) % 26;
    int used = *spot->label ? screen_write(place, spot->label, pen, CELL_COLUMNS)
                            : screen_put(place, glyph, pen, CELL_COLUMNS);
    for (; used < CELL_COLUMNS; used++)
        screen_put((struct tp_point){ place.x + used, place.y },
                   *spot->label || glimpse->is_thing || glimpse->tile == TP_EMPTY ? ' ' : glyph,
                   pen, 1);
}

void view_draw_glimpse(struct tp_point place, const struct tp_glimpse *glimpse)
{
    draw_spot(place, &(struct spot){ .glimpse = *glimpse });
}

/* It keeps the glyph under it, if there is one. */
static void draw_cursor(struct tp_point place, const struct spot *spot)
{
    const struct pen pen = { tp_rgba_of_argb(UINT32_MAX), tp_rgba_of_argb(0xff000000), true, true };
    const int used =
        *spot->label
            ? screen_write(place, spot->label, pen, CELL_COLUMNS)
            : screen_put(place, spot->glimpse.glyph ? spot->glimpse.glyph : '[', pen, CELL_COLUMNS);
    if (used < CELL_COLUMNS)
        screen_put((struct tp_point){ place.x + 1, place.y },
                   spot->glimpse.glyph || *spot->label ? '<' : ']', pen, 1);
}

void view_draw(struct editor *editor, struct tp_map *map)
{
    const struct tp_size size = cells_in_view(editor);
    struct sight sight = {
        editor, map, { editor->corner.x, editor->corner.y, size.width, size.height }, NULL
    };
    sight.cells =
        map->infinite ? sight.cells : tp_rect_overlap(sight.cells, tp_rect_of_size(map->grid.size));
    if (tp_rect_is_empty(sight.cells) ||
        !complain(editor, (sight.spots = tp_alloc(tp_rect_count(sight.cells), sizeof *sight.spots,
                                                  &editor->err))))
        return;
    lay_layers(&sight, false);
    if (editor->play) {
        lay_hero(&sight);
        lay_layers(&sight, true);
    } else {
        show_editing(&sight);
    }
    for (size_t i = 0; i < tp_rect_count(sight.cells); i++) {
        const struct tp_point cell = tp_rect_point(sight.cells, i),
                              place = { (cell.x - editor->corner.x) * CELL_COLUMNS +
                                            indent_of(map, cell.y),
                                        cell.y - editor->corner.y };
        (!editor->play && tp_same_point(cell, editor->cursor) ? draw_cursor
                                                              : draw_spot)(place, &sight.spots[i]);
    }
    free(sight.spots);
}
