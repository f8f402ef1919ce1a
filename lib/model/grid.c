#include "model/grid.h"

#include <math.h>

#include "base/limits.h"

const char *const tp_orientation_names[] = { "orthogonal", "isometric", "staggered",
                                             "hexagonal",  "oblique",   NULL };
const char *const tp_direction_names[] = {
    "n", "ne", "e", "se", "s", "sw", "w", "nw", "none", NULL
};
const char *const tp_axis_names[] = { "x", "y", NULL };
const char *const tp_parity_names[] = { "odd", "even", NULL };

/* The measures of a staggered or hexagonal cell, in pixels. */
struct stagger {
    int64_t width, height;
    int64_t slope_width, slope_height; /* of a slanted side, along the staggered axis */
    int64_t column, row;               /* the advance to a slanted neighbour */
};

static struct stagger measure(const struct tp_grid *grid)
{
    const bool by_columns = grid->stagger_axis == TP_AXIS_X;
    const int64_t side = grid->orientation == TP_HEXAGONAL ? grid->hex_side : 0;
    const int64_t side_x = by_columns ? side : 0, side_y = by_columns ? 0 : side;
    struct stagger cell = { .width = TP_MAX(grid->tile_size.width & ~1, 2),
                            .height = TP_MAX(grid->tile_size.height & ~1, 2) };
    cell.slope_width = (cell.width - side_x) / 2;
    cell.slope_height = (cell.height - side_y) / 2;
    cell.column = cell.slope_width + side_x;
    cell.row = cell.slope_height + side_y;
    return cell;
}

/* Whether this row, or this column, is one of those that are shifted. */
static bool is_shifted(const struct tp_grid *grid, int32_t index)
{
    return ((uint32_t)index & 1) == (grid->stagger_index == TP_ODD);
}

static struct tp_point skew_of(const struct tp_grid *grid)
{
    return grid->orientation == TP_OBLIQUE ? grid->skew : (struct tp_point){ 0 };
}

/* Where the top corner of an isometric map is. */
static int64_t isometric_origin(const struct tp_grid *grid)
{
    return (int64_t)grid->size.height * grid->tile_size.width / 2;
}

struct tp_pixel tp_grid_anchor(const struct tp_grid *grid, struct tp_point cell)
{
    const int64_t x = cell.x, y = cell.y;
    const int64_t width = grid->tile_size.width, height = grid->tile_size.height;
    if (grid->orientation == TP_ISOMETRIC)
        return (struct tp_pixel){
            tp_floor_div((x - y) * width, 2) + isometric_origin(grid) - width / 2,
            tp_floor_div((x + y) * height, 2) + height + height % 2,
        };
    if (!tp_grid_is_staggered(grid))
        return (struct tp_pixel){ x * width + (y + 1) * skew_of(grid).x,
                                  (y + 1) * height + x * skew_of(grid).y };

    const struct stagger shape = measure(grid);
    if (grid->stagger_axis == TP_AXIS_X)
        return (struct tp_pixel){ x * shape.column,
                                  (y + 1) * shape.height + is_shifted(grid, cell.x) * shape.row };
    return (struct tp_pixel){ x * shape.width + is_shifted(grid, cell.y) * shape.column,
                              y * shape.row + shape.height };
}

static struct tp_box box_at(int64_t left, int64_t top, int64_t width, int64_t height)
{
    return (struct tp_box){ left, top, left + width, top + height };
}

static struct tp_box staggered_box(const struct tp_grid *grid, struct tp_rect cells)
{
    const struct stagger shape = measure(grid);
    const struct tp_pixel first = tp_grid_anchor(grid, (struct tp_point){ cells.x, cells.y });
    if (grid->stagger_axis == TP_AXIS_X) {
        const int64_t ragged = cells.width > 1 ? shape.row : 0;
        return box_at(first.x, first.y - shape.height - is_shifted(grid, cells.x) * ragged,
                      cells.width * shape.column + shape.slope_width,
                      cells.height * shape.height + ragged);
    }
    const int64_t ragged = cells.height > 1 ? shape.column : 0;
    return box_at(first.x - is_shifted(grid, cells.y) * ragged, first.y - shape.height,
                  cells.width * shape.width + ragged,
                  cells.height * shape.row + shape.slope_height);
}

