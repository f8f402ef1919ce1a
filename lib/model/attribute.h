/* A cell's attribute, such as its cost. The first of these that speaks decides it:
 *   1. a data layer of the attribute's name;
 *   2. an object over the cell;
 *   3. for "solid", any tile on a collision layer;
 *   4. the topmost tile that sets it, overhead layers aside;
 *   5. the attribute's default. */
#ifndef TP_MODEL_ATTRIBUTE_H
#define TP_MODEL_ATTRIBUTE_H

#include "base/text.h"
#include "model/map.h"

/* Whether the tools give this attribute a meaning: "cost", "solid.boat" and the like. */
bool tp_is_known_attribute(const char *name);

/* Whether it is one of those that are true or false. */
bool tp_is_truth_attribute(const char *name);

/* "blocks" lists the closed sides of a cell, as in "n,e". Its value has a bit for each direction.
 */
bool tp_is_sides_attribute(const char *name);
TP_MUST_CHECK bool tp_parse_sides(const char *text, double *value, struct tp_error *err);

/* Such a value, flipped as a tile is. Any other number is left as it is. */
double tp_sides_turned(const struct tp_grid *grid, double sides, tp_tile flips);

/* Opening an attribute takes a look at every object. Those opened with a stock go back to it when
 * they are closed, to serve again. It is for one thread, and for one map while that is unchanged.
 */
struct tp_attribute_stock { /* all zeros is an empty one */
    TP_LIST(struct tp_attribute *) list;
};

void tp_attribute_stock_release(struct tp_attribute_stock *stock);

/* Whose attributes are wanted. All is borrowed; all zeros is anyone's. */
struct tp_viewpoint {
    const char *unit; /* each source's NAME.UNIT is preferred to its NAME */
    /* Layers or groups that count as collision: where they have a tile, an object, or a value but
     * 0. */
    struct tp_strings solid_layers;
    const struct tp_object *self;     /* has no say */
    const struct tp_layer *only;      /* if given, no other layer has */
    struct tp_attribute_stock *stock; /* may be NULL */
};

/* The result holds on to the map, which must not change until it is closed. */
TP_MUST_CHECK struct tp_attribute *tp_attribute_open(struct tp_map *map, const char *name,
                                                     struct tp_error *err);

TP_MUST_CHECK struct tp_attribute *tp_attribute_open_for(struct tp_map *map, const char *name,
                                                         struct tp_viewpoint viewpoint,
                                                         struct tp_error *err);

/* False if it is certain that nothing sets it, among the cells that `other` has read. */
bool tp_attribute_may_be_set(struct tp_attribute *attribute, const struct tp_attribute *other);

/* Gives a value for each cell, by rows: 1 and 0 for true and false, and NaN if nothing speaks.
 * The time taken follows the cells asked for, not the size of the map. */
TP_MUST_CHECK bool tp_attribute_read(struct tp_attribute *attribute, struct tp_rect cells,
                                     double *values, struct tp_error *err);

/* Accepts NULL. */
void tp_attribute_close(struct tp_attribute *attribute);

/* The same for two that would read alike, their selves aside. */
uint64_t tp_attribute_key(const char *name, struct tp_viewpoint viewpoint);

#endif
