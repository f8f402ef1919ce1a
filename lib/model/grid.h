/* The geometry of each kind of grid: where cells are drawn, which touch, and where objects lie. */
#ifndef TP_MODEL_GRID_H
#define TP_MODEL_GRID_H

#include "base/rect.h"

enum tp_orientation { TP_ORTHOGONAL, TP_ISOMETRIC, TP_STAGGERED, TP_HEXAGONAL, TP_OBLIQUE };

extern const char *const tp_orientation_names[];
extern const char *const tp_axis_names[];
extern const char *const tp_parity_names[];

struct tp_grid {
    enum tp_orientation orientation;
    struct tp_size size; /* in cells */
    struct tp_size tile_size;
    int32_t hex_side;
    enum tp_axis { TP_AXIS_X, TP_AXIS_Y } stagger_axis; /* y shifts rows, x columns */
    enum tp_parity { TP_ODD, TP_EVEN } stagger_index;   /* which of them are shifted */
    struct tp_point skew;
};

static inline bool tp_grid_is_staggered(const struct tp_grid *grid)
{
    return grid->orientation == TP_STAGGERED || grid->orientation == TP_HEXAGONAL;
}

/* Half the tile, and even so that no corner falls on half a pixel. 0 unless it has hexagons. */
static inline int32_t tp_grid_usual_hex_side(const struct tp_grid *grid)
{
    const int32_t span =
        grid->stagger_axis == TP_AXIS_X ? grid->tile_size.width : grid->tile_size.height;
    return grid->orientation == TP_HEXAGONAL ? span / 4 * 2 : 0;
}

/* Pictures */

struct tp_pixel {
    int64_t x, y;
};

struct tp_box { /* the right and bottom edges lie outside it */
    int64_t left, top, right, bottom;
};

/* Where the bottom-left corner of the cell's tile goes. */
struct tp_pixel tp_grid_anchor(const struct tp_grid *grid, struct tp_point cell);

struct tp_box tp_grid_box(const struct tp_grid *grid, struct tp_rect cells);

struct tp_footprint tp_grid_footprint(const struct tp_grid *grid);

/* Cells in a straight line across the picture. Strips are numbered from the top. */
struct tp_strip {
    struct tp_point cell, step;
    struct tp_pixel anchor, anchor_step;
    int32_t count;
};

struct tp_span {
    int32_t first, end;
};

/* The strips of `cells` that may have an anchor in the box. */
struct tp_span tp_grid_strips(const struct tp_grid *grid, struct tp_rect cells, struct tp_box box);

/* That strip's cells whose anchors are in the box, from the left. */
struct tp_strip tp_grid_strip(const struct tp_grid *grid, struct tp_rect cells, int32_t number,
                              struct tp_box box);

/* Neighbours */

/* As the rows and columns run; on staggered and hexagonal grids, as the picture looks. */
enum tp_direction { TP_N, TP_NE, TP_E, TP_SE, TP_S, TP_SW, TP_W, TP_NW, TP_DIRECTIONS };

extern const char *const tp_direction_names[]; /* and then "none" */

/* A bit for each direction in which a cell shares a side with another. */
unsigned tp_grid_sides(const struct tp_grid *grid);

struct tp_point tp_grid_neighbour(const struct tp_grid *grid, struct tp_point cell,
                                  enum tp_direction direction);

/* Coordinates in which every line of cells is straight. On squares they are the cells' own. On a
 * staggered grid the axes run along the slanted sides, and a hexagon also touches (1, -1) and
 * (-1, 1). Only differences between them mean anything. */
static inline struct tp_point tp_grid_axial(const struct tp_grid *grid, struct tp_point cell)
{
    if (!tp_grid_is_staggered(grid))
        return cell;
    const bool by_columns = grid->stagger_axis == TP_AXIS_X;
    const int32_t line = by_columns ? cell.x : cell.y, along = by_columns ? cell.y : cell.x;
    const int32_t a = along + (int32_t)tp_floor_div(line + (grid->stagger_index == TP_ODD), 2);
    return (struct tp_point){ a, line - a };
}

static inline struct tp_point tp_grid_of_axial(const struct tp_grid *grid, struct tp_point axial)
{
    if (!tp_grid_is_staggered(grid))
        return axial;
    const int32_t line = axial.x + axial.y;
    const int32_t along =
        axial.x - (int32_t)tp_floor_div(line + (grid->stagger_index == TP_ODD), 2);
    return grid->stagger_axis == TP_AXIS_X ? (struct tp_point){ line, along }
                                           : (struct tp_point){ along, line };
}

/* Coordinates in which a staggered grid is a square one, whose north is the picture's north-east.
 */
static inline struct tp_point tp_grid_squared(const struct tp_grid *grid, struct tp_point cell)
{
    const struct tp_point axial = tp_grid_axial(grid, cell);
    return tp_grid_is_staggered(grid) && grid->stagger_axis == TP_AXIS_X
               ? (struct tp_point){ axial.x, -axial.y }
               : axial;
}

static inline struct tp_point tp_grid_of_squared(const struct tp_grid *grid, struct tp_point square)
{
    const bool by_columns = tp_grid_is_staggered(grid) && grid->stagger_axis == TP_AXIS_X;
    return tp_grid_of_axial(grid, by_columns ? (struct tp_point){ square.x, -square.y } : square);
}

/* A rectangle in either of those kinds of coordinates, that holds all these cells. */
struct tp_rect tp_grid_box_in(const struct tp_grid *grid, struct tp_rect cells,
                              struct tp_point (*convert)(const struct tp_grid *, struct tp_point));

/* Object space */

/* Boxes in rows and columns, each of which holds the centre of its own cell and of no other. */
struct tp_lattice {
    struct tp_vector origin, pitch;
};

struct tp_lattice tp_grid_lattice(const struct tp_grid *grid);

/* The cell whose box of the lattice holds the place. */
struct tp_point tp_grid_lattice_cell(const struct tp_grid *grid, struct tp_vector place);

struct tp_vector tp_grid_center(const struct tp_grid *grid, struct tp_point cell);

/* The cell whose outline holds the place. */
struct tp_point tp_grid_cell_at(const struct tp_grid *grid, struct tp_vector place);

/* From object space to the picture, and back. */
struct tp_vector tp_grid_project(const struct tp_grid *grid, struct tp_vector place);
struct tp_vector tp_grid_unproject(const struct tp_grid *grid, struct tp_vector pixel);

/* Moves a place in object space by a distance in the picture. */
struct tp_vector tp_grid_moved(const struct tp_grid *grid, struct tp_vector place,
                               struct tp_vector pixels);

#endif
