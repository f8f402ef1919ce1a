/* A square layer seen as a world: where its squares lie, and which of them rules at a point.
 *   world.c   the geometry, wrapping included
 *   index.c   finds, adds and removes squares
 *   senses.c  what is heard and smelt
 *   raster.c  from squares to cells, and weave.c from cells to squares
 *   plots.c   the ground as plots that do not overlap, for walk.c and route.c */
#ifndef TP_WORLD_WORLD_H
#define TP_WORLD_WORLD_H

#include "model/map.h"
#include "world/length.h"

enum {
    TP_MAX_SQUARES = 1 << 28,
    TP_MAX_GIRTH_SCALE = 46, /* so that the smallest squares of a wrapping world have indices */
};

/* Which square is meant. */
struct tp_address {
    int64_t index[TP_AXES];
    int scale;
};

struct tp_world {
    struct tp_map *map;
    struct tp_layer *layer;
    struct tp_xy girth; /* how far it is around the world on each axis; 0 where it is flat */
    struct tp_square_index index; /* empty until tp_world_index */
};

/* Takes the layer of that name or, given NULL, the lowest square layer. While the world is open its
 * squares must change only through it. Close it even after a failure. */
TP_MUST_CHECK bool tp_world_open(struct tp_world *world, struct tp_map *map, const char *layer,
                                 struct tp_error *err);

TP_MUST_CHECK bool tp_world_open_layer(struct tp_world *world, struct tp_map *map,
                                       struct tp_layer *layer, struct tp_error *err);

/* Leaves the layer in the map. */
void tp_world_close(struct tp_world *world);

/* tp_world_index and tp_world_close for a small change that others like it may follow. The index
 * is left with the layer, for the next to take up. */
TP_MUST_CHECK bool tp_world_resume(struct tp_world *world, struct tp_error *err);
void tp_world_pause(struct tp_world *world);

/* Geometry */

/* A world that wraps runs from minus half its girth up to half. This gives the same place within
 * that, or for an offset the shorter way round. */
static inline tp_length tp_fold(tp_length length, tp_length girth)
{
    if (girth == 0 || (length >= -girth / 2 && length < girth / 2))
        return length;
    const tp_length rest = (length + girth / 2) % girth;
    return rest + (rest < 0 ? girth : 0) - girth / 2;
}

static inline struct tp_xy tp_world_fold(const struct tp_world *world, struct tp_xy spot)
{
    return (struct tp_xy){ { tp_fold(spot.on[0], world->girth.on[0]),
                             tp_fold(spot.on[1], world->girth.on[1]) } };
}

/* The shortest way from one point to another. */
static inline struct tp_xy tp_world_offset(const struct tp_world *world, struct tp_xy from,
                                           struct tp_xy to)
{
    return tp_world_fold(world, tp_xy_minus(tp_world_fold(world, to), tp_world_fold(world, from)));
}

static inline struct tp_address tp_address_of(const struct tp_square *square)
{
    return (struct tp_address){ { square->i, square->j }, square->scale };
}

static inline struct tp_xy tp_address_center(struct tp_address address)
{
    const tp_length side = tp_side(address.scale);
    return (struct tp_xy){ { address.index[0] * side, address.index[1] * side } };
}

/* These two are folded, though a square at the seam then overhangs it. */
static inline struct tp_xy tp_square_center(const struct tp_world *world,
                                            const struct tp_square *square)
{
    return tp_world_fold(world, tp_address_center(tp_address_of(square)));
}

static inline struct tp_tract tp_square_tract(const struct tp_world *world,
                                              const struct tp_square *square)
{
    return tp_tract_around(tp_square_center(world, square), tp_side(square->scale - 1));
}

/* The square of this scale that holds the point, folded. False if its indices pass 64 bits. */
static inline bool tp_address_at(const struct tp_world *world, int scale, struct tp_xy spot,
                                 struct tp_address *address)
{
    const tp_length half = tp_side(scale - 1);
    bool fits = true;
    address->scale = scale;
    for (int axis = 0; axis < TP_AXES; axis++) {
        const tp_length center = (spot.on[axis] + half) & (-2 * half);
        const tp_length index = tp_sides_in(tp_fold(center, world->girth.on[axis]), scale);
        address->index[axis] = (int64_t)index;
        fits &= address->index[axis] == index;
    }
    return fits;
}

/* Whether a whole number of such squares goes around the world, as it must for them to meet. */
bool tp_world_admits(const struct tp_world *world, int scale);
TP_MUST_CHECK bool tp_world_check_scale(const struct tp_world *world, int scale,
                                        struct tp_error *err);

/* The least tract around all squares, but once around the world on an axis that wraps. It is
 * empty if there are none. */
struct tp_tract tp_world_bounds(const struct tp_world *world);

/* Squares. Each is borrowed, until one is added or removed. */

/* Makes finding a square take a constant time. It does nothing if that has been done. */
TP_MUST_CHECK bool tp_world_index(struct tp_world *world, struct tp_error *err);

/* The smallest square that holds the point, or NULL. The world must be indexed. */
const struct tp_square *tp_world_at(const struct tp_world *world, struct tp_xy spot);

/* Gives that square a tile, and adds the square if it is new. */
TP_MUST_CHECK struct tp_square *tp_world_put(struct tp_world *world, struct tp_address address,
                                             tp_tile tile, struct tp_error *err);

typedef bool tp_square_test(const struct tp_square *square, const void *context);

/* Removes the squares that pass the test, and any index. Returns how many they were. */
size_t tp_world_remove_if(struct tp_world *world, tp_square_test *test, const void *context);

/* Whether there was such a square. */
bool tp_world_remove(struct tp_world *world, struct tp_address address);

/* Reads "X,Y", or a square's name, which stands for its centre. The world must be indexed. */
TP_MUST_CHECK bool tp_world_parse_position(const struct tp_world *world, const char *text,
                                           struct tp_xy *spot, struct tp_error *err);

/* Puts the square's address before an error. Returns false. */
bool tp_blame_square(const struct tp_square *square, struct tp_error *err);

#endif
