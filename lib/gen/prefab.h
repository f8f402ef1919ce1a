/* A designer's rooms and houses, studied for where they can be walked and entered. */
#ifndef TP_GEN_PREFAB_H
#define TP_GEN_PREFAB_H

#include "gen/art.h"

/* A straight way in, over any empty cells. */
struct tp_entrance {
    struct tp_point outside; /* just off the prefab, measured from its corner */
    struct tp_point step;
    int32_t depth; /* how many steps lead to its first tile */
};

struct tp_prefab { /* all zeros is none */
    struct tp_map *map;
    struct tp_rect area; /* at 0,0 */
    uint8_t *parts;      /* by rows: TP_WALL, TP_FLOOR or, where it has no tile, TP_NOTHING */
    TP_LIST(struct tp_entrance) entrances;
    bool is_sealed;           /* so the entrances are where a door could be cut */
    struct tp_point spots[2]; /* two cells near its middle that are best to stand on */
};

struct tp_catalogue { /* borrowed */
    const struct tp_prefab *items;
    size_t count;
    double share; /* of the places where one fits, that get one */
};

/* Takes over the map and drops its own "start" and "exit". Release it even after a failure. */
TP_MUST_CHECK bool tp_prefab_study(struct tp_prefab *prefab, struct tp_map *map,
                                   const struct tp_cast *art, struct tp_error *err);

/* Fails unless its floor is all one region, of two cells or more, that can be entered. */
TP_MUST_CHECK bool tp_prefab_check_room(const struct tp_prefab *prefab, struct tp_error *err);

/* Fails unless it can be entered from the south. */
TP_MUST_CHECK bool tp_prefab_check_house(const struct tp_prefab *prefab, struct tp_error *err);

/* The one with the least area, or NULL. */
const struct tp_prefab *tp_smallest_prefab(struct tp_catalogue catalogue);

/* One of those that fit, or NULL. */
const struct tp_prefab *tp_pick_prefab(struct tp_catalogue catalogue, struct tp_size room,
                                       struct tp_dice *dice);

/* Marks the ground as it will be. `floor` goes under any of its tiles that have no ground. */
TP_MUST_CHECK bool tp_sketch_place(struct tp_sketch *sketch, const struct tp_prefab *prefab,
                                   struct tp_point corner, uint8_t floor, struct tp_error *err);

void tp_prefab_release(struct tp_prefab *prefab);

#endif
