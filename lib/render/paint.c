/* Paints a scene's passes on one band. */
#include <string.h>

#include "render/blit.h"
#include "render/scene.h"

#define EVERYTHING INT64_MIN /* as the height below which things must stand to be drawn */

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

static bool is_tall(const struct tp_pass *pass, const struct tp_sprite *sprite)
{
    return sprite->place.y + sprite->headroom < -pass->map->grid.tile_size.height;
}

static void paint_strip(const struct tp_pass *pass, struct tp_strip strip, bool backward,
                        int64_t feet, const struct tp_band *band)
{
    for (int32_t turn = 0; turn < strip.count; turn++) {
        const int32_t i = backward ? strip.count - 1 - turn : turn;
        const struct tp_point cell = { strip.cell.x + i * strip.step.x,
                                       strip.cell.y + i * strip.step.y };
        const struct tp_sprite *sprite = tp_pass_sprite(pass, cell);
        if (!sprite)
            continue;
        const struct tp_pixel at = { pass->shift.x + strip.anchor.x + i * strip.anchor_step.x,
                                     pass->shift.y + strip.anchor.y + i * strip.anchor_step.y };
        if (feet == EVERYTHING ? !is_hidden(pass, sprite, cell)
                               : at.y > feet && is_tall(pass, sprite))
            tp_blit(band, sprite, at, pass->mode);
    }
}

/* `window` is the band among the pass's own pixels. */
static void paint_cells(const struct tp_pass *pass, struct tp_box window, int64_t feet,
                        const struct tp_band *band)
{
    /* The anchors from which some sprite of the pass could touch the band. */
    const struct tp_rect reach = pass->reach;
    const struct tp_box anchors = { window.left - reach.x - reach.width + 1,
                                    window.top - reach.y - reach.height + 1, window.right - reach.x,
                                    window.bottom - reach.y };

    const struct tp_grid *grid = &pass->map->grid;
    const bool has_order = grid->orientation == TP_ORTHOGONAL || grid->orientation == TP_OBLIQUE;
    const enum tp_render_order order = has_order ? pass->map->render_order : TP_RIGHT_DOWN;
    const bool upward = order == TP_RIGHT_UP || order == TP_LEFT_UP;
    const struct tp_span strips = tp_grid_strips(grid, pass->seen, anchors);
    for (int32_t turn = strips.first; turn < strips.end; turn++) {
        const int32_t number = upward ? strips.end - 1 - (turn - strips.first) : turn;
        paint_strip(pass, tp_grid_strip(grid, pass->seen, number, anchors),
                    order == TP_LEFT_DOWN || order == TP_LEFT_UP, feet, band);
    }
}

static void paint_prop(const struct tp_pass *pass, const struct tp_prop *prop,
                       const struct tp_band *band)
{
    const struct tp_size size = tp_rect_size(prop->sprite->place);
    const struct tp_box box = tp_box_moved(prop->box, pass->shift);
    if (!tp_warp_only_moves(&prop->warp) || !tp_same_size(size, prop->size)) {
        const struct tp_vector stretch = { (double)prop->size.width / size.width,
                                           (double)prop->size.height / size.height };
        const struct tp_warp own = prop->warp;
        const struct tp_warp warp = { { own.origin.x + (double)pass->shift.x,
                                        own.origin.y + (double)pass->shift.y },
                                      { own.right.x * stretch.x, own.right.y * stretch.x },
                                      { own.down.x * stretch.y, own.down.y * stretch.y } };
        tp_blit_warped(band, prop->sprite, &warp, box, pass->mode);
        return;
    }
    struct tp_box copies = { box.left, box.top, box.left + 1, box.top + 1 };
    if (prop->repeat_x && size.width > 0) {
        copies.left = band->left - tp_floor_mod(band->left - copies.left, size.width);
        copies.right = band->left + band->width;
    }
    if (prop->repeat_y && size.height > 0) {
        copies.top = band->top - tp_floor_mod(band->top - copies.top, size.height);
        copies.bottom = band->top + band->height;
    }
    for (int64_t y = copies.top; y < copies.bottom; y += TP_MAX(size.height, 1))
        for (int64_t x = copies.left; x < copies.right; x += TP_MAX(size.width, 1))
            tp_blit(band, prop->sprite, (struct tp_pixel){ x, y }, pass->mode);
}