struct tp_box tp_grid_box(const struct tp_grid *grid, struct tp_rect cells)
{
    if (tp_grid_is_staggered(grid))
        return staggered_box(grid, cells);

    const int64_t x = cells.x, y = cells.y, columns = cells.width, rows = cells.height;
    const int64_t width = grid->tile_size.width, height = grid->tile_size.height;
    if (grid->orientation == TP_ISOMETRIC)
        return box_at((x - y - rows + grid->size.height) * width / 2, (x + y) * height / 2,
                      (columns + rows) * width / 2, (columns + rows) * height / 2);

    const struct tp_point skew = skew_of(grid);
    const int64_t lean = rows * skew.x, rise = columns * skew.y;
    return box_at(x * width + y * skew.x + TP_MIN(lean, 0),
                  y * height + x * skew.y + TP_MIN(rise, 0), columns * width + TP_MAX(lean, -lean),
                  rows * height + TP_MAX(rise, -rise));
}

struct tp_footprint tp_grid_footprint(const struct tp_grid *grid)
{
    struct tp_footprint footprint = { .size = grid->tile_size };
    if (grid->orientation == TP_ISOMETRIC) {
        footprint.cut =
            (struct tp_vector){ footprint.size.width / 2.0, footprint.size.height / 2.0 };
    } else if (tp_grid_is_staggered(grid)) {
        const struct stagger shape = measure(grid);
        footprint.size = (struct tp_size){ (int32_t)shape.width, (int32_t)shape.height };
        footprint.cut = (struct tp_vector){ (double)shape.slope_width, (double)shape.slope_height };
    }
    return footprint;
}

/* A row of a grid that is staggered by columns is two strips: its high cells, then its low. */
static bool splits_rows(const struct tp_grid *grid)
{
    return tp_grid_is_staggered(grid) && grid->stagger_axis == TP_AXIS_X;
}

static struct tp_strip whole_strip(const struct tp_grid *grid, struct tp_rect cells, int32_t number)
{
    struct tp_strip strip = { .cell = { cells.x, cells.y + number },
                              .step = { 1, 0 },
                              .count = cells.width };
    if (grid->orientation == TP_ISOMETRIC) {
        const int32_t row = TP_MIN(number, cells.height - 1);
        strip.cell = (struct tp_point){ cells.x + number - row, cells.y + row };
        strip.step.y = -1;
        strip.count = TP_MIN(row + 1, cells.width - (number - row));
    } else if (splits_rows(grid)) {
        const int32_t skipped = is_shifted(grid, cells.x) != number % 2;
        strip.cell = (struct tp_point){ cells.x + skipped, cells.y + number / 2 };
        strip.step.x = 2;
        strip.count = (cells.width - skipped + 1) / 2;
    }
    strip.anchor = tp_grid_anchor(grid, strip.cell);
    const struct tp_pixel next = tp_grid_anchor(
        grid, (struct tp_point){ strip.cell.x + strip.step.x, strip.cell.y + strip.step.y });
    strip.anchor_step = (struct tp_pixel){ next.x - strip.anchor.x, next.y - strip.anchor.y };
    return strip;
}

