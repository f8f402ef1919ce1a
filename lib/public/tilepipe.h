/* Tile maps for games: loading them, walking them and playing their events. tilepipe(3) is the
 * manual. A call that can fail takes `error` last, which may be NULL; on failure it fills it and
 * returns false or NULL. A map, with its walkers and its game, is for one thread at a time. */
#ifndef TILEPIPE_H
#define TILEPIPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TILEPIPE_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

struct tilepipe_error { /* lives on the caller's stack; nothing to free */
    char file[1024];    /* "" when no file is to blame */
    int line, column;   /* from 1; 0 when unknown */
    char message[512];
    char hint[256]; /* what to try next, or "" */
};

struct tilepipe_cell {
    int32_t x, y;
};

struct tilepipe_rect {
    int32_t x, y, width, height;
};

/* Maps. The strings that they give last as long as they do, and one that is not set is "". */

struct tilepipe_map;

struct tilepipe_reading {       /* all zeros, or NULL in its place, is the usual */
    const char *format;         /* if the content is not to decide */
    const char *level;          /* of a file that holds several */
    const char *folder;         /* that its paths start from */
    const char *const *options; /* of the format: a name, its value, and so on, then NULL */
};

struct tilepipe_map *tilepipe_map_open(const char *path, const struct tilepipe_reading *reading,
                                       struct tilepipe_error *error);
struct tilepipe_map *tilepipe_map_read(const void *bytes, size_t size,
                                       const struct tilepipe_reading *reading,
                                       struct tilepipe_error *error);
void tilepipe_map_free(struct tilepipe_map *map);

struct tilepipe_outline {
    const char *path, *orientation;
    struct tilepipe_rect bounds;
    int32_t tile_width, tile_height;
    size_t layer_count, object_count;
};

struct tilepipe_outline tilepipe_map_outline(const struct tilepipe_map *map);

#define TILEPIPE_NONE SIZE_MAX /* in place of a layer's or an object's index */

struct tilepipe_layer {
    const char *name, *class_name, *kind;
    size_t group; /* that holds it */
    bool visible;
    double opacity, offset_x, offset_y, parallax_x, parallax_y;
};

/* Layers are numbered from the lowest. A NULL name stands for the lowest tile layer. */
size_t tilepipe_find_layer(const struct tilepipe_map *map, const char *name,
                           struct tilepipe_error *error);
bool tilepipe_get_layer(const struct tilepipe_map *map, size_t index, struct tilepipe_layer *layer,
                        struct tilepipe_error *error);

/* A tile's number as Tiled counts them, with its flips in the top four bits; 0 where none is. */
uint32_t tilepipe_tile_at(const struct tilepipe_map *map, size_t layer, struct tilepipe_cell cell);

/* A data layer's number; NaN where none is. */
double tilepipe_value_at(const struct tilepipe_map *map, size_t layer, struct tilepipe_cell cell);

struct tilepipe_tile {
    const char *name, *tileset;
    int32_t id; /* in that tileset */
    bool flip_h, flip_v, flip_d, flip_r;
};

bool tilepipe_get_tile(struct tilepipe_map *map, uint32_t number, struct tilepipe_tile *tile,
                       struct tilepipe_error *error);

struct tilepipe_object {
    const char *name, *class_name, *shape;
    size_t layer;
    int32_t id;
    uint32_t tile;
    struct tilepipe_cell cell;            /* at its middle */
    double x, y, width, height, rotation; /* as Tiled measures them */
    bool visible;
};

size_t tilepipe_find_object(struct tilepipe_map *map, const char *name,
                            struct tilepipe_error *error);
bool tilepipe_get_object(struct tilepipe_map *map, size_t index, struct tilepipe_object *object,
                         struct tilepipe_error *error);

/* A property's value as it is spelled, or NULL. */
const char *tilepipe_map_property(const struct tilepipe_map *map, const char *name);
const char *tilepipe_layer_property(const struct tilepipe_map *map, size_t layer, const char *name);
const char *tilepipe_tile_property(struct tilepipe_map *map, uint32_t tile, const char *name);
const char *tilepipe_object_property(struct tilepipe_map *map, size_t object, const char *name);

/* What all the layers and objects make of "cost", "solid" or any other attribute of a cell: 1 and 0
 * for true and false, and NaN if nothing sets it. */
bool tilepipe_attribute_at(struct tilepipe_map *map, const char *name, struct tilepipe_cell cell,
                           double *value, struct tilepipe_error *error);

