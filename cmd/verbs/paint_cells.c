/* The verbs that change the tiles on a layer. */
#include "base/number.h"
#include "cli/input.h"
#include "format/ascii.h"
#include "format/rows.h"
#include "model/retarget.h"
#include "verbs/paint.h"

bool painting_begin(struct painting *painting, struct tp_map *map, const struct paint_args *args,
                    struct tp_error *err)
{
    painting->stroke =
        (struct tp_stroke){ map, NULL, &painting->brush, &painting->where, (uint64_t)args->seed };
    painting->where = (tp_where){ 0 };
    painting->figure = (struct tp_figure){ .map = map };
    return (painting->stroke.layer = tp_map_find_layer(map, args->layer, err)) &&
           tp_layer_expect(painting->stroke.layer, TP_LAYER_TILES, err) &&
           tp_brush_parse(map, args->brush ? args->brush : "0", &painting->brush, err) &&
           (!args->where || tp_where_parse(map, args->where, &painting->where, err) ||
            tp_while(err, "--where"));
}

bool painting_end(struct painting *painting, bool sound)
{
    tp_where_release(&painting->where);
    free(painting->figure.runs.items);
    return sound;
}

bool is_points(const char *word)
{
    return strchr(word, ',') && !word[strspn(word, "0123456789-,; ")];
}

bool parse_points(const char *text, tp_point_list *points, struct tp_error *err)
{
    for (size_t length; *(text += strspn(text, "; ")); text += length) {
        char word[2 * TP_NUMBER_SIZE] = "";
        int32_t numbers[2];
        length = strcspn(text, "; ");
        memcpy(word, text, TP_MIN(length, sizeof word - 1));
        if (!tp_parse_ints(word, ',', numbers, 2))
            return tp_fail(err, "found \"%s\", expected a point as X,Y", word);
        const struct tp_point point = { numbers[0], numbers[1] };
        if (!tp_check_cells(tp_rect_of_point(point), err) || !tp_list_push(points, point, err))
            return false;
    }
    return true;
}

typedef bool figure_maker(struct tp_figure *figure, const struct paint_args *args,
                          struct tp_error *err);

static bool paint_figure(struct tp_map *map, const struct paint_args *args, figure_maker *make,
                         struct tp_error *err)
{
    struct painting painting;
    return painting_end(&painting, painting_begin(&painting, map, args, err) &&
                                       make(&painting.figure, args, err) &&
                                       tp_paint(&painting.stroke, &painting.figure, err));
}

static bool paint_box(struct tp_map *map, const struct paint_args *args, struct tp_rect cells,
                      enum tp_fill fill,
                      bool (*make)(struct tp_figure *, struct tp_rect, enum tp_fill,
                                   struct tp_error *),
                      struct tp_error *err)
{
    struct painting painting;
    return painting_end(&painting, painting_begin(&painting, map, args, err) &&
                                       make(&painting.figure, cells, fill, err) &&
                                       tp_paint(&painting.stroke, &painting.figure, err));
}

bool paint_set(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return paint_box(map, args, tp_rect_of_point(args->cell), TP_FILLED, tp_figure_rect, err);
}

bool paint_rect(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return paint_box(map, args, args->area, TP_FILLED, tp_figure_rect, err);
}

bool paint_frame(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return paint_box(map, args, args->area, TP_OUTLINE, tp_figure_rect, err);
}

bool paint_ellipse(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    return paint_box(map, args, args->area, args->outline ? TP_OUTLINE : TP_FILLED,
                     tp_figure_ellipse, err);
}

bool paint_fill(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    struct tp_rect bounds;
    return tp_map_bounds(map, &bounds, err) &&
           paint_box(map, parsed, bounds, TP_FILLED, tp_figure_rect, err);
}

bool paint_erase(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct tp_rect cells;
    return tp_map_parse_cells(map, args->other, &cells, err) &&
           paint_box(map, args, cells, TP_FILLED, tp_figure_rect, err);
}

