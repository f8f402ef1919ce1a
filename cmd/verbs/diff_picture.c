#include "verbs/diff_picture.h"

#include <stdatomic.h>
#include <string.h>

#include "base/limits.h"
#include "render/render.h"

enum { PANELS = 2, GAP = 8, LINE = 2 }; /* the last two in pixels */

static const struct tp_rgba paper = { 0xf4, 0xf4, 0xf4, 0xff };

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

struct sheet { /* some rows of a picture */
    const struct tp_picture *picture;
    struct tp_band band;
};

static bool paint_sheet(struct sheet *sheet, const struct tp_picture *picture, int32_t top,
                        int32_t bottom)
{
    top = TP_MAX(top, 0);
    const int32_t height = TP_MAX(TP_MIN(bottom, picture->size.height) - top, 0);
    const size_t stride = (size_t)picture->size.width * picture->format;
    *sheet = (struct sheet){ picture,
                             { .format = picture->format,
                               .width = picture->size.width,
                               .top = top,
                               .height = height,
                               .pixels = malloc(stride * (size_t)height + 1),
                               .stride = stride } };
    if (sheet->band.pixels && height > 0)
        picture->paint(picture->painter, &sheet->band);
    return sheet->band.pixels != NULL;
}

/* Transparent beyond the sheet. */
static struct tp_rgba pixel_of(const struct sheet *sheet, int32_t x, int32_t y)
{
    const struct tp_band *band = &sheet->band;
    if (!tp_rect_holds((struct tp_rect){ 0, band->top, band->width, band->height },
                       (struct tp_point){ x, y }))
        return (struct tp_rgba){ 0 };
    const uint8_t *at =
        band->pixels + (size_t)(y - band->top) * band->stride + (size_t)x * band->format;
    if (band->format == TP_INDEXED)
        return tp_rgba_of_argb(sheet->picture->palette->colors[*at]);
    return (struct tp_rgba){ at[0], at[1], at[2], band->format == TP_RGBA ? at[3] : 0xff };
}

static bool is_marked(const struct sheet *mask, int32_t x, int32_t y)
{
    return pixel_of(mask, x, y).alpha > 0;
}

static uint8_t over(uint8_t top, uint8_t under, unsigned alpha)
{
    return (uint8_t)((top * alpha + under * (255 - alpha) + 127) / 255);
}

/* The line lies outside the marked cells, so that it hides nothing that changed, but for at the
 * edge of the picture. */
static struct tp_rgba compose(const struct sheet *map, const struct sheet *mask, struct tp_rgba ink,
                              int32_t x, int32_t y)
{
    const struct tp_size size = mask->picture->size;
    const bool is_in = is_marked(mask, x, y);
    if (is_in ? x < LINE || y < LINE || x >= size.width - LINE || y >= size.height - LINE
              : is_marked(mask, x - LINE, y) || is_marked(mask, x + LINE, y) ||
                    is_marked(mask, x, y - LINE) || is_marked(mask, x, y + LINE))
        return ink;
    const struct tp_rgba own = pixel_of(map, x, y);
    const unsigned alpha = is_in || size.width == 0 ? own.alpha : own.alpha / 2U;
    return (struct tp_rgba){ over(own.red, paper.red, alpha), over(own.green, paper.green, alpha),
                             over(own.blue, paper.blue, alpha), 0xff };
}

static void fill(const struct tp_band *band, int32_t x, int32_t y, struct tp_rgba color)
{
    memcpy(band->pixels + (size_t)(y - band->top) * band->stride + (size_t)x * TP_RGB, &color,
           TP_RGB);
}

static void paint_spread(const void *painter, const struct tp_band *band)
{
    const struct spread *spread = painter;
    const int32_t top = band->top, bottom = top + band->height, left = 0,
                  right = left + band->width;
    for (int32_t y = top; y < bottom; y++)
        for (int32_t x = left; x < right; x++)
            fill(band, x - left, y, paper);
    for (size_t i = 0; i < PANELS; i++) {
        const struct panel *panel = &spread->panels[i];
        const int32_t end = TP_MIN(right, panel->left + panel->picture.size.width);
        struct sheet map = { 0 }, mask = { 0 };
        const bool sound = paint_sheet(&map, &panel->picture, top, bottom) &&
                           paint_sheet(&mask, &panel->mask, top - LINE, bottom + LINE);
        if (!sound)
            *spread->is_short = true;
        for (int32_t y = top; sound && y < top + map.band.height; y++)
            for (int32_t x = TP_MAX(left, panel->left); x < end; x++)
                fill(band, x - left, y, compose(&map, &mask, inks[i], x - panel->left, y));
        tp_free_all(map.band.pixels, mask.band.pixels);
    }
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
    sound = sound &&
            (picture.size.width > 0 ||
             tp_fail(err, "neither map has cells, so there is nothing to draw")) &&
            (picture.size.width <= TP_MAX_PICTURE_SIDE ||
             tp_fail(err, "the picture would be %d wide, past the limit of %d pixels a side",
                     picture.size.width, TP_MAX_PICTURE_SIDE)) &&
            tp_picture_write_png(&picture, progress, out, err) &&
            (!is_short || tp_fail_memory(err));
    release_panel(first);
    release_panel(second);
    return sound;
}
