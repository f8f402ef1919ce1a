/* Paints a scene's passes on one band. */
#include <string.h>

#include "render/blit.h"
#include "render/scene.h"

static bool is_hidden(const struct tp_pass *pass, const struct tp_sprite *sprite,
                      struct tp_point cell)
{
    for (size_t i = 0; i < pass->cap_count; i++) {
        const struct tp_sprite *upper = tp_pass_sprite(pass->caps[i], cell);
        if (upper && tp_sprite_hides(upper, sprite))
            return true;
    }
    return false;
}

static void paint_strip(const struct tp_pass *pass, struct tp_strip strip, bool backward,
                        const struct tp_band *band)
{
    for (int32_t turn = 0; turn < strip.count; turn++) {
        const int32_t i = backward ? strip.count - 1 - turn : turn;
        const struct tp_point cell = { strip.cell.x + i * strip.step.x,
                                       strip.cell.y + i * strip.step.y };
        const struct tp_sprite *sprite = tp_pass_sprite(pass, cell);
        if (sprite && !is_hidden(pass, sprite, cell))
            tp_blit(band, sprite,
                    (struct tp_pixel){ pass->origin.x + strip.anchor.x + i * strip.anchor_step.x,
                                       pass->origin.y + strip.anchor.y + i * strip.anchor_step.y },
                    pass->mode);
    }
}

static void paint_cells(const struct tp_map *map, const struct tp_pass *pass,
                        const struct tp_band *band)
{
    /* The anchors from which some sprite of the pass could touch the band. */
    const struct tp_rect reach = pass->reach;
    const struct tp_pixel corner = { -pass->origin.x - reach.x,
                                     band->top - pass->origin.y - reach.y };
    const struct tp_box anchors = { corner.x - reach.width + 1, corner.y - reach.height + 1,
                                    corner.x + band->width, corner.y + band->height };

    const bool has_order =
        map->grid.orientation == TP_ORTHOGONAL || map->grid.orientation == TP_OBLIQUE;
    const enum tp_render_order order = has_order ? map->render_order : TP_RIGHT_DOWN;
    const bool upward = order == TP_RIGHT_UP || order == TP_LEFT_UP;
    const struct tp_span strips = tp_grid_strips(&map->grid, pass->area, anchors);
    for (int32_t turn = strips.first; turn < strips.end; turn++) {
        const int32_t number = upward ? strips.end - 1 - (turn - strips.first) : turn;
        paint_strip(pass, tp_grid_strip(&map->grid, pass->area, number, anchors),
                    order == TP_LEFT_DOWN || order == TP_LEFT_UP, band);
    }
}

static void paint_figure(const struct tp_figure *figure, enum tp_blend_mode mode,
                         const struct tp_band *band)
{
    if (!tp_warp_only_moves(&figure->warp)) {
        tp_blit_warped(band, figure->sprite, &figure->warp, figure->box, mode);
        return;
    }
    const struct tp_size size = tp_rect_size(figure->sprite->place);
    struct tp_box copies = { figure->box.left, figure->box.top, figure->box.left + 1,
                             figure->box.top + 1 };
    if (figure->repeat_x && size.width > 0) {
        copies.left = -tp_floor_mod(-copies.left, size.width);
        copies.right = band->width;
    }
    if (figure->repeat_y && size.height > 0) {
        copies.top = band->top - tp_floor_mod(band->top - copies.top, size.height);
        copies.bottom = band->top + band->height;
    }
    for (int64_t y = copies.top; y < copies.bottom; y += TP_MAX(size.height, 1))
        for (int64_t x = copies.left; x < copies.right; x += TP_MAX(size.width, 1))
            tp_blit(band, figure->sprite, (struct tp_pixel){ x, y }, mode);
}

void tp_scene_paint(const void *painter, const struct tp_band *band)
{
    const struct tp_scene *scene = painter;
    for (size_t y = 0; !scene->opaque && y < (size_t)band->height; y++)
        memset(band->pixels + y * band->stride, 0, (size_t)band->width * band->format);

    for (size_t i = 0; i < scene->passes.count; i++) {
        const struct tp_pass *pass = &scene->passes.items[i];
        if (!tp_rect_is_empty(pass->reach))
            paint_cells(scene->map, pass, band);
        for (size_t j = 0; j < pass->figures.count; j++) {
            const struct tp_figure *figure = &pass->figures.items[j];
            if (figure->repeat_y ||
                (figure->box.bottom > band->top && figure->box.top < band->top + band->height))
                paint_figure(figure, pass->mode, band);
        }
    }
}
