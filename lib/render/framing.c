/* What part of the scene the picture shows, and where that puts each pass. */
#include "base/limits.h"
#include "render/scene.h"

static struct tp_vector center_of(const struct tp_grid *grid, int32_t x, int32_t y)
{
    return tp_grid_project(grid, tp_grid_center(grid, (struct tp_point){ x, y }));
}

struct tp_vector tp_seen_center(const struct tp_map *map, struct tp_vector cell)
{
    const int32_t x = (int32_t)floor(cell.x), y = (int32_t)floor(cell.y);
    const struct tp_vector own = center_of(&map->grid, x, y),
                           right = center_of(&map->grid, x + 1, y),
                           below = center_of(&map->grid, x, y + 1),
                           offset = tp_map_ground_offset(map), share = { cell.x - x, cell.y - y };
    return (struct tp_vector){
        own.x + offset.x + share.x * (right.x - own.x) + share.y * (below.x - own.x),
        own.y + offset.y + share.x * (right.y - own.y) + share.y * (below.y - own.y),
    };
}

struct tp_point tp_cell_seen_at(const struct tp_map *map, struct tp_vector place)
{
    const struct tp_vector offset = tp_map_ground_offset(map);
    return tp_grid_cell_at(&map->grid,
                           tp_grid_unproject(&map->grid, (struct tp_vector){ place.x - offset.x,
                                                                             place.y - offset.y }));
}

/* A lone map's picture grows to hold every layer's offset, even a hidden layer's. */
static struct tp_box with_margins(const struct tp_map *map, struct tp_box cells)
{
    struct tp_box box = cells;
    for (size_t i = 0; i < map->layers.count && !tp_box_is_empty(cells); i++) {
        const struct tp_vector offset = tp_layer_total_offset(map->layers.items[i]);
        if (map->layers.items[i]->kind != TP_LAYER_GROUP)
            box = tp_box_union(box, (struct tp_box){ cells.left + (int64_t)floor(offset.x),
                                                     cells.top + (int64_t)floor(offset.y),
                                                     cells.right + (int64_t)ceil(offset.x),
                                                     cells.bottom + (int64_t)ceil(offset.y) });
    }
    return box;
}

static struct tp_box view_around(struct tp_size view, struct tp_vector camera)
{
    return tp_box_at(tp_rect_of_size(view),
                     (struct tp_pixel){ tp_nearest_pixel(camera.x - view.width / 2.0),
                                        tp_nearest_pixel(camera.y - view.height / 2.0) });
}

static bool check_box(struct tp_box box, struct tp_error *err)
{
    const long long width = box.right - box.left, height = box.bottom - box.top;
    if (tp_box_is_empty(box))
        return tp_fail(err, "there is nothing to draw");
    return TP_MAX(width, height) <= TP_MAX_PICTURE_SIDE ||
           tp_fail(err, "the picture would be %lldx%lld, past the limit of %d pixels a side", width,
                   height, TP_MAX_PICTURE_SIDE);
}

bool tp_scene_frame(struct tp_scene *scene, struct tp_error *err)
{
    const struct tp_framing *framing = &scene->options.framing;
    const struct tp_map *first = scene->maps[0].map;
    struct tp_rect cells;
    if (framing->bounds == TP_BOUNDS_CONTENT)
        return true;
    if (framing->bounds == TP_BOUNDS_CAMERA) {
        scene->box = view_around(framing->view, framing->low);
    } else if (framing->bounds == TP_BOUNDS_REGION) {
        const struct tp_vector offset = tp_map_ground_offset(first);
        cells = tp_rect_of_size(first->grid.size);
        if (!first->infinite && tp_rect_is_empty(tp_rect_overlap(framing->region, cells)))
            return tp_fail_outside(framing->region, cells, err);
        scene->box = tp_box_moved(
            tp_grid_box(&first->grid, framing->region),
            (struct tp_pixel){ tp_nearest_pixel(offset.x), tp_nearest_pixel(offset.y) });
    }
    for (size_t i = 0; framing->bounds == TP_BOUNDS_MAP && i < scene->map_count; i++) {
        const struct tp_map *map = scene->maps[i].map;
        if (!tp_map_bounds(map, &cells, err))
            return false;
        const struct tp_box box =
            tp_box_moved(tp_grid_box(&map->grid, cells), scene->maps[i].place);
        scene->box = tp_box_union(scene->box, scene->map_count == 1 ? with_margins(map, box) : box);
    }
    return check_box(scene->box, err);
}

void tp_pass_visit(const struct tp_pass *pass, tp_sprite_visitor *visit, void *context)
{
    const struct tp_rect seen = pass->seen;
    for (struct tp_point cell = { seen.x, seen.y }; cell.y < seen.y + seen.height; cell.y++) {
        for (cell.x = seen.x; cell.x < seen.x + seen.width; cell.x++) {
            const struct tp_sprite *sprite = tp_pass_sprite(pass, cell);
            if (sprite)
                visit(context, sprite,
                      tp_box_at(sprite->reach, tp_grid_anchor(&pass->map->grid, cell)));
        }
    }
    for (size_t i = 0; i < pass->props.count; i++)
        visit(context, pass->props.items[i].sprite, pass->props.items[i].box);
}

