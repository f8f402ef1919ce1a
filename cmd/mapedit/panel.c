/* The layers, the palette and the minimap at the side, and the two lines at the bottom. */
#include <stdio.h>

#include "base/path.h"
#include "image/ink.h"
#include "mapedit/editor.h"

enum { LISTED_LAYERS = 4, MINIMAP_ROWS = 8, INSET = 1, ROOM = PANEL_WIDTH - INSET };

static const struct pen plain = { 0 }, bold = { .is_bold = true }, chosen = { .is_reversed = true };

struct layout {
    int32_t left;
    size_t layers[LISTED_LAYERS]; /* their places among the map's */
    int32_t layer_count;
    struct tp_rect palette, minimap;
    size_t first_paint;
    int32_t step; /* the cells to a pixel of the minimap */
};

static struct layout lay_out(const struct editor *editor)
{
    const struct tp_map *map = map_of(editor);
    const struct tp_rect view = view_place(editor), extent = map_extent(map);
    struct layout layout = { .left = view.width + INSET };
    for (size_t i = 0; i < map->layers.count && layout.layer_count < LISTED_LAYERS; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            layout.layers[layout.layer_count++] = i;
    layout.step = TP_MAX((extent.width - 1) / ROOM, (extent.height - 1) / (2 * MINIMAP_ROWS)) + 1;
    const int32_t rows =
        editor->hides_minimap || view.height < 20 ? 0 : (extent.height - 1) / layout.step / 2 + 1;
    layout.minimap = (struct tp_rect){ layout.left, view.height - rows,
                                       (extent.width - 1) / layout.step + 1, rows };
    const int32_t top = layout.layer_count + 2;
    layout.palette =
        (struct tp_rect){ layout.left, top, ROOM, TP_MAX(layout.minimap.y - (rows > 0) - top, 0) };
    layout.first_paint =
        (size_t)tp_clamp((int64_t)editor->paint - layout.palette.height / 2, 0,
                         TP_MAX((int64_t)editor->palette.count - layout.palette.height, 0));
    return layout;
}

static void name_tile(struct tp_map *map, tp_tile tile, char *text, size_t size)
{
    struct tp_error ignored;
    char *name =
        tile == TP_EMPTY ? NULL : tp_map_spell_tile(map, tp_plain_form(map, tile), &ignored);
    snprintf(text, size, "%s", name ? name : "empty");
    free(name);
}

static void draw_lists(struct editor *editor, const struct layout *layout)
{
    char text[256];
    for (int32_t i = 0; i < layout->layer_count; i++) {
        const struct tp_layer *layer = map_of(editor)->layers.items[layout->layers[i]];
        snprintf(text, sizeof text, "F%d %s%s", i + 1, tp_or_empty(layer->name),
                 layer->visible ? "" : " (hidden)");
        screen_write((struct tp_point){ layout->left, i }, text,
                     layer == layer_of(editor) ? chosen : plain, ROOM);
    }
    screen_write((struct tp_point){ layout->left, layout->layer_count }, "F5 all   F6 list",
                 editor->shows_one_layer ? plain : bold, ROOM);
    for (size_t row = layout->first_paint;
         row < editor->palette.count && row - layout->first_paint < (size_t)layout->palette.height;
         row++) {
        const struct paint paint = editor->palette.items[row];
        const struct tp_glimpse glimpse = tp_glimpse_tile(&editor->glimpser, paint.tile);
        const int32_t y = layout->palette.y + (int32_t)(row - layout->first_paint);
        if (paint.terrain)
            snprintf(text, sizeof text, "%s (terrain)", paint.terrain);
        else
            name_tile(map_of(editor), paint.tile | (row == editor->paint ? editor->flips : 0), text,
                      sizeof text);
        view_draw_glimpse((struct tp_point){ layout->left, y }, &glimpse);
        screen_write((struct tp_point){ layout->left + CELL_COLUMNS + 1, y }, text,
                     row == editor->paint ? chosen : plain, ROOM - CELL_COLUMNS - 1);
    }
}

static struct tp_point cell_of_pixel(const struct editor *editor, const struct layout *layout,
                                     int32_t x, int32_t y)
{
    const struct tp_rect extent = map_extent(map_of(editor));
    return (struct tp_point){ extent.x + x * layout->step + layout->step / 2,
                              extent.y + y * layout->step + layout->step / 2 };
}

/* What is out of view is dimmed, and the cursor is white. */
static struct tp_rgba minimap_pixel(struct editor *editor, const struct layout *layout, int32_t x,
                                    int32_t y)
{
    const struct tp_map *map = map_of(editor);
    const struct tp_point cell = cell_of_pixel(editor, layout, x, y);
    const struct tp_rect view = view_place(editor),
                         block = { cell.x - layout->step / 2, cell.y - layout->step / 2,
                                   layout->step, layout->step },
                         seen = { editor->corner.x, editor->corner.y, view.width / CELL_COLUMNS,
                                  view.height };
    struct tp_glimpse glimpse = { 0 };
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES && map->layers.items[i]->visible)
            tp_glimpse_lay(&glimpse, tp_glimpse_tile(&editor->glimpser,
                                                     tp_layer_tile(map->layers.items[i], cell)));
    return tp_laid_over(tp_rgba_of_argb(tp_rect_holds(block, editor->cursor) ? UINT32_MAX
                                        : tp_rect_is_empty(tp_rect_overlap(block, seen))
                                            ? 0x70000000
                                            : 0),
                        tp_glimpse_paper(&glimpse));
}

