/* A ray is cast for each column when the eye moves. A band then only has to look up texels. */
#include "render/rays.h"

#include "image/ink.h"

enum { MINIMAP_REACH = 12 }; /* cells each way */

static const struct tp_rgba wire_ink = { 0x7c, 0xf0, 0xa0, 0xff },
                            wire_paper = { 0x0a, 0x10, 0x12, 0xff };

bool tp_maze_is_wall(const struct tp_maze *maze, struct tp_point cell)
{
    return tp_rect_holds(maze->area, cell) &&
           maze->walls[tp_rect_index(maze->area, cell.x, cell.y)] != TP_EMPTY;
}

static uint32_t light_at(double depth)
{
    return (uint32_t)(256 * fmax(1 - depth / TP_SEEING_DISTANCE, 0) / (1 + depth * depth / 90));
}

static uint32_t as_texel(struct tp_rgba color)
{
    uint32_t texel;
    memcpy(&texel, &color, sizeof texel);
    return texel;
}

/* Two channels are dimmed at a time. */
static inline uint32_t lit(uint32_t texel, uint32_t light)
{
    return ((texel & 0xff00ff) * light >> 8 & 0xff00ff) |
           ((texel >> 8 & 0xff00ff) * light & 0xff00ff00) |
           as_texel((struct tp_rgba){ .alpha = UINT8_MAX });
}

/* It is one cell long in the direction that the eye faces. */
static struct tp_vector ray_of(const struct tp_maze *maze, double column)
{
    const double aside = (column + 0.5 - maze->options.view.width / 2.0) / maze->focus;
    return (struct tp_vector){ maze->forward.x - aside * maze->forward.y,
                               maze->forward.y + aside * maze->forward.x };
}

static struct tp_column cast(const struct tp_maze *maze, struct tp_vector ray)
{
    const struct tp_vector from = maze->eye.place,
                           stride = { fmin(fabs(1 / ray.x), 1e9), fmin(fabs(1 / ray.y), 1e9) };
    struct tp_point cell = { (int32_t)floor(from.x), (int32_t)floor(from.y) };
    struct tp_vector next = { (ray.x < 0 ? from.x - cell.x : cell.x + 1 - from.x) * stride.x,
                              (ray.y < 0 ? from.y - cell.y : cell.y + 1 - from.y) * stride.y };
    double depth;
    bool crosses_x;
    do {
        crosses_x = next.x < next.y;
        depth = crosses_x ? next.x : next.y;
        if (depth > TP_SEEING_DISTANCE)
            return (struct tp_column){ .depth = INFINITY, .face = SIZE_MAX };
        *(crosses_x ? &next.x : &next.y) += crosses_x ? stride.x : stride.y;
        *(crosses_x ? &cell.x : &cell.y) += (crosses_x ? ray.x : ray.y) < 0 ? -1 : 1;
    } while (!tp_maze_is_wall(maze, cell));

    const size_t index = tp_rect_index(maze->area, cell.x, cell.y);
    const double side = 1 << maze->bits, height = maze->focus / fmax(depth, 0.01),
                 middle = maze->options.view.height / 2.0;
    double along = crosses_x ? from.y + depth * ray.y - cell.y : from.x + depth * ray.x - cell.x;
    along = (crosses_x ? ray.x < 0 : ray.y > 0) ? 1 - along : along;
    return (struct tp_column){
        .depth = (float)depth,
        .top = (int32_t)ceil(middle - height / 2 - 0.5),
        .bottom = (int32_t)ceil(middle + height / 2 - 0.5),
        .texels = maze->texels.items + maze->textures[index] +
                  (size_t)fmax(fmin(along * side, side - 1), 0),
        .start = (float)((0.5 - middle + height / 2) * side / height),
        .step = (float)(side / height),
        .light = light_at(depth) * (crosses_x ? 3 : 4) / 4,
        .face = 2 * index + crosses_x,
    };
}

/* Where one face meets another, the nearer has the edge. */
static void find_rims(struct tp_maze *maze)
{
    const int32_t last = maze->options.view.width - 1;
    for (int32_t x = 0; x <= last; x++) {
        struct tp_column *own = &maze->columns[x];
        const struct tp_column *left = own - (x > 0), *right = own + (x < last);
        const bool is_edge = (left->face != own->face && left->depth > own->depth) ||
                             (right->face != own->face && right->depth >= own->depth);
        own->rim = is_edge ? INT32_MAX
                           : 1 + (right->face == own->face ? abs(right->top - own->top) / 2 : 0);
    }
}

