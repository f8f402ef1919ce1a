#include "verbs/diff_picture.h"

#include <stdatomic.h>
#include <string.h>

#include "base/limits.h"
#include "image/png_write.h"
#include "render/render.h"

enum { PANELS = 2, GAP = 8, LINE = 2 }; /* the last two in pixels */

static const struct tp_rgba paper = { 0xf4, 0xf4, 0xf4,
                                      0xff }; /* grey, so that memset can lay it */

/* Vermilion for before and blue for after, which can be told apart without seeing red and green. */
static const struct tp_rgba inks[PANELS] = { { 0xe6, 0x32, 0x00, 0xff },
                                             { 0x00, 0x50, 0xe6, 0xff } };

/* The marks are a second picture of the same map, with nothing on it but an overlay. That way they
 * have the cells' own outlines, on any kind of grid. */
struct panel {
    struct tp_map *stencil;   /* has the map's measures, and borrows its tiles */
    struct tp_layer *overlay; /* has a value in each cell that differs */
    struct tp_scene *scene, *marks;
    struct tp_picture picture, mask; /* the second may have no size */
    int32_t left;
};

struct spread {
    struct panel panels[PANELS];
    atomic_bool *is_short; /* of memory, while painting */
};

/* What the picture has of the rectangle, on a new band. Its pixels are NULL if memory is short. */
static struct tp_band paint_part(const struct tp_picture *picture, struct tp_rect rect)
{
    rect = tp_rect_overlap(rect, tp_rect_of_size(picture->size));
    const struct tp_band band =
        tp_band_on(malloc(tp_rect_count(rect) * TP_RGBA + 1), TP_RGBA, rect);
    if (band.pixels && !tp_rect_is_empty(rect))
        tp_picture_paint(picture, &band);
    return band;
}

/* A flag for each pixel of the rectangle, by rows; NULL if memory is short. */
static bool *find_marks(const struct tp_picture *picture, struct tp_rect rect)
{
    const struct tp_band mask = paint_part(picture, rect);
    bool *marks = mask.pixels ? calloc(tp_rect_count(rect) + 1, sizeof *marks) : NULL;
    for (int32_t y = mask.top; marks && mask.width > 0 && y < mask.top + mask.height; y++) {
        const uint8_t *pixels = tp_band_at(&mask, mask.left, y);
        bool *row = marks + tp_rect_index(rect, mask.left, y);
        for (size_t x = 0; x < (size_t)mask.width; x++)
            row[x] = pixels[x * TP_RGBA + offsetof(struct tp_rgba, alpha)] > 0;
    }
    free(mask.pixels);
    return marks;
}

/* The line lies outside the marked cells, so that it hides nothing that changed, except at the edge
 * of the picture. `mark` is among flags whose rows are `stride` apart. */
static bool is_on_line(const bool *mark, ptrdiff_t stride, struct tp_size size, int32_t x,
                       int32_t y)
{
    if (*mark)
        return x < LINE || y < LINE || x >= size.width - LINE || y >= size.height - LINE;
    return mark[-LINE] || mark[LINE] || mark[-LINE * stride] || mark[LINE * stride];
}

static uint8_t over(uint8_t top, uint8_t under, unsigned alpha)
{
    return (uint8_t)((top * alpha + under * (255 - alpha) + 127) / 255);
}

static struct tp_rgba on_paper(struct tp_rgba color, bool is_faded)
{
    const unsigned alpha = is_faded ? color.alpha / 2U : color.alpha;
    return (struct tp_rgba){ over(color.red, paper.red, alpha),
                             over(color.green, paper.green, alpha),
                             over(color.blue, paper.blue, alpha), 0xff };
}

static bool paint_panel(const struct panel *panel, struct tp_rgba ink, const struct tp_band *band)
{
    const struct tp_rect wanted = { band->left - panel->left, band->top, band->width,
                                    band->height };
    const struct tp_band map = paint_part(&panel->picture, wanted);
    const struct tp_rect around = tp_rect_grown(tp_band_rect(&map), LINE);
    const struct tp_size size = panel->picture.size;
    bool *marks = find_marks(&panel->mask, around);
    const bool sound = map.pixels && marks, has_marks = panel->mask.size.width > 0;
    for (int32_t y = map.top; sound && map.width > 0 && y < map.top + map.height; y++) {
        const uint8_t *from = tp_band_at(&map, map.left, y);
        uint8_t *to = tp_band_at(band, panel->left + map.left, y);
        const bool *mark = marks + tp_rect_index(around, map.left, y);
        for (int32_t x = map.left; x < map.left + map.width;
             x++, mark++, from += TP_RGBA, to += TP_RGB) {
            struct tp_rgba color;
            memcpy(&color, from, sizeof color);
            color = is_on_line(mark, around.width, size, x, y)
                        ? ink
                        : on_paper(color, has_marks && !*mark);
            memcpy(to, &color, TP_RGB);
        }
    }
    tp_free_all(map.pixels, marks);
    return sound;
}

