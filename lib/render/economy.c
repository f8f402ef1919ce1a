/* Finds the work that painting can leave out: hidden tiles, clearing, alpha, and whole bytes. */
#include "render/scene.h"

static bool has_cells(const struct tp_pass *pass)
{
    return !tp_rect_is_empty(pass->reach);
}

static void measure_reach(struct tp_pass *pass)
{
    for (size_t i = 0; i < pass->index.tiles.count; i++)
        if (pass->sprites[i])
            pass->reach = tp_rect_union(pass->reach, pass->sprites[i]->place);
}

/* Looking at another layer costs something for every cell, so only likely layers are asked. */
static bool may_hide(const struct tp_scene *scene, const struct tp_pass *pass)
{
    const enum tp_solidity needed =
        scene->map->grid.orientation == TP_ORTHOGONAL ? TP_OPAQUE : TP_MASKED;
    for (size_t i = 0; pass->mode == TP_BLEND_NORMAL && i < pass->index.tiles.count; i++)
        if (pass->sprites[i] && pass->sprites[i]->solidity <= needed)
            return true;
    return false;
}

static void choose_caps(struct tp_scene *scene)
{
    struct tp_pass *passes = scene->passes.items;
    for (size_t upper = 0; upper < scene->passes.count; upper++) {
        if (!may_hide(scene, &passes[upper]))
            continue;
        for (struct tp_pass *lower = passes; lower < passes + upper; lower++)
            if (lower->cap_count < TP_MAX_CAPS && lower->origin.x == passes[upper].origin.x &&
                lower->origin.y == passes[upper].origin.y)
                lower->caps[lower->cap_count++] = &passes[upper];
    }
}

static bool fills_cell(const struct tp_scene *scene, const struct tp_pass *pass,
                       const struct tp_sprite *sprite)
{
    const struct tp_size tile = scene->map->grid.tile_size;
    return sprite && sprite->solidity == TP_OPAQUE && pass->mode == TP_BLEND_NORMAL &&
           pass->origin.x == -scene->box.left && pass->origin.y == -scene->box.top &&
           tp_rect_contains(sprite->place,
                            (struct tp_rect){ 0, -tile.height, tile.width, tile.height });
}

static bool fills_every_cell(const struct tp_scene *scene, const struct tp_pass *pass)
{
    for (size_t i = 0; i < pass->index.tiles.count; i++)
        if (!fills_cell(scene, pass, pass->sprites[i]))
            return false;
    return tp_rect_contains(pass->area, scene->bounds);
}

static bool is_filled(const struct tp_scene *scene, struct tp_point cell)
{
    for (size_t i = 0; i < scene->passes.count; i++)
        if (fills_cell(scene, &scene->passes.items[i],
                       tp_pass_sprite(&scene->passes.items[i], cell)))
            return true;
    return false;
}

static bool is_opaque(const struct tp_scene *scene)
{
    const struct tp_rect bounds = scene->bounds;
    const struct tp_box cells = tp_grid_box(&scene->map->grid, bounds);
    if (scene->map->grid.orientation != TP_ORTHOGONAL || cells.left != scene->box.left ||
        cells.top != scene->box.top || cells.right != scene->box.right ||
        cells.bottom != scene->box.bottom)
        return false;
    for (size_t i = 0; i < scene->passes.count; i++)
        if (has_cells(&scene->passes.items[i]) && fills_every_cell(scene, &scene->passes.items[i]))
            return true;
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++)
            if (!is_filled(scene, (struct tp_point){ x, y }))
                return false;
    return true;
}

/* Transparency sorts first, so a band that is cleared to zeros is transparent in every format. */
static bool gather_palette(struct tp_scene *scene)
{
    const struct tp_rgba nothing = { 0 };
    bool fits = scene->opaque || tp_palette_add(&scene->palette, &nothing, TP_RGBA, 1);
    for (size_t i = 0; fits && i < scene->art.sprites.count; i++) {
        const struct tp_sprite *sprite = scene->art.sprites.items[i];
        fits =
            sprite->solidity != TP_TRANSLUCENT &&
            tp_palette_add(&scene->palette, sprite->pixels, TP_RGBA, tp_rect_count(sprite->place));
    }
    tp_palette_sort(&scene->palette);
    return fits;
}

static enum tp_pixel_format choose_format(struct tp_scene *scene)
{
    for (size_t i = 0; i < scene->passes.count; i++)
        if (scene->passes.items[i].mode != TP_BLEND_NORMAL)
            return TP_RGBA;
    if (gather_palette(scene))
        return TP_INDEXED;
    return scene->opaque ? TP_RGB : TP_RGBA;
}

bool tp_scene_economise(struct tp_scene *scene, struct tp_error *err)
{
    for (size_t i = 0; i < scene->passes.count; i++)
        measure_reach(&scene->passes.items[i]);
    choose_caps(scene);
    scene->opaque = is_opaque(scene);
    scene->format = choose_format(scene);
    for (size_t i = 0; i < scene->art.sprites.count; i++)
        if (!tp_sprite_encode(scene->art.sprites.items[i], scene->format, &scene->palette, err))
            return false;
    return true;
}
