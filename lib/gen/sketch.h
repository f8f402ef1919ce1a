/* A level before it has any art. Each cell holds the part that its tile is to play, so a generator
 * knows nothing of tilesets, and works on a byte a cell. */
#ifndef TP_GEN_SKETCH_H
#define TP_GEN_SKETCH_H

#include "base/blob.h"
#include "gen/dice.h"
#include "model/cover.h"

/* Every built-in tile's id is a part, and so are these. */
enum { TP_BEACH = TP_BASIC_TILES, TP_LOCK, TP_PARTS, TP_NOTHING = TP_PARTS };

/* Added to a part on the ground, this says that it shows only where no prefab has put a tile. */
enum { TP_UNDERLAY = 32 };

#define TP_SOLID_PARTS                                                                    \
    (1U << TP_WATER | 1U << TP_WALL | 1U << TP_TREE | 1U << TP_BRICK | 1U << TP_PLASTER | \
     1U << TP_WINDOW | 1U << TP_FENCE | 1U << TP_WELL | 1U << TP_LOCK)

static inline bool tp_part_is_solid(uint8_t part)
{
    return TP_SOLID_PARTS >> part % TP_UNDERLAY & 1;
}

enum tp_tier { TP_GROUND, TP_THINGS, TP_LOCKS, TP_ROOFS, TP_TIERS }; /* each becomes a layer */

struct tp_placing {
    struct tp_map *prefab; /* borrowed */
    struct tp_point corner;
};

struct tp_lock {
    struct tp_point key, door;
};

enum { TP_APRON = 4 };

struct tp_sketch { /* set the first four, hand it to a generator, and in every case release it */
    struct tp_rect area; /* at 0,0 */
    struct tp_dice dice;
    bool wants_thick_walls;
    bool wants_apron;

    uint8_t *tiers[TP_TIERS]; /* by rows; NULL for one that is not used */
    uint8_t *apron; /* the ground and TP_APRON cells all round, if the world goes on; or NULL */
    struct tp_point start, exit;
    struct tp_point origin; /* of a chunk, in its world */
    bool wraps;
    TP_LIST(struct tp_placing) placings;
    TP_LIST(struct tp_lock) locks;
};

/* Fails if the sketch is smaller. `kind` is what is being made, as in "a cave". */
TP_MUST_CHECK bool tp_expect_size(struct tp_size size, struct tp_size least, const char *kind,
                                  struct tp_error *err);

/* As tp_rect_index for an area at 0,0, but a cell past one edge comes in at the other. */
static inline size_t tp_wrapped_index(struct tp_rect area, int32_t x, int32_t y)
{
    return tp_rect_holds(area, (struct tp_point){ x, y })
               ? tp_rect_index(area, x, y)
               : tp_rect_index(area, (int32_t)tp_floor_mod(x, area.width),
                               (int32_t)tp_floor_mod(y, area.height));
}

/* Begins a tier, with this part in every cell. */
TP_MUST_CHECK bool tp_sketch_add_tier(struct tp_sketch *sketch, enum tp_tier tier, uint8_t part,
                                      struct tp_error *err);

static inline uint8_t *tp_sketch_at(const struct tp_sketch *sketch, enum tp_tier tier, int32_t x,
                                    int32_t y)
{
    return &sketch->tiers[tier][tp_rect_index(sketch->area, x, y)];
}

/* What lies off the sketch is left out. */
void tp_sketch_fill(struct tp_sketch *sketch, enum tp_tier tier, struct tp_rect cells,
                    uint8_t part);

void tp_sketch_release(struct tp_sketch *sketch);

#endif