/* Walkers. Each compiles its map once, and again only after an event has changed a tile. */

struct tilepipe_walker;

struct tilepipe_gait { /* all zeros, or NULL in its place, goes by the sides of cells */
    bool diagonals, cuts_corners;
    const char *unit;         /* prefers attributes such as cost.UNIT */
    const char *feared_class; /* a move ends on or next to objects of it */
    const char *object;       /* the walker's own, which is not in its way */
};

struct tilepipe_walker *tilepipe_walker_new(struct tilepipe_map *map,
                                            const struct tilepipe_gait *gait,
                                            struct tilepipe_error *error);
void tilepipe_walker_free(struct tilepipe_walker *walker);

struct tilepipe_reached {
    struct tilepipe_cell cell;
    double cost; /* from the start */
};

struct tilepipe_answer { /* lasts until the walker's next question */
    const struct tilepipe_reached *cells;
    size_t count;
};

/* The cells that the budget reaches, by rows. */
bool tilepipe_find_range(struct tilepipe_walker *walker, struct tilepipe_cell start, double budget,
                         struct tilepipe_answer *range, struct tilepipe_error *error);

/* The cells of a cheapest way, both ends included, or none if there is no way. */
bool tilepipe_find_path(struct tilepipe_walker *walker, struct tilepipe_cell start,
                        struct tilepipe_cell goal, struct tilepipe_answer *path,
                        struct tilepipe_error *error);

/* Games: a player among the events of a map, and of those that its warps lead to. */

struct tilepipe_game;

enum tilepipe_news_kind {
    TILEPIPE_EVENT, /* fires, and its actions follow */
    TILEPIPE_SAY,
    TILEPIPE_EMIT,
    TILEPIPE_SET,
    TILEPIPE_TILE,
    TILEPIPE_WARP,
    TILEPIPE_WIN,
    TILEPIPE_LOSE
};

struct tilepipe_news {
    enum tilepipe_news_kind kind;
    const char *event;
    const char *text;          /* that is said or emitted, or the variable that is set */
    int32_t value;             /* of that variable */
    struct tilepipe_map *map;  /* of the cell */
    struct tilepipe_cell cell; /* whose tile has changed, or else the player's */
    size_t layer;              /* of that tile */
    uint32_t tile;
};

struct tilepipe_setup { /* all zeros, or NULL in its place, is the usual */
    struct tilepipe_gait gait;
    const char *from; /* "X,Y" or an object, in place of the object "start" */
    void (*listen)(const struct tilepipe_news *news, void *context);
    void *context;
};

/* Playing changes the map's tiles. Variables may be set between these first two calls. */
struct tilepipe_game *tilepipe_game_new(struct tilepipe_map *map,
                                        const struct tilepipe_setup *setup,
                                        struct tilepipe_error *error);
bool tilepipe_game_begin(struct tilepipe_game *game, struct tilepipe_error *error);
void tilepipe_game_free(struct tilepipe_game *game);

enum tilepipe_ending { TILEPIPE_PLAYING, TILEPIPE_WON, TILEPIPE_LOST };

struct tilepipe_status {
    struct tilepipe_map *map; /* that the player is on */
    struct tilepipe_cell cell;
    enum tilepipe_ending ending;
    const char *offer; /* the first action event that could be chosen, or NULL */
};

struct tilepipe_status tilepipe_game_status(const struct tilepipe_game *game);

enum tilepipe_direction {
    TILEPIPE_N,
    TILEPIPE_NE,
    TILEPIPE_E,
    TILEPIPE_SE,
    TILEPIPE_S,
    TILEPIPE_SW,
    TILEPIPE_W,
    TILEPIPE_NW
};

/* `moved` and `acted` may be NULL, and so may `event`, for the first on offer. */
bool tilepipe_game_step(struct tilepipe_game *game, enum tilepipe_direction way, bool *moved,
                        struct tilepipe_error *error);
bool tilepipe_game_act(struct tilepipe_game *game, const char *event, bool *acted,
                       struct tilepipe_error *error);

/* Puts the player on any cell of the present map, as if by a step. */
bool tilepipe_game_enter(struct tilepipe_game *game, struct tilepipe_cell cell,
                         struct tilepipe_error *error);

bool tilepipe_game_get(const struct tilepipe_game *game, const char *variable, int32_t *value,
                       struct tilepipe_error *error);
bool tilepipe_game_set(struct tilepipe_game *game, const char *variable, int32_t value,
                       struct tilepipe_error *error);

#ifdef __cplusplus
}
#endif

#endif