static int by_depth(const void *a, const void *b)
{
    const struct tp_billboard *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    return (first->sprite->number > second->sprite->number) -
           (first->sprite->number < second->sprite->number);
}

void tp_maze_aim(struct tp_maze *maze, struct tp_eye eye)
{
    const struct tp_vector forward = maze->forward = tp_turn_by(eye.heading - 90);
    maze->eye = eye;
    for (int32_t x = 0; x < maze->options.view.width; x++)
        maze->columns[x] = cast(maze, ray_of(maze, x));
    find_rims(maze);
    for (size_t i = 0; i < maze->billboards.count; i++) {
        struct tp_billboard *board = &maze->billboards.items[i];
        const struct tp_vector way = { board->place.x - eye.place.x, board->place.y - eye.place.y };
        board->depth = way.x * forward.x + way.y * forward.y;
        board->across = way.y * forward.x - way.x * forward.y;
    }
    if (maze->billboards.count > 1)
        qsort(maze->billboards.items, maze->billboards.count, sizeof *maze->billboards.items,
              by_depth);
}

typedef uint32_t pixel32 __attribute__((aligned(1), may_alias));

static void paint_wire_row(const struct tp_column *columns, size_t count, int32_t y, pixel32 *row)
{
    for (size_t x = 0; x < count; x++) {
        const struct tp_column *column = &columns[x];
        const int32_t inside = TP_MIN(y - column->top, column->bottom - 1 - y);
        row[x] = inside >= 0 && inside < column->rim
                     ? lit(as_texel(wire_ink), 64 + light_at(column->depth) * 3 / 4)
                     : as_texel(wire_paper);
    }
}

static void paint_row(const struct tp_maze *maze, int32_t left, size_t count, int32_t y,
                      pixel32 *row)
{
    const struct tp_column *columns = maze->columns + left;
    const struct tp_rect area = maze->area;
    const unsigned bits = maze->bits;
    const int32_t last = (1 << bits) - 1;
    const double below = y + 0.5 - maze->options.view.height / 2.0,
                 depth = fmin(maze->focus / 2 / fabs(below), TP_SEEING_DISTANCE);
    const uint32_t light = light_at(depth),
                   blank = below < 0 ? lit(as_texel(maze->sky), 96 + light * 5 / 8) : lit(0, 0);
    /* The place on the floor, from the area's corner, in 2^32ths of a cell. It is the same whatever
     * column a band starts at. */
    const struct tp_vector ray = ray_of(maze, 0);
    const int64_t step_x = (int64_t)(-maze->forward.y * depth / maze->focus * 0x1p32),
                  step_y = (int64_t)(maze->forward.x * depth / maze->focus * 0x1p32);
    int64_t across =
                (int64_t)((maze->eye.place.x - area.x + ray.x * depth) * 0x1p32) + left * step_x,
            down = (int64_t)((maze->eye.place.y - area.y + ray.y * depth) * 0x1p32) + left * step_y;
    for (size_t x = 0; x < count; x++, across += step_x, down += step_y) {
        const struct tp_column *column = &columns[x];
        const uint64_t cell_x = (uint64_t)across >> 32, cell_y = (uint64_t)down >> 32;
        if (y >= column->top && y < column->bottom) {
            const int32_t texel = (int32_t)(column->start + column->step * (float)y);
            row[x] = lit(column->texels[tp_clamp(texel, 0, last) << bits], column->light);
        } else if (below > 0 && cell_x < (uint64_t)area.width && cell_y < (uint64_t)area.height) {
            const uint32_t *texels =
                maze->texels.items + maze->textures[cell_y * (uint64_t)area.width + cell_x];
            row[x] = lit(texels[((uint64_t)(uint32_t)down >> (32 - bits) << bits) +
                                ((uint64_t)(uint32_t)across >> (32 - bits))],
                         light);
        } else {
            row[x] = blank;
        }
    }
}

