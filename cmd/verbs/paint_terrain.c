/* The verbs that choose each tile to suit its neighbours. */
#include "base/blob.h"
#include "base/number.h"
#include "edit/patch.h"
#include "edit/stencil.h"
#include "edit/terrain.h"
#include "verbs/automap.h"
#include "verbs/paint.h"

enum shape { SET, RECT, FRAME, ELLIPSE, FLOOD, FILL, LINE, POLYGON };

const char *const paint_shape_names[] = { "set",  "rect", "frame",   "ellipse", "flood",
                                          "fill", "line", "polygon", NULL };
const char *const paint_verges[] = { "usual", "inside", "outside", NULL };

/* Adds the shape that begins at `*next`. Cells with no word before them are a rectangle. */
static bool add_shape(struct painting *painting, struct tp_strings words, size_t *next,
                      struct tp_error *err)
{
    struct tp_figure *figure = &painting->figure;
    const int named = tp_word_index(paint_shape_names, words.items[*next]);
    const enum shape shape = named < 0 ? RECT : (enum shape)named;
    struct tp_rect cells;
    *next += named >= 0;
    if (shape == FILL)
        return tp_map_bounds(figure->map, &cells, err) &&
               tp_figure_rect(figure, cells, TP_FILLED, err);
    if (*next == words.count || !is_points(words.items[*next]))
        return tp_fail(err, "%s needs its cells after it", paint_shape_names[shape]);
    if (shape < LINE) {
        if (!tp_parse_cells(words.items[(*next)++], &cells, err))
            return false;
        if (shape == FLOOD)
            return tp_figure_flood(figure, painting->stroke.layer,
                                   (struct tp_point){ cells.x, cells.y }, err);
        return (shape == ELLIPSE ? tp_figure_ellipse : tp_figure_rect)(
            figure, cells, shape == FRAME ? TP_OUTLINE : TP_FILLED, err);
    }
    tp_point_list points = { 0 };
    bool sound = true;
    while (sound && *next < words.count && is_points(words.items[*next]))
        sound = parse_points(words.items[(*next)++], &points, err);
    sound = sound && (shape == POLYGON ? tp_figure_polygon(figure, &points, TP_FILLED, err)
                                       : (points.count >= 2 ||
                                          tp_fail(err, "a line needs two points or more")) &&
                                             tp_figure_line(figure, &points, true, err));
    free(points.items);
    return sound;
}

/* Any built-in tile is a terrain: it is painted plainly, and the edges around it are drawn anew. */
static bool paint_builtin(struct painting *painting, tp_tile tile, struct tp_error *err)
{
    painting->brush.tiles[0] = tile;
    const bool sound = tp_paint(&painting->stroke, &painting->figure, err);
    painting->stroke.where = NULL;
    return sound && tp_dress_builtin(&painting->stroke, TP_EMPTY,
                                     tp_rect_grown(painting->figure.bounds, 2), err);
}

static bool is_builtin_tile(struct tp_map *map, const char *name, tp_tile *tile)
{
    struct tp_error ignored;
    const struct tp_link *link =
        tp_map_parse_own_tile(map, name, tile, &ignored) ? tp_map_link_of(map, *tile) : NULL;
    return link && link->tileset && link->tileset->builtin && !tp_is_digit(*name);
}

bool paint_terrain(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    struct tp_found_terrain terrain;
    tp_tile tile;
    bool sound = painting_begin(&painting, map, args, err);
    for (size_t next = 0; sound && next < args->words.count;)
        sound = add_shape(&painting, args->words, &next, err);
    if (sound && tp_find_terrain(map, args->name, &terrain, err))
        sound = tp_paint_terrain(&painting.stroke, &painting.figure, terrain,
                                 (enum tp_verge)args->verge, err);
    else
        sound =
            sound && is_builtin_tile(map, args->name, &tile) && paint_builtin(&painting, tile, err);
    return painting_end(&painting, sound);
}

typedef TP_LIST(struct tp_wardrobe_item) wardrobe;

