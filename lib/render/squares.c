#include "render/squares.h"

#include "image/ink.h"
#include "world/raster.h"

enum {
    USUAL_SIDE = 1024,  /* pixels, at most, unless their scale is given */
    MOST_MAGNIFIED = 2, /* times that ground is doubled in size, before it is repeated instead */
    LARGEST_THING = 10, /* the scale, in pixels, to which a tree or the like is enlarged */
};

struct easel {
    struct tp_art *art;
    struct tp_mesh mesh;
    struct tp_image *image;
    int smallest;     /* scale of the squares in view */
    int ground_scale; /* of the squares that one picture of ground just fills */
};

static bool choose_mesh(const struct tp_world *world, const struct tp_world_view *view,
                        struct tp_mesh *mesh, struct tp_error *err)
{
    struct tp_tract tract = view->tract;
    if (tp_tract_is_empty(tract))
        tract = tp_world_bounds(world);
    if (tp_tract_is_empty(tract))
        return tp_fail(err, "the world has no squares, so there is nothing to draw");
    const tp_length span = TP_MAX(tp_tract_span(tract, 0), tp_tract_span(tract, 1));
    int scale = view->has_pixel_scale ? view->pixel_scale : TP_MIN_PIXEL_SCALE;
    while (!view->has_pixel_scale && tp_sides_in(span - 1, scale) >= USUAL_SIDE)
        scale++;
    return tp_mesh_over(mesh, tract, scale, err);
}

static bool note_scale(void *context, const struct tp_square *square, struct tp_rect pixels,
                       struct tp_error *err)
{
    (void)pixels, (void)err;
    ((struct easel *)context)->smallest = square->scale;
    return true;
}

/* Ground is one pattern across the view, so that neighbours of different scales show no seam. It is
 * as large as the smallest squares, to show each of those whole, or else as it was drawn. */
static void choose_ground_scale(struct easel *easel)
{
    const int as_drawn =
        easel->mesh.scale + ilogb(TP_MAX(easel->art->map->grid.tile_size.width, 1));
    easel->ground_scale = (int)tp_clamp(easel->smallest, as_drawn, as_drawn + MOST_MAGNIFIED);
}

/* How far, in pixels, the picture's first one is into a square of this scale. */
static int32_t phase_of(const struct tp_mesh *mesh, int axis, int scale)
{
    const tp_length center = mesh->corner.on[axis] + tp_side(mesh->scale - 1);
    return (int32_t)tp_sides_in((center + tp_side(scale - 1)) & (tp_side(scale) - 1), mesh->scale);
}

/* Which of a tile's `count` rows or columns a pixel shows, if the tile is 2^bits pixels across. */
static size_t texel_at(int32_t pixel, int bits, int32_t count)
{
    const size_t into = (size_t)pixel & (((size_t)1 << bits) - 1);
    return (2 * into + 1) * (size_t)count >> (bits + 1);
}

/* A tile that is not opaque is a thing, which fills its own square and lets the larger ones show.
 */
static bool paint_square(void *context, const struct tp_square *square, struct tp_rect pixels,
                         struct tp_error *err)
{
    const struct easel *easel = context;
    const struct tp_mesh *mesh = &easel->mesh;
    if (tp_unflipped(square->tile) == TP_EMPTY) {
        for (int32_t y = pixels.y; y < pixels.y + pixels.height; y++)
            memset(tp_image_row(easel->image, y) + pixels.x, 0,
                   (size_t)pixels.width * sizeof(struct tp_rgba));
        return true;
    }
    const struct tp_sprite *sprite =
        tp_art_cell(easel->art, square->tile, tp_look_of(NULL, 1), err);
    if (!sprite)
        return tp_blame_square(square, err);
    const int scale = sprite->solidity == TP_OPAQUE
                          ? easel->ground_scale
                          : (int)tp_clamp(square->scale, mesh->scale, mesh->scale + LARGEST_THING);
    const struct tp_point phase = { phase_of(mesh, 0, scale), phase_of(mesh, 1, scale) };
    const struct tp_size size = tp_rect_size(sprite->place);
    const int bits = scale - mesh->scale;
    for (int32_t y = pixels.y; !tp_rect_is_empty(sprite->place) && y < pixels.y + pixels.height;
         y++) {
        const struct tp_rgba *texels =
            sprite->pixels + texel_at(y + phase.y, bits, size.height) * (size_t)size.width;
        struct tp_rgba *row = tp_image_row(easel->image, y);
        for (int32_t x = pixels.x; x < pixels.x + pixels.width; x++)
            row[x] = tp_laid_over(texels[texel_at(x + phase.x, bits, size.width)], row[x]);
    }
    return true;
}

bool tp_draw_squares(struct tp_art *art, struct tp_layer *layer, const struct tp_world_view *view,
                     struct tp_image *image, struct tp_error *err)
{
    struct tp_world world;
    struct easel easel = { .art = art, .image = image };
    bool sound = tp_world_open_layer(&world, art->map, layer, err) &&
                 choose_mesh(&world, view, &easel.mesh, err) &&
                 tp_image_allocate(image, easel.mesh.size, err) &&
                 tp_world_paint(&world, &easel.mesh, note_scale, &easel, err);
    choose_ground_scale(&easel);
    sound = sound && tp_world_paint(&world, &easel.mesh, paint_square, &easel, err);
    tp_world_close(&world);
    return sound;
}
