/* What tilepipe adds to a map, put in terms that Tiled keeps, and taken out of them again.
 * mapconv(1) lists the properties that this uses. */
#ifndef TP_FORMAT_DISGUISE_H
#define TP_FORMAT_DISGUISE_H

#include <stdio.h>

#include "format/format.h"

/* Leaves only what a Tiled file can hold. `*mark` is set to what the file should say of itself so
 * that the numbering can be undone, or to NULL. */
TP_MUST_CHECK bool tp_disguise(struct tp_map *map, struct tp_export *to, const char **mark,
                               struct tp_error *err);

/* A property that has been damaged by hand is an error, and never silently dropped. */
TP_MUST_CHECK bool tp_reveal(struct tp_map *map, const char *mark, struct tp_error *err);

#define TP_OWN(name) "tilepipe:" name
#define TP_UNPACKED "tilepipe-image-" /* begins the name of an image that was held in the map */
#define TP_MARK_NUMBERED "numbered"
#define TP_MARK_UNNUMBERED "unnumbered"

/* The map's own comments, by the property that holds each. */
struct tp_comment_place {
    const char *property;
    char **comment;
};

enum { TP_MAP_COMMENTS = 3 };

static inline struct tp_comment_place tp_map_comment(struct tp_map *map, size_t which)
{
    const struct tp_comment_place places[TP_MAP_COMMENTS] = {
        { TP_OWN("opening-comment"), &map->opening_comment },
        { TP_OWN("size-comment"), &map->size_comment },
        { TP_OWN("closing-comment"), &map->closing_comment },
    };
    return places[which];
}

/* A link has no properties, so the map holds its comment. */
enum { TP_LINK_COMMENT_SIZE = 64 };

static inline void tp_name_link_comment(char name[TP_LINK_COMMENT_SIZE], const struct tp_map *map,
                                        const struct tp_link *link)
{
    snprintf(name, TP_LINK_COMMENT_SIZE, TP_OWN("tileset-%td-comment"),
             link - map->links.items + 1);
}

#endif