static void paint_pass(const struct tp_pass *pass, int64_t feet, const struct tp_band *whole)
{
    const struct tp_band band = tp_band_part(
        whole, tp_box_within(tp_box_moved(pass->limits, pass->shift), tp_band_rect(whole)));
    const struct tp_box window =
        tp_box_at(tp_band_rect(&band), (struct tp_pixel){ -pass->shift.x, -pass->shift.y });
    if (tp_box_is_empty(window))
        return;
    if (!tp_rect_is_empty(pass->reach))
        paint_cells(pass, window, feet, &band);
    for (size_t first = 0; first < pass->props.count; first += TP_PROPS_IN_BUNCH) {
        const size_t end = tp_boxes_meet(pass->bunches[first / TP_PROPS_IN_BUNCH], window)
                               ? TP_MIN(first + TP_PROPS_IN_BUNCH, pass->props.count)
                               : first;
        for (const struct tp_prop *prop = pass->props.items + first; prop < pass->props.items + end;
             prop++)
            if ((prop->repeat_x || prop->repeat_y || tp_boxes_meet(prop->box, window)) &&
                (feet == EVERYTHING || (prop->stands && prop->box.bottom + pass->shift.y > feet)))
                paint_prop(pass, prop, &band);
    }
}

enum { PATCH_SIDE = 64 };

/* What is in front of an actor is drawn again over it. The pixels that the actor does not cover are
 * then put back, so that the rest of the picture is just as it would be without it. */
static void paint_player_patch(const struct tp_scene *scene, const struct tp_sprite *sprite,
                               struct tp_pixel at, const struct tp_band *band)
{
    uint8_t pixels[PATCH_SIDE * PATCH_SIDE * TP_RGBA];
    const struct tp_band before = tp_band_on(pixels, band->format, tp_band_rect(band));
    tp_band_copy(&before, band);
    tp_blit(band, sprite, at, TP_BLEND_NORMAL);
    for (size_t i = 0; i < scene->passes.count; i++)
        paint_pass(&scene->passes.items[i], scene->passes.items[i].is_overhead ? EVERYTHING : at.y,
                   band);
    const size_t size = band->format;
    for (int32_t y = band->top; sprite->runs && y < band->top + band->height; y++) {
        const uint8_t *alpha =
            (sprite->alpha ? sprite->alpha : sprite->color + 3) +
            tp_rect_index(sprite->place, (int32_t)(band->left - at.x), (int32_t)(y - at.y)) * size;
        for (int32_t x = band->left; x < band->left + band->width; x++, alpha += size)
            if (*alpha == 0)
                memcpy(tp_band_at(band, x, y), tp_band_at(&before, x, y), size);
    }
}

static void paint_player(const struct tp_scene *scene, const struct tp_player *player,
                         const struct tp_band *band)
{
    const struct tp_pixel shift = tp_scene_shift(scene, tp_layer_parallax(NULL)),
                          at = { player->anchor.x + shift.x, player->anchor.y + shift.y };
    const struct tp_rect part =
        tp_box_within(tp_box_at(player->sprite->place, at), tp_band_rect(band));
    for (int32_t y = part.y; y < part.y + part.height; y += PATCH_SIDE) {
        for (int32_t x = part.x; x < part.x + part.width; x += PATCH_SIDE) {
            const struct tp_band patch = tp_band_part(
                band, tp_rect_overlap((struct tp_rect){ x, y, PATCH_SIDE, PATCH_SIDE }, part));
            paint_player_patch(scene, player->sprite, at, &patch);
        }
    }
}

/* The next actor from the back, after `last`, which may be NULL. */
static const struct tp_player *next_player(const struct tp_scene *scene,
                                           const struct tp_player *last)
{
    const struct tp_player *next = NULL;
    for (size_t i = 0; i < scene->players.count; i++) {
        const struct tp_player *player = &scene->players.items[i];
        const int64_t feet = player->anchor.y;
        if ((!last || feet > last->anchor.y || (feet == last->anchor.y && player > last)) &&
            (!next || feet < next->anchor.y))
            next = player;
    }
    return next;
}

void tp_scene_paint(const void *painter, const struct tp_band *band)
{
    const struct tp_scene *scene = painter;
    if (!scene->opaque)
        tp_band_clear(band);
    for (size_t i = 0; i < scene->passes.count; i++)
        paint_pass(&scene->passes.items[i], EVERYTHING, band);
    for (const struct tp_player *player = NULL; (player = next_player(scene, player));)
        paint_player(scene, player, band);
}