static void paint_billboard(const struct tp_maze *maze, const struct tp_billboard *board,
                            const struct tp_band *band)
{
    if (board->depth < 0.3 || board->depth > TP_SEEING_DISTANCE)
        return;
    const struct tp_size view = maze->options.view, sprite = tp_rect_size(board->sprite->place);
    const double scale = maze->focus / board->depth,
                 center = view.width / 2.0 + board->across * scale,
                 feet = (view.height + scale) / 2;
    const struct tp_box box = { tp_nearest_pixel(center - board->size.x * scale / 2),
                                tp_nearest_pixel(feet - board->size.y * scale),
                                tp_nearest_pixel(center + board->size.x * scale / 2),
                                tp_nearest_pixel(feet) };
    const struct tp_rect part = tp_box_within(box, tp_band_rect(band));
    const struct tp_vector step = { sprite.width / (double)(box.right - box.left + 1),
                                    sprite.height / (double)(box.bottom - box.top + 1) };
    const uint32_t light = light_at(board->depth);
    for (int32_t y = part.y; y < part.y + part.height && sprite.width > 0 && sprite.height > 0;
         y++) {
        const struct tp_rgba *texels =
            board->sprite->pixels +
            (size_t)(((double)(y - box.top) + 0.5) * step.y) * (size_t)sprite.width;
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const struct tp_rgba texel = texels[(size_t)(((double)(x - box.left) + 0.5) * step.x)];
            if (texel.alpha > UINT8_MAX / 2 && board->depth < maze->columns[x].depth)
                *(pixel32 *)tp_band_at(band, x, y) = lit(as_texel(texel), light);
        }
    }
}

static void paint_minimap(const struct tp_maze *maze, const struct tp_band *band)
{
    const int32_t cell = TP_MAX(maze->options.view.height / 120, 2), count = 2 * MINIMAP_REACH + 1;
    const struct tp_rect frame = { 2 * cell, 2 * cell, count * cell, count * cell };
    const struct tp_vector eye = maze->eye.place,
                           center = { frame.x + frame.width / 2.0, frame.y + frame.height / 2.0 };
    const struct tp_band part = tp_band_part(band, frame);
    tp_ink_rect(band, tp_rect_grown(frame, 1), tp_rgba_of_argb(0xc0101018));
    for (int32_t y = -MINIMAP_REACH - 1; part.height > 0 && y <= MINIMAP_REACH + 1; y++) {
        for (int32_t x = -MINIMAP_REACH - 1; x <= MINIMAP_REACH + 1; x++) {
            const struct tp_point at = { (int32_t)floor(eye.x) + x, (int32_t)floor(eye.y) + y };
            if (tp_maze_is_wall(maze, at))
                tp_ink_rect(&part,
                            (struct tp_rect){ (int32_t)floor(center.x + (at.x - eye.x) * cell),
                                              (int32_t)floor(center.y + (at.y - eye.y) * cell),
                                              cell, cell },
                            tp_rgba_of_argb(0xffb4b8c8));
        }
    }
    const struct tp_rgba gold = tp_rgba_of_argb(0xffffc629);
    tp_ink_line(&part, center, center, cell + 1, gold);
    tp_ink_line(&part, center,
                (struct tp_vector){ center.x + maze->forward.x * cell * 2,
                                    center.y + maze->forward.y * cell * 2 },
                1.5, gold);
}

static void paint_maze(const void *painter, const struct tp_band *band)
{
    const struct tp_maze *maze = painter;
    for (int32_t y = band->top; y < band->top + band->height; y++) {
        pixel32 *row = (pixel32 *)tp_band_at(band, band->left, y);
        if (maze->options.style == TP_WALLS_WIRE)
            paint_wire_row(maze->columns + band->left, (size_t)band->width, y, row);
        else
            paint_row(maze, band->left, (size_t)band->width, y, row);
    }
    for (size_t i = 0; i < maze->billboards.count; i++)
        paint_billboard(maze, &maze->billboards.items[i], band);
    if (maze->options.has_minimap)
        paint_minimap(maze, band);
}

struct tp_picture tp_maze_picture(const struct tp_maze *maze)
{
    return (struct tp_picture){
        .size = maze->options.view, .format = TP_RGBA, .paint = paint_maze, .painter = maze
    };
}
