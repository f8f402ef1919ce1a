/* Drops the tiles of one tileset that no map uses, and renumbers the rest in their old order. Each
 * map has its own link to the tileset, which must be loaded. */
#ifndef TP_EDIT_PRUNE_H
#define TP_EDIT_PRUNE_H

#include "image/atlas.h"
#include "model/lookup.h"

/* Set the first two members. Call tp_pruning_note_map for every map, tp_pruning_note_ties for every
 * map until that keeps no more, tp_pruning_plan, tp_pruning_apply for every map, and in every case
 * tp_pruning_release. */
struct tp_pruning {
    const struct tp_image *sheet; /* NULL for a tileset that has none */
    bool thins_terrains;          /* being in a terrain set is no reason to keep a tile */

    TP_LIST(int32_t) kept;   /* old ids */
    struct tp_table new_ids; /* by those */
    struct tp_atlas atlas;   /* the new sheet */
};

TP_MUST_CHECK bool tp_pruning_keep(struct tp_pruning *pruning, int32_t id, struct tp_error *err);

/* Keeps what the map's cells, objects, squares and events' actions use. With `file_changes`, the
 * tileset's own file is to be rewritten. A template that would be left wrong is an error. */
TP_MUST_CHECK bool tp_pruning_note_map(struct tp_pruning *pruning, struct tp_map *map,
                                       struct tp_link *link, bool file_changes,
                                       struct tp_error *err);

/* Keeps the tiles of terrain sets, and the frames of every tile that is kept. */
TP_MUST_CHECK bool tp_pruning_note_ties(struct tp_pruning *pruning,
                                        const struct tp_tileset *tileset, struct tp_error *err);

/* Gives out the new ids, and draws the new sheet. */
TP_MUST_CHECK bool tp_pruning_plan(struct tp_pruning *pruning, const struct tp_tileset *tileset,
                                   struct tp_error *err);

/* Renumbers the map, and replaces the link's tileset with one whose image the caller must name.
 * After a failure the map is fit only to be freed. */
TP_MUST_CHECK bool tp_pruning_apply(const struct tp_pruning *pruning, struct tp_map *map,
                                    struct tp_link *link, struct tp_error *err);

void tp_pruning_release(struct tp_pruning *pruning);

#endif