static void put_names_here(const struct editor *editor, struct tp_output *out)
{
    struct tp_map *map = map_of(editor);
    struct tp_resolved resolved;
    struct tp_error ignored;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            if (!tp_object_resolve(map, &layer->objects.items[j], &resolved, &ignored) ||
                !resolved.object.name)
                continue;
            const struct tp_cover cover = tp_cover_of(map, layer, &resolved);
            const struct tp_property *actions = tp_resolved_property(&resolved, "do");
            if (tp_rect_holds(cover.bounds, editor->cursor) &&
                tp_cover_holds(&cover, editor->cursor))
                tp_put_format(out, "%s%s%s   ", resolved.object.name, actions ? ": " : "",
                              actions ? tp_or_empty(actions->value) : "");
        }
    }
}

static void draw_lines(struct editor *editor)
{
    static const char *const tools[] = {
        "pencil", "line", "rectangle", "flood", "terrain", "select"
    };
    static const char *const overlays[] = { "", "cost", "solid", "events", "range" };
    const struct tp_size size = screen_size();
    const struct tp_layer *layer = layer_of(editor);
    const struct tp_rect marked = marked_cells(editor);
    struct tp_output line = { 0 };
    struct tp_error ignored;
    char here[256];
    name_tile(map_of(editor),
              layer && layer->kind == TP_LAYER_TILES ? tp_layer_tile(layer, editor->cursor)
                                                     : TP_EMPTY,
              here, sizeof here);
    tp_put_format(&line, " %s%s | %s%s | %s%s | %d,%d %s",
                  editor->document.path ? tp_path_name(editor->document.path) : "(pipe)",
                  is_changed(editor) ? " *" : "", tools[editor->tool],
                  editor->is_pen_down ? ", down" : "",
                  layer ? tp_or_empty(layer->name) : "no layer",
                  editor->shows_one_layer ? " only" : "", editor->cursor.x, editor->cursor.y, here);
    if (tp_rect_count(marked) > 1 || editor->has_anchor)
        tp_put_format(&line, " | %dx%d", marked.width, marked.height);
    if (editor->overlay != NO_OVERLAY)
        tp_put_format(&line, " | %s", overlays[editor->overlay]);
    if (editor->overlay == SHOW_RANGE)
        tp_put_format(&line, " %g", editor->budget);
    tp_put_repeated(&line, ' ', (size_t)size.width);
    screen_write((struct tp_point){ 0, size.height - 2 },
                 tp_or_empty(tp_output_text(&line, &ignored)), chosen, size.width);

    line.size = 0;
    tp_put(&line, editor->message);
    if (!*editor->message)
        put_names_here(editor, &line);
    screen_write_at_bottom(tp_or_empty(tp_output_text(&line, &ignored)), editor->is_trouble);
    tp_output_release(&line);
}

void panel_draw(struct editor *editor)
{
    const struct layout layout = lay_out(editor);
    if (layout.left < screen_size().width) {
        draw_lists(editor, &layout);
        for (int32_t y = 0; y < layout.minimap.height; y++)
            for (int32_t x = 0; x < layout.minimap.width; x++)
                screen_put_pixels((struct tp_point){ layout.left + x, layout.minimap.y + y },
                                  minimap_pixel(editor, &layout, x, 2 * y),
                                  minimap_pixel(editor, &layout, x, 2 * y + 1));
    }
    draw_lines(editor);
}

void panel_click(struct editor *editor, struct tp_point place)
{
    const struct layout layout = lay_out(editor);
    if (place.y < layout.layer_count)
        editor->layer = layout.layers[place.y];
    else if (place.y == layout.layer_count && place.x < layout.left + (int32_t)strlen("F5 all  "))
        editor->shows_one_layer = false;
    else if (place.y == layout.layer_count)
        choose_layer(editor);
    else if (tp_rect_holds(layout.palette, place) &&
             layout.first_paint + (size_t)(place.y - layout.palette.y) < editor->palette.count)
        editor->paint = layout.first_paint + (size_t)(place.y - layout.palette.y);
    else if (tp_rect_holds(layout.minimap, place))
        move_cursor(editor, cell_of_pixel(editor, &layout, place.x - layout.left,
                                          2 * (place.y - layout.minimap.y)));
}

void choose_layer(struct editor *editor)
{
    const struct tp_map *map = map_of(editor);
    struct tp_output lines = { 0 };
    size_t place = editor->layer;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (const struct tp_layer *group = layer->parent; group; group = group->parent)
            tp_put(&lines, "  ");
        tp_put_escaped(&lines, tp_or_empty(layer->name), "");
        tp_put_format(&lines, "  (%s%s)\n", tp_layer_kind_names[layer->kind],
                      layer->visible ? "" : ", hidden");
    }
    if (complain(editor, tp_output_text(&lines, &editor->err)) &&
        screen_list("Enter edits a layer, from the lowest. Esc goes back.", lines.bytes, &place) &&
        complain(editor, tp_layer_expect(map->layers.items[place], TP_LAYER_TILES, &editor->err)))
        editor->layer = place;
    tp_output_release(&lines);
}