static void take_in(void *context, const struct tp_sprite *sprite, struct tp_box box)
{
    (void)sprite;
    *(struct tp_box *)context = tp_box_union(*(struct tp_box *)context, box);
}

/* An image that repeats has no bounds, so it only fills those of the rest. */
bool tp_scene_fit_content(struct tp_scene *scene, struct tp_error *err)
{
    if (scene->options.framing.bounds != TP_BOUNDS_CONTENT)
        return true;
    for (size_t i = 0; i < scene->passes.count; i++) {
        const struct tp_pass *pass = &scene->passes.items[i];
        struct tp_box box = { 0 };
        if (pass->props.count == 0 || !(pass->props.items->repeat_x && pass->props.items->repeat_y))
            tp_pass_visit(pass, take_in, &box);
        scene->box = tp_box_union(scene->box, tp_box_moved(box, pass->origin));
    }
    for (size_t i = 0; i < scene->players.count; i++)
        scene->box = tp_box_union(scene->box, tp_box_at(scene->players.items[i].sprite->reach,
                                                        scene->players.items[i].anchor));
    return check_box(scene->box, err);
}

struct tp_vector tp_layer_parallax(const struct tp_layer *layer)
{
    struct tp_vector parallax = { 1, 1 };
    for (; layer; layer = layer->parent)
        parallax =
            (struct tp_vector){ parallax.x * layer->parallax.x, parallax.y * layer->parallax.y };
    return parallax;
}

/* As in Tiled's editor, every layer is in its own place when the view's centre is on the map's
 * parallax origin. */
static struct tp_pixel shift_for(const struct tp_scene *scene, struct tp_vector parallax,
                                 struct tp_vector camera)
{
    const struct tp_framing *framing = &scene->options.framing;
    if (framing->bounds != TP_BOUNDS_CAMERA)
        return (struct tp_pixel){ -scene->box.left, -scene->box.top };
    /* The view stands on whole pixels, and layers go by that, or they would tremble in a pan. */
    const struct tp_box view = view_around(framing->view, camera);
    const struct tp_vector origin = scene->maps[0].map->parallax_origin;
    return (struct tp_pixel){
        tp_nearest_pixel((1 - parallax.x) * ((double)(view.left + view.right) / 2 - origin.x)) -
            view.left,
        tp_nearest_pixel((1 - parallax.y) * ((double)(view.top + view.bottom) / 2 - origin.y)) -
            view.top,
    };
}

struct tp_pixel tp_scene_shift(const struct tp_scene *scene, struct tp_vector parallax)
{
    return shift_for(scene, parallax, scene->camera);
}

void tp_scene_aim(struct tp_scene *scene, struct tp_vector camera)
{
    scene->camera = camera;
    for (size_t i = 0; i < scene->passes.count; i++) {
        struct tp_pass *pass = &scene->passes.items[i];
        const struct tp_pixel shift = tp_scene_shift(scene, pass->parallax);
        pass->shift = (struct tp_pixel){ pass->origin.x + shift.x, pass->origin.y + shift.y };
    }
}

struct tp_box tp_pass_window(const struct tp_scene *scene, const struct tp_pass *pass)
{
    const struct tp_vector ends[] = { scene->options.framing.low, scene->options.framing.high };
    struct tp_box window = { 0 };
    for (size_t i = 0; i < TP_COUNT(ends); i++) {
        const struct tp_pixel shift = shift_for(scene, pass->parallax, ends[i]);
        window = tp_box_union(window, tp_box_at(tp_rect_of_size(tp_scene_size(scene)),
                                                (struct tp_pixel){ -shift.x - pass->origin.x,
                                                                   -shift.y - pass->origin.y }));
    }
    return window;
}

struct tp_rect tp_pass_cells_in_view(const struct tp_scene *scene, const struct tp_pass *pass,
                                     struct tp_rect cells, int64_t overhang)
{
    if (scene->options.framing.bounds < TP_BOUNDS_REGION)
        return cells;
    const struct tp_grid *grid = &pass->map->grid;
    const struct tp_box window = tp_pass_window(scene, pass);
    struct tp_box found = { 0 };
    for (int corner = 0; corner < 4; corner++) {
        const struct tp_vector place = tp_grid_unproject(
            grid, (struct tp_vector){
                      (double)(corner % 2 ? window.right + overhang : window.left - overhang),
                      (double)(corner / 2 ? window.bottom + overhang : window.top - overhang) });
        if (!isfinite(place.x + place.y)) /* a skew may flatten the map into a line */
            return cells;
        const struct tp_point cell = tp_grid_lattice_cell(grid, place);
        found = tp_box_union(
            found, tp_box_at(tp_rect_grown(tp_rect_of_point(cell), 2), (struct tp_pixel){ 0 }));
    }
    return tp_box_within(found, cells);
}