/* A sheet is used at once; a terrain is put by, to be used with the others of its set. */
static bool take_pair(const struct tp_stroke *stroke, const char *pair, wardrobe *items,
                      struct tp_error *err)
{
    struct tp_map *map = stroke->map;
    const char *dress = strchr(pair, '=') + 1;
    char *name = tp_copy_text(pair, (size_t)(dress - pair) - 1, err);
    tp_tile tile = TP_EMPTY, first;
    const bool is_known = name && tp_map_parse_tile(map, name, &tile, err);
    struct tp_wardrobe_item item = { .plain = tp_kind_of(map, tile) };
    free(name);
    if (!is_known)
        return false;
    if (!tp_starts_with(dress, "16@") && !tp_starts_with(dress, "47@"))
        return tp_find_terrain(map, dress, &item.terrain, err) && tp_list_push(items, item, err);
    const size_t count = *dress == '1' ? 16 : TP_BLOB_SHAPES;
    struct tp_located last;
    return tp_map_parse_tile(map, dress + strlen("16@"), &first, err) &&
           tp_map_locate_known(map, (first = tp_unflipped(first)) + (tp_tile)count - 1, &last,
                               err) &&
           tp_dress_with_sheet(
               stroke,
               (struct tp_sheet_dress){ .plain = item.plain, .first = first, .count = count },
               stroke->layer->area, err);
}

/* With nothing said, a tile stands for the terrain that has its name. */
static bool match_by_name(struct tp_map *map, wardrobe *items, struct tp_error *err)
{
    struct tp_error ignored;
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, err);
        if (!tileset)
            return false;
        for (size_t j = 0; j < tileset->entries.count; j++) {
            const char *name =
                tp_properties_text(&tileset->entries.items[j].meta.properties, "name");
            struct tp_wardrobe_item item = { .plain = tp_kind_of(
                                                 map, (tp_tile)(map->links.items[i].first +
                                                                tileset->entries.items[j].id)) };
            if (name && tp_find_terrain(map, name, &item.terrain, &ignored) &&
                !tp_list_push(items, item, err))
                return false;
        }
    }
    return true;
}

static bool has_builtin(const struct tp_map *map)
{
    for (size_t i = 0; i < map->links.count; i++)
        if (map->links.items[i].tileset && map->links.items[i].tileset->builtin)
            return true;
    return false;
}

bool paint_autotile(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    struct painting painting;
    wardrobe items = { 0 };
    const bool is_told = args->words.count > 0;
    bool sound = painting_begin(&painting, map, args, err) &&
                 (is_told || match_by_name(map, &items, err)) &&
                 (is_told || items.count > 0 || has_builtin(map) ||
                  tp_fail(err, "no tile has the name of a terrain") ||
                  tp_hint(err, "say what stands for what, as in: autotile 1=Grass 2=Water"));
    for (size_t i = 0; sound && i < args->words.count; i++)
        sound = take_pair(&painting.stroke, args->words.items[i], &items, err);
    for (size_t first = 0, end = 0; sound && first < items.count; first = end) {
        while (end < items.count && items.items[end].terrain.set == items.items[first].terrain.set)
            end++;
        sound = tp_dress_with_terrain(&painting.stroke, items.items + first, end - first, err);
    }
    sound = sound && (is_told || tp_dress_builtin(&painting.stroke, TP_EMPTY,
                                                  painting.stroke.layer->area, err));
    free(items.items);
    return painting_end(&painting, sound);
}

/* The rules see the whole map, and then the cells that --where leaves out are put back. */
bool paint_automap(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct paint_args *args = parsed;
    tp_where where = { 0 };
    struct tp_stencil stencil = { 0 };
    const bool sound =
        (!args->where ||
         ((tp_where_parse(map, args->where, &where, err) || tp_while(err, "--where")) &&
          tp_stencil_lay(&stencil, map, &where, err))) &&
        apply_automap(map, args->file, (uint64_t)args->seed, err);
    tp_stencil_lift(&stencil, map);
    tp_where_release(&where);
    return sound;
}
