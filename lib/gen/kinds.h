/* The generators that draw a sketch. Each sets its start and its exit, and builds the way between
 * them in: none makes a level, tests it and tries again. */
#ifndef TP_GEN_KINDS_H
#define TP_GEN_KINDS_H

#include "gen/prefab.h"

struct tp_cave {
    double walls;      /* the share of cells that begin as rock */
    int32_t smoothing; /* generations of the automaton */
};

TP_MUST_CHECK bool tp_sketch_cave(struct tp_sketch *sketch, struct tp_cave cave,
                                  struct tp_error *err);

struct tp_labyrinth {
    double braid;          /* the share of dead ends that are opened */
    double branching;      /* the chance at each step of going on from somewhere else */
    int32_t passage, wall; /* how thick they are; 0 for the usual */
    bool has_hexagons;     /* whose odd rows are shifted */
};

TP_MUST_CHECK bool tp_sketch_maze(struct tp_sketch *sketch, struct tp_labyrinth maze,
                                  struct tp_error *err);

struct tp_dungeon {
    int32_t room_size; /* the longest side of a plain room's floor */
    double loops;      /* the chance of each corridor that is not needed */
    int32_t locks;
    struct tp_catalogue prefabs;
};

TP_MUST_CHECK bool tp_sketch_dungeon(struct tp_sketch *sketch, struct tp_dungeon dungeon,
                                     struct tp_error *err);

struct tp_town {
    double density; /* the share of lots that have a house */
    struct tp_catalogue prefabs;
};

TP_MUST_CHECK bool tp_sketch_town(struct tp_sketch *sketch, struct tp_town town,
                                  struct tp_error *err);

struct tp_platform {
    int32_t jump_height, jump_length; /* in cells, from where it starts to where it lands */
    double gaps;                      /* the share of stretches that have a pit */
};

TP_MUST_CHECK bool tp_sketch_platform(struct tp_sketch *sketch, struct tp_platform platform,
                                      struct tp_error *err);

struct tp_landscape {
    int32_t scale;         /* about how far it is from one hill to the next */
    double sea, mountains; /* shares of the world, and of its land */
    double rivers, roads;  /* the chance of each that there is a place for */
    bool is_island, wraps;
    bool is_chunk; /* of an endless world */
    struct tp_point origin;
};

/* Gives each cell's height too, by rows, with 0 at sea level. Any `heights` has room for them. */
TP_MUST_CHECK bool tp_sketch_land(struct tp_sketch *sketch, struct tp_landscape land,
                                  int32_t *heights, struct tp_error *err);

#endif
