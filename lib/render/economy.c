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
            pass->reach = tp_rect_union(pass->reach, pass->sprites[i]->reach);
}

static bool bunch_props(struct tp_pass *pass, struct tp_error *err)
{
    pass->bunches = tp_alloc(pass->props.count / TP_PROPS_IN_BUNCH + 1, sizeof *pass->bunches, err);
    for (size_t i = 0; pass->bunches && i < pass->props.count; i++) {
        const struct tp_prop *prop = &pass->props.items[i];
        struct tp_box *bunch = &pass->bunches[i / TP_PROPS_IN_BUNCH];
        *bunch = tp_box_union(*bunch, prop->repeat_x || prop->repeat_y ? TP_EVERYWHERE : prop->box);
    }
    return pass->bunches != NULL;
}

/* Whether their cells lie on one another, wherever the camera goes. */
static bool are_aligned(const struct tp_scene *scene, const struct tp_pass *a,
                        const struct tp_pass *b)
{
    return a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
           (scene->options.framing.bounds != TP_BOUNDS_CAMERA ||
            (a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y));
}

/* Looking at another layer costs something for every cell, so only likely layers are asked. */
static bool may_hide(const struct tp_pass *pass)
{
    const enum tp_solidity needed =
        pass->map->grid.orientation == TP_ORTHOGONAL ? TP_OPAQUE : TP_MASKED;
    for (size_t i = 0; pass->mode == TP_BLEND_NORMAL && i < pass->index.tiles.count; i++)
        if (pass->sprites[i] && pass->sprites[i]->solidity <= needed)
            return true;
    return false;
}

static void choose_caps(struct tp_scene *scene)
{
    struct tp_pass *passes = scene->passes.items;
    for (size_t upper = 0, first = 0; upper < scene->passes.count; upper++) {
        first = passes[first].map == passes[upper].map ? first : upper;
        if (!may_hide(&passes[upper]))
            continue;
        for (struct tp_pass *lower = passes + first; lower < passes + upper; lower++)
            if (lower->cap_count < TP_MAX_CAPS && are_aligned(scene, lower, &passes[upper]))
                lower->caps[lower->cap_count++] = &passes[upper];
    }
}

static bool fills_cell(const struct tp_pass *pass, const struct tp_sprite *sprite)
{
    const struct tp_size tile = pass->map->grid.tile_size;
    return sprite && sprite->solidity == TP_OPAQUE && pass->mode == TP_BLEND_NORMAL &&
           tp_rect_contains(sprite->place,
                            (struct tp_rect){ 0, -tile.height, tile.width, tile.height });
}

static bool fills_every_cell(const struct tp_pass *pass, struct tp_rect cells)
{
    for (size_t i = 0; i < pass->index.tiles.count; i++)
        if (!fills_cell(pass, pass->sprites[i]))
            return false;
    return has_cells(pass) && tp_rect_contains(pass->seen, cells);
}

static bool is_filled(const struct tp_scene *scene, const struct tp_pass *ground,
                      struct tp_point cell)
{
    for (const struct tp_pass *pass = ground; pass < scene->passes.items + scene->passes.count;
         pass++)
        if (fills_cell(pass, tp_pass_sprite(pass, cell)) && are_aligned(scene, pass, ground))
            return true;
    return false;
}

/* Whether the lowest cells, with those that lie on them, leave no gap in the picture. */
static bool is_opaque(const struct tp_scene *scene)
{
    size_t lowest = 0;
    while (lowest < scene->passes.count && !has_cells(&scene->passes.items[lowest]))
        lowest++;
    if (lowest == scene->passes.count || scene->map_count > 1 ||
        scene->maps[0].map->grid.orientation != TP_ORTHOGONAL)
        return false;
    const struct tp_pass *ground = &scene->passes.items[lowest];
    const struct tp_size tile = ground->map->grid.tile_size;
    const struct tp_box window = tp_pass_window(scene, ground);
    const struct tp_rect cells =
        tp_box_within((struct tp_box){ tp_floor_div(window.left, tile.width),
                                       tp_floor_div(window.top, tile.height),
                                       -tp_floor_div(-window.right, tile.width),
                                       -tp_floor_div(-window.bottom, tile.height) },
                      tp_rect_grown(ground->seen, 1));
    if (tp_rect_is_empty(cells) || !tp_rect_contains(ground->seen, cells))
        return false;
    for (size_t i = lowest; i < scene->passes.count; i++)
        if (are_aligned(scene, &scene->passes.items[i], ground) &&
            fills_every_cell(&scene->passes.items[i], cells))
            return true;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++)
        for (int32_t x = cells.x; x < cells.x + cells.width; x++)
            if (!is_filled(scene, ground, (struct tp_point){ x, y }))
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
        fits = sprite->animation || (sprite->solidity != TP_TRANSLUCENT &&
                                     tp_palette_add(&scene->palette, sprite->pixels, TP_RGBA,
                                                    tp_rect_count(sprite->place)));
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
    for (size_t i = 0; i < scene->passes.count; i++) {
        measure_reach(&scene->passes.items[i]);
        if (!bunch_props(&scene->passes.items[i], err))
            return false;
    }
    choose_caps(scene);
    scene->opaque = scene->opaque || is_opaque(scene);
    scene->format = choose_format(scene);
    for (size_t i = 0; i < scene->art.sprites.count; i++)
        if (!scene->art.sprites.items[i]->animation &&
            !tp_sprite_encode(scene->art.sprites.items[i], scene->format, &scene->palette, err))
            return false;
    return true;
}