/* The first strip whose first anchor is at this height or below. */
static int32_t first_strip_from(const struct tp_grid *grid, struct tp_rect cells, int64_t y)
{
    int32_t low = 0, high = cells.height;
    if (grid->orientation == TP_ISOMETRIC)
        high += cells.width - 1;
    else if (splits_rows(grid))
        high *= 2;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (whole_strip(grid, cells, middle).anchor.y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct tp_span tp_grid_strips(const struct tp_grid *grid, struct tp_rect cells, struct tp_box box)
{
    if (tp_rect_is_empty(cells))
        return (struct tp_span){ 0 };
    const int64_t rise = (int64_t)cells.width * skew_of(grid).y;
    return (struct tp_span){ first_strip_from(grid, cells, box.top - TP_MAX(rise, 0)),
                             first_strip_from(grid, cells, box.bottom - TP_MIN(rise, 0)) };
}

/* Narrows the span to those i for which low <= start + i * step < high. */
static void clip(struct tp_span *span, int64_t start, int64_t step, int64_t low, int64_t high)
{
    if (step < 0) {
        clip(span, -start, -step, 1 - high, 1 - low);
    } else if (step > 0) {
        span->first = (int32_t)tp_clamp(-tp_floor_div(start - low, step), span->first, span->end);
        span->end = (int32_t)tp_clamp(-tp_floor_div(start - high, step), span->first, span->end);
    } else if (start < low || start >= high) {
        span->end = span->first;
    }
}

struct tp_strip tp_grid_strip(const struct tp_grid *grid, struct tp_rect cells, int32_t number,
                              struct tp_box box)
{
    struct tp_strip strip = whole_strip(grid, cells, number);
    struct tp_span inside = { 0, strip.count };
    clip(&inside, strip.anchor.x, strip.anchor_step.x, box.left, box.right);
    clip(&inside, strip.anchor.y, strip.anchor_step.y, box.top, box.bottom);
    strip.count = inside.end - inside.first;
    strip.cell.x += inside.first * strip.step.x;
    strip.cell.y += inside.first * strip.step.y;
    strip.anchor.x += inside.first * strip.anchor_step.x;
    strip.anchor.y += inside.first * strip.anchor_step.y;
    return strip;
}

unsigned tp_grid_sides(const struct tp_grid *grid)
{
    const unsigned slanted = 1U << TP_NE | 1U << TP_SE | 1U << TP_SW | 1U << TP_NW;
    const unsigned upright = 1U << TP_N | 1U << TP_S, level = 1U << TP_E | 1U << TP_W;
    if (grid->orientation == TP_HEXAGONAL)
        return slanted | (grid->stagger_axis == TP_AXIS_X ? upright : level);
    return grid->orientation == TP_STAGGERED ? slanted : upright | level;
}

struct tp_point tp_grid_neighbour(const struct tp_grid *grid, struct tp_point cell,
                                  enum tp_direction direction)
{
    static const struct tp_point steps[TP_DIRECTIONS] = {
        { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 },
    };
    struct tp_point step = steps[direction];
    if (tp_grid_is_staggered(grid)) {
        const bool by_columns = grid->stagger_axis == TP_AXIS_X;
        int32_t *across = by_columns ? &step.x : &step.y, *along = by_columns ? &step.y : &step.x;
        if (*along == 0)
            *across *= 2;
        else if (*across != 0)
            *along = is_shifted(grid, by_columns ? cell.x : cell.y) - (*along < 0);
    }
    return (struct tp_point){ cell.x + step.x, cell.y + step.y };
}

struct tp_lattice tp_grid_lattice(const struct tp_grid *grid)
{
    const struct tp_size tile = grid->tile_size;
    if (grid->orientation == TP_ISOMETRIC)
        return (struct tp_lattice){ .pitch = { tile.height, tile.height } };
    if (!tp_grid_is_staggered(grid))
        return (struct tp_lattice){ .pitch = { tile.width, tile.height } };

    /* Each box lies halfway between where its cell would be if shifted and if not. */
    const struct stagger shape = measure(grid);
    const double width = (double)shape.width, height = (double)shape.height;
    const double column = (double)shape.column, row = (double)shape.row;
    if (grid->stagger_axis == TP_AXIS_X)
        return (struct tp_lattice){ { (width - column) / 2, row / 2 }, { column, height } };
    return (struct tp_lattice){ { column / 2, (height - row) / 2 }, { width, row } };
}

struct tp_vector tp_grid_center(const struct tp_grid *grid, struct tp_point cell)
{
    if (tp_grid_is_staggered(grid)) {
        const struct stagger shape = measure(grid);
        const struct tp_pixel anchor = tp_grid_anchor(grid, cell);
        return (struct tp_vector){ (double)anchor.x + (double)shape.width / 2,
                                   (double)anchor.y - (double)shape.height / 2 };
    }
    const struct tp_vector pitch = tp_grid_lattice(grid).pitch;
    return (struct tp_vector){ (cell.x + 0.5) * pitch.x, (cell.y + 0.5) * pitch.y };
}

static int32_t lattice_index(double place, double origin, double pitch)
{
    return (int32_t)fmax(-TP_MAX_COORDINATE,
                         fmin(floor((place - origin) / pitch), TP_MAX_COORDINATE));
}

struct tp_point tp_grid_lattice_cell(const struct tp_grid *grid, struct tp_vector place)
{
    const struct tp_lattice lattice = tp_grid_lattice(grid);
    return (struct tp_point){ lattice_index(place.x, lattice.origin.x, lattice.pitch.x),
                              lattice_index(place.y, lattice.origin.y, lattice.pitch.y) };
}

struct tp_point tp_grid_cell_at(const struct tp_grid *grid, struct tp_vector place)
{
    const struct tp_point near = tp_grid_lattice_cell(grid, place);
    if (!tp_grid_is_staggered(grid))
        return near;

    /* Outlines do not overlap, so the cell is the one that the place lies deepest within. */
    const struct tp_footprint footprint = tp_grid_footprint(grid);
    struct tp_point best = near;
    double deepest = -INFINITY;
    for (int32_t i = 0; i < 9; i++) {
        const struct tp_point cell = { near.x + i % 3 - 1, near.y + i / 3 - 1 };
        const struct tp_vector center = tp_grid_center(grid, cell);
        const double depth = tp_footprint_depth(
            footprint, (struct tp_vector){ place.x - center.x, place.y - center.y });
        if (depth >= deepest) {
            deepest = depth;
            best = cell;
        }
    }
    return best;
}

struct tp_vector tp_grid_project(const struct tp_grid *grid, struct tp_vector place)
{
    const double width = grid->tile_size.width, height = grid->tile_size.height;
    if (grid->orientation == TP_ISOMETRIC)
        return (struct tp_vector){
            (place.x - place.y) * width / (2 * height) + (double)isometric_origin(grid),
            (place.x + place.y) / 2,
        };
    return (struct tp_vector){ place.x + place.y * skew_of(grid).x / height,
                               place.y + place.x * skew_of(grid).y / width };
}

struct tp_vector tp_grid_unproject(const struct tp_grid *grid, struct tp_vector pixel)
{
    const double width = grid->tile_size.width, height = grid->tile_size.height;
    if (grid->orientation == TP_ISOMETRIC) {
        const double across = (pixel.x - (double)isometric_origin(grid)) * height / width;
        return (struct tp_vector){ pixel.y + across, pixel.y - across };
    }
    const double lean = skew_of(grid).x / height, rise = skew_of(grid).y / width;
    return (struct tp_vector){ (pixel.x - lean * pixel.y) / (1 - lean * rise),
                               (pixel.y - rise * pixel.x) / (1 - lean * rise) };
}

struct tp_vector tp_grid_moved(const struct tp_grid *grid, struct tp_vector place,
                               struct tp_vector pixels)
{
    if (pixels.x == 0 && pixels.y == 0)
        return place;
    const struct tp_vector seen = tp_grid_project(grid, place);
    return tp_grid_unproject(grid, (struct tp_vector){ seen.x + pixels.x, seen.y + pixels.y });
}

struct tp_rect tp_grid_box_in(const struct tp_grid *grid, struct tp_rect cells,
                              struct tp_point (*convert)(const struct tp_grid *, struct tp_point))
{
    if (!tp_grid_is_staggered(grid) || tp_rect_is_empty(cells))
        return cells;
    struct tp_rect box = { 0 };
    for (int32_t corner = 0; corner < 4; corner++) {
        const struct tp_point cell = { cells.x + corner % 2 * (cells.width - 1),
                                       cells.y + corner / 2 * (cells.height - 1) };
        box = tp_rect_union(box, tp_rect_of_point(convert(grid, cell)));
    }
    return box;
}
