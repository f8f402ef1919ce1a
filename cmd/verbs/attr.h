/* What the files of mapattr's verbs share. */
#ifndef VERBS_ATTR_H
#define VERBS_ATTR_H

#include "edit/assign.h"
#include "model/object.h"
#include "verbs/record.h"

struct attr_args {
    const char *tile, *tileset, *layer, *object, *at; /* at most one; with none, the map is meant */
    struct tp_strings pairs;
    const char *key, *file, *frames;
    int64_t duration;
};

typedef TP_LIST(tp_tile) tile_list;

/* Appends a tile, a range such as "3-9" or "Desert:3-9", or all of a tileset as "Desert:*". */
TP_MUST_CHECK bool parse_tiles(struct tp_map *map, const char *text, tile_list *tiles,
                               struct tp_error *err);

/* Takes "KEY=VALUE", "KEY:TYPE=VALUE" or "KEY:TYPE:CUSTOM=VALUE" apart where it lies. A colon that
 * no type follows is part of the key. With no "=", the value is left as it was. */
TP_MUST_CHECK bool split_pair(char *pair, struct tp_setting *setting, struct tp_error *err);

TP_MUST_CHECK bool attr_import(struct tp_map *map, const void *parsed, struct tp_error *err);
TP_MUST_CHECK bool attr_export(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                               struct tp_error *err);
TP_MUST_CHECK bool attr_animate(struct tp_map *map, const void *parsed, struct tp_error *err);

#endif