static void paint_spread(const void *painter, const struct tp_band *band)
{
    const struct spread *spread = painter;
    for (int32_t y = band->top; y < band->top + band->height; y++)
        memset(tp_band_at(band, band->left, y), paper.red, (size_t)band->width * TP_RGB);
    for (size_t i = 0; i < PANELS; i++)
        if (!paint_panel(&spread->panels[i], inks[i], band))
            *spread->is_short = true;
}

/* A picture's size depends on its map's bounds, and on every layer's offset. */
static struct tp_layer *make_stencil(struct panel *panel, const struct tp_map *map,
                                     struct tp_rect bounds, struct tp_error *err)
{
    struct tp_map *stencil = panel->stencil = tp_map_new(map->folder, map->loader, err);
    if (!stencil)
        return NULL;
    stencil->grid = map->grid;
    stencil->infinite = map->infinite;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_GROUP)
            continue;
        const bool has_tiles = layer->kind == TP_LAYER_TILES;
        struct tp_layer *copy = tp_map_add_layer(
            stencil, has_tiles ? TP_LAYER_TILES : TP_LAYER_OBJECTS, NULL, NULL, err);
        if (!copy)
            return NULL;
        copy->visible = false;
        copy->offset = tp_layer_total_offset(layer);
        copy->shift = layer->shift;
        copy->area = has_tiles ? layer->area : copy->area;
        copy->tiles = has_tiles ? layer->tiles : NULL;
    }
    struct tp_layer *marks = tp_layer_new(TP_LAYER_DATA, err);
    if (marks && tp_map_allocate_cells(stencil, marks, bounds, err))
        return marks;
    tp_layer_free(marks);
    return NULL;
}

static void mark(struct tp_layer *marks, const tp_rect_list *spots)
{
    tp_layer_clear_values(marks);
    for (size_t i = 0; i < spots->count; i++) {
        const struct tp_rect cells = tp_rect_overlap(spots->items[i], marks->area);
        for (int32_t y = cells.y; y < cells.y + cells.height; y++)
            memset(marks->integers + tp_rect_index(marks->area, cells.x, y), 0,
                   (size_t)cells.width * sizeof *marks->integers);
    }
}

static bool prepare(struct panel *panel, struct tp_map *map, const tp_rect_list *spots,
                    struct tp_error *err)
{
    struct tp_rect bounds;
    if (!tp_map_bounds(map, &bounds, err))
        return false;
    if (tp_rect_is_empty(bounds))
        return true;
    if (!(panel->scene = tp_scene_new(map, &(struct tp_render_options){ 0 }, err)) ||
        !(panel->overlay = make_stencil(panel, map, bounds, err)))
        return false;
    mark(panel->overlay, spots);
    panel->marks =
        tp_scene_new(panel->stencil, &(struct tp_render_options){ .overlay = panel->overlay }, err);
    if (!panel->marks)
        return false;
    panel->picture = tp_scene_picture(panel->scene);
    /* A world is drawn by its squares, not by cells, and so goes unmarked. */
    if (tp_same_size(tp_scene_picture(panel->marks).size, panel->picture.size))
        panel->mask = tp_scene_picture(panel->marks);
    return true;
}

static void release_panel(struct panel *panel)
{
    tp_scene_free(panel->scene);
    tp_scene_free(panel->marks);
    tp_layer_free(panel->overlay);
    for (size_t i = 0; panel->stencil && i < panel->stencil->layers.count; i++)
        panel->stencil->layers.items[i]->tiles = NULL;
    tp_map_free(panel->stencil);
}

bool draw_changes(struct tp_map *before, struct tp_map *after, const struct tp_changes *changes,
                  struct tp_progress progress, struct tp_output *out, struct tp_error *err)
{
    atomic_bool is_short = false;
    struct spread spread = { .is_short = &is_short };
    struct panel *first = &spread.panels[TP_BEFORE], *second = &spread.panels[TP_AFTER];
    bool sound = prepare(first, before, &changes->spots, err) &&
                 prepare(second, after, &changes->spots, err);
    second->left = first->picture.size.width + (first->scene && second->scene ? GAP : 0);
    const struct tp_picture picture = {
        .size = { second->left + second->picture.size.width,
                  TP_MAX(first->picture.size.height, second->picture.size.height) },
        .format = TP_RGB,
        .period = second->picture.period,
        .paint = paint_spread,
        .painter = &spread,
    };
    sound =
        sound &&
        (picture.size.width > 0 ||
         tp_fail(err, "neither map has cells, so there is nothing to draw")) &&
        (picture.size.width <= TP_MAX_PICTURE_SIDE ||
         tp_fail(err, "the picture would be %d wide, past the limit of %d pixels a side",
                 picture.size.width, TP_MAX_PICTURE_SIDE)) &&
        tp_picture_write_png(&picture, (struct tp_png_manner){ .progress = progress }, out, err) &&
        (!is_short || tp_fail_memory(err));
    release_panel(first);
    release_panel(second);
    return sound;
}
