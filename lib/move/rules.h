/* How a walker may move on a map, and the distances that follow from that alone. */
#ifndef TP_MOVE_RULES_H
#define TP_MOVE_RULES_H

#include "model/attribute.h"
#include "model/cover.h"

struct tp_walker {  /* all zeros takes the map as it is, by the sides of its cells */
    bool diagonals; /* on grids whose cells meet at corners */
    bool cuts_corners;
    const char *feared_class; /* a move ends on or next to objects of it; may be NULL */
    struct tp_viewpoint viewpoint;
};

/* Borrows the map, which must not change while the rules are used. */
struct tp_rules {
    struct tp_map *map;
    struct tp_walker walker;
    struct tp_rect bounds;
    bool wraps_x, wraps_y;
    unsigned sides, moves; /* a bit for each direction */
};

TP_MUST_CHECK bool tp_rules_for(struct tp_rules *rules, struct tp_map *map, struct tp_walker walker,
                                struct tp_error *err);

/* Brings a cell round the edges that wrap. It may still be off the map. */
static inline struct tp_point tp_rules_fold(const struct tp_rules *rules, struct tp_point cell)
{
    const struct tp_rect bounds = rules->bounds;
    if (rules->wraps_x)
        cell.x = bounds.x + (int32_t)tp_floor_mod(cell.x - bounds.x, bounds.width);
    if (rules->wraps_y)
        cell.y = bounds.y + (int32_t)tp_floor_mod(cell.y - bounds.y, bounds.height);
    return cell;
}

/* The neighbour in that direction, which may be off the map. */
static inline struct tp_point tp_rules_next(const struct tp_rules *rules, struct tp_point cell,
                                            enum tp_direction way)
{
    return tp_rules_fold(rules, tp_grid_neighbour(&rules->map->grid, cell, way));
}

/* A set of directions, each turned clockwise by that many places. */
static inline uint8_t tp_turned(uint8_t directions, unsigned by)
{
    return (uint8_t)(directions << by | directions >> (TP_DIRECTIONS - by));
}

/* The directions of the steps that may enter a cell with this value of "blocks". A closed side
 * keeps out those that would come through it, and through its two corners. */
static inline uint8_t tp_rules_entries(const struct tp_rules *rules, double blocks)
{
    const uint8_t sides = (uint8_t)rules->sides, corners = (uint8_t)(rules->moves & ~sides);
    const uint8_t closed =
        tp_turned(blocks > 0 && blocks <= UINT8_MAX ? (uint8_t)blocks : 0, TP_DIRECTIONS / 2);
    const uint8_t flanking =
        tp_turned(closed & sides, 1) | tp_turned(closed & sides, TP_DIRECTIONS - 1);
    return (uint8_t) ~(closed | (flanking & corners));
}

/* The places where a cell lies as seen from another: one, or more where the map wraps. Those the
 * longer way round are left out. Returns how many. */
enum { TP_MAX_IMAGES = 4 };
size_t tp_rules_images(const struct tp_rules *rules, struct tp_point from, struct tp_point to,
                       struct tp_point images[TP_MAX_IMAGES]);

/* The least between two cells with nothing in the way, when a diagonal counts as `diagonal`. */
double tp_rules_distance(const struct tp_rules *rules, struct tp_point from, struct tp_point to,
                         double diagonal);

/* The cells up to `reach` rows and columns from these. It passes the edges that wrap, and no
 * others. */
struct tp_rect tp_rules_around(const struct tp_rules *rules, struct tp_rect cells, int32_t reach);

/* As tp_attribute_read for one row, which may pass edges that wrap. */
TP_MUST_CHECK bool tp_rules_read_row(const struct tp_rules *rules, struct tp_attribute *attribute,
                                     struct tp_rect row, double *values, struct tp_error *err);

/* Fails if the cell is off the map. */
TP_MUST_CHECK bool tp_rules_check_cell(const struct tp_rules *rules, struct tp_point cell,
                                       struct tp_error *err);

/* Fails if it is off the map or solid. */
TP_MUST_CHECK bool tp_rules_check_start(const struct tp_rules *rules, struct tp_point start,
                                        struct tp_error *err);

/* Appends the map's cells under each object of the class, but for the walker itself. */
TP_MUST_CHECK bool tp_rules_find_class(const struct tp_rules *rules, const char *class_name,
                                       tp_point_list *cells, struct tp_error *err);

/* For qsort, of anything that begins with a tp_point. */
int tp_by_rows(const void *a, const void *b);

#endif
