/* From a tile's number or name to its tileset, which is loaded if it has not been yet. */
#ifndef TP_MODEL_LOOKUP_H
#define TP_MODEL_LOOKUP_H

#include "model/map.h"

/* All borrowed, until the map's tilesets next change. */
struct tp_located {
    struct tp_tileset *tileset; /* NULL for an empty cell, or a number below every tileset's */
    struct tp_entry *entry;     /* NULL if it has none */
    int32_t id;
    tp_tile flips;
};

/* Appends a link with no tileset yet. It is borrowed, until the next one is added. */
TP_MUST_CHECK struct tp_link *tp_map_add_link(struct tp_map *map, struct tp_error *err);

/* To be called when a link is removed, or one before the last gets other numbers. */
void tp_map_relink(struct tp_map *map);

/* The link whose numbers the tile falls among, or NULL. Loads nothing. */
struct tp_link *tp_map_link_of(const struct tp_map *map, tp_tile tile);

/* The built-in tile of which this is an edged form, or else itself. */
tp_tile tp_plain_form(const struct tp_map *map, tp_tile tile);

/* `folder` is that of the file in which the link stands. */
TP_MUST_CHECK struct tp_tileset *tp_link_load(const struct tp_map *map, struct tp_link *link,
                                              const char *folder, struct tp_error *err);

/* Copies a tileset that has a file of its own into the map. */
TP_MUST_CHECK bool tp_link_embed(const struct tp_map *map, struct tp_link *link,
                                 struct tp_error *err);

/* Appends a link as tp_map_add_link does, numbered after all the others. */
TP_MUST_CHECK struct tp_link *tp_map_add_last_link(struct tp_map *map, struct tp_error *err);

/* How many tiles the sheet has. The real image decides, where there is one to be had. */
int32_t tp_sheet_count(const struct tp_map *map, const struct tp_tileset *tileset);

/* The folder that the tileset's own paths start from. */
static inline const char *tp_tileset_folder(const struct tp_map *map,
                                            const struct tp_tileset *tileset)
{
    return tileset->folder ? tileset->folder : map->folder;
}

/* The first number after those that the link's tiles take. */
TP_MUST_CHECK bool tp_link_end(struct tp_map *map, struct tp_link *link, int32_t *end,
                               struct tp_error *err);

TP_MUST_CHECK bool tp_link_locate(const struct tp_map *map, struct tp_link *link,
                                  const char *folder, tp_tile tile, struct tp_located *located,
                                  struct tp_error *err);

TP_MUST_CHECK bool tp_map_locate(struct tp_map *map, tp_tile tile, struct tp_located *located,
                                 struct tp_error *err);

/* The same, but a tile that no tileset has is an error. */
TP_MUST_CHECK bool tp_map_locate_known(struct tp_map *map, tp_tile tile, struct tp_located *located,
                                       struct tp_error *err);

/* Puts the tile's name before an error, as users would write it. Returns false. */
bool tp_while_tile(const struct tp_located *tile, struct tp_error *err);

/* The tile's entry, ready to be changed. A tileset with a file of its own is first copied into
 * the map, since other maps share that file. */
TP_MUST_CHECK struct tp_entry *tp_map_own_entry(struct tp_map *map, tp_tile tile,
                                                struct tp_error *err);

/* Reads a tile as users write one: a number, a name, TILESET:ID or TILESET:NAME, and then any
 * flips. A number is taken as it is, with nothing loaded. */
TP_MUST_CHECK bool tp_map_parse_tile(struct tp_map *map, const char *text, tp_tile *tile,
                                     struct tp_error *err);

/* Between these two, reading a tile takes no longer among many tilesets than among few. No tileset
 * or tile may be added, removed or renamed meanwhile. The second may be called at any time. */
void tp_map_index_names(struct tp_map *map);
void tp_map_forget_names(struct tp_map *map);

/* The shortest that users would write for it: a name, TILESET:ID, or else its number. The caller
 * frees it. */
TP_MUST_CHECK char *tp_map_spell_tile(struct tp_map *map, tp_tile tile, struct tp_error *err);

/* As tp_map_parse_tile, but only among the tilesets that the map holds itself, so nothing is
 * loaded. */
TP_MUST_CHECK bool tp_map_parse_own_tile(struct tp_map *map, const char *text, tp_tile *tile,
                                         struct tp_error *err);

#endif