static bool make_line(struct tp_figure *figure, const struct paint_args *args, struct tp_error *err)
{
    struct tp_point ends[] = { args->cell, args->other_cell };
    return tp_figure_line(figure, &(tp_point_list){ ends, 2, 2 }, args->by_sides, err);
}

static bool make_polygon(struct tp_figure *figure, const struct paint_args *args,
                         struct tp_error *err)
{
    tp_point_list points = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < args->words.count; i++)
        sound = parse_points(args->words.items[i], &points, err);
    sound =
        sound && tp_figure_polygon(figure, &points, args->outline ? TP_OUTLINE : TP_FILLED, err);
    free(points.items);
    return sound;
}

bool paint_line(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return paint_figure(map, parsed, make_line, err);
}

bool paint_polygon(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    return paint_figure(map, parsed, make_polygon, err);
}

bool paint_flood(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    return painting_end(&painting, painting_begin(&painting, map, args, err) &&
                                       tp_paint_flood(&painting.stroke, args->cell, err));
}

/* The next layer that a verb with --all-layers is to do, or NULL. */
static struct tp_layer *next_layer(const struct tp_map *map, const struct paint_args *args,
                                   const struct tp_layer *done)
{
    for (size_t i = 0, is_past = false; args->all_layers && i < map->layers.count; i++) {
        if (is_past && map->layers.items[i]->kind == TP_LAYER_TILES)
            return map->layers.items[i];
        is_past |= map->layers.items[i] == done;
    }
    return NULL;
}

static bool check_one_choice(const struct paint_args *args, struct tp_error *err)
{
    return !args->layer || !args->all_layers || tp_fail(err, "give either --layer or --all-layers");
}

bool paint_replace(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    tp_tile old;
    bool sound = painting_begin(&painting, map, args, err) && check_one_choice(args, err) &&
                 tp_map_parse_tile(map, args->other, &old, err);
    for (; sound && painting.stroke.layer;
         painting.stroke.layer = next_layer(map, args, painting.stroke.layer))
        sound = tp_paint_replace(&painting.stroke, tp_kind_of(map, old), err);
    return painting_end(&painting, sound);
}

static bool add_change(struct tp_map *map, const struct tp_row *row, struct tp_table *changes,
                       struct tp_error *err)
{
    tp_tile old, new;
    bool sound = tp_map_parse_tile(map, tp_skip_space(row->fields[0]), &old, err) &&
                 tp_map_parse_tile(map, tp_skip_space(row->fields[1]), &new, err) &&
                 (tp_table_get(changes, old) == TP_ABSENT || tp_table_get(changes, old) == new ||
                  tp_fail(err, "an earlier row changes %s to another tile", row->fields[0])) &&
                 (new != TP_ABSENT || tp_fail(err, "that is not a tile")) &&
                 tp_table_put(changes, old, new, err);
    const struct tp_kind kind = sound ? tp_kind_of(map, old) : (struct tp_kind){ 0 };
    for (tp_tile form = kind.first_form; sound && form < kind.first_form + kind.form_count; form++)
        sound = tp_table_get(changes, form) != TP_ABSENT || tp_table_put(changes, form, new, err);
    if (!sound)
        tp_error_at(err, row->line, 0);
    return sound;
}

static bool read_changes(struct tp_map *map, const char *path, struct tp_table *changes,
                         struct tp_error *err)
{
    static const char *const names[] = { "old", "new", NULL };
    struct tp_input text;
    struct tp_table_rows rows = { 0 };
    bool sound = cli_read_file(path, &text, err) &&
                 tp_table_rows_read(&rows, &text, (struct tp_columns){ names, 2, true }, err);
    for (size_t i = 0; sound && i < rows.list.count; i++)
        sound = add_change(map, &rows.list.items[i], changes, err);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    tp_table_rows_release(&rows);
    tp_input_release(&text);
    return sound;
}

static bool remap_one(void *context, tp_tile *tile, struct tp_error *err)
{
    (void)err;
    *tile = *tile == TP_EMPTY ? TP_EMPTY : tp_remapped(context, *tile);
    return true;
}

bool paint_remap(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    struct tp_table changes = { 0 };
    bool sound = painting_begin(&painting, map, args, err) && check_one_choice(args, err) &&
                 read_changes(map, args->file, &changes, err);
    if (sound && args->all_layers && !args->where && tp_table_get(&changes, TP_EMPTY) == TP_ABSENT)
        sound = tp_map_change_tiles(map, remap_one, &changes, err);
    else
        for (; sound && painting.stroke.layer;
             painting.stroke.layer = next_layer(map, args, painting.stroke.layer))
            sound = tp_paint_remap(&painting.stroke, &changes, err);
    tp_table_release(&changes);
    return painting_end(&painting, sound);
}

bool paint_scatter(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    const struct tp_scatter scatter = { (size_t)args->count,
                                        args->density > 0 ? args->density : 0.1,
                                        (int32_t)args->spacing };
    struct painting painting;
    return painting_end(&painting, painting_begin(&painting, map, args, err) &&
                                       (args->count == 0 || args->density == 0 ||
                                        tp_fail(err, "give either --count or --density")) &&
                                       tp_paint_scatter(&painting.stroke, scatter, err));
}

/* A bar is never a glyph, and neither it nor a line end is likely in a file's name. */
static bool read_art(struct tp_map *map, const struct paint_args *args, struct tp_ragged *rows,
                     struct tp_error *err)
{
    const bool is_typed = strpbrk(args->file, "|\n");
    const struct tp_choice legend = { "legend", args->legend };
    struct tp_input text;
    struct tp_lines lines;
    const char *start = args->file + (*args->file == '|');
    bool sound = is_typed ? tp_input_from_memory(&text, start, strlen(start), err)
                          : cli_read_file(args->file, &text, err) && tp_input_heed_mark(&text, err);
    for (char *bar = text.next; sound && is_typed && (bar = strchr(bar, '|'));)
        *bar = '\n';
    sound = sound && tp_lines_of_input(&lines, &text, err) &&
            tp_ascii_scan(map, lines, (struct tp_options){ &legend, 1 }, rows, err) &&
            (rows->cells.count > 0 || tp_fail(err, "there are no glyphs"));
    if (!sound)
        tp_error_in_file(err, is_typed ? "(the glyphs)" : cli_input_name(args->file));
    tp_input_release(&text);
    return sound;
}

bool paint_ascii(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    struct tp_ragged rows = { 0 };
    struct tp_mask mask = { 0 };
    bool sound = painting_begin(&painting, map, args, err) && read_art(map, args, &rows, err);
    struct tp_rect cells = { args->cell.x, args->cell.y, 1, (int32_t)rows.row_ends.count };
    for (size_t y = 0; y < rows.row_ends.count; y++)
        cells.width = TP_MAX(cells.width, (int32_t)tp_ragged_length(&rows, y));
    struct tp_layer *layer = painting.stroke.layer;
    sound = sound && tp_paint_prepare(map, layer, &cells, err) &&
            tp_mask_find(map, &painting.where, cells, &mask, err);
    for (size_t i = 0; sound && i < tp_rect_count(cells); i++) {
        const struct tp_point cell = tp_rect_point(cells, i);
        const size_t x = (size_t)(cell.x - args->cell.x), y = (size_t)(cell.y - args->cell.y);
        const tp_tile tile = x < tp_ragged_length(&rows, y)
                                 ? rows.cells.items[tp_ragged_start(&rows, y) + x]
                                 : TP_EMPTY;
        if ((tile != TP_EMPTY || args->opaque) && tp_mask_passes(&mask, cell))
            layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] = tile;
    }
    tp_ragged_release(&rows);
    free(mask.flags);
    return painting_end(&painting, sound);
}
