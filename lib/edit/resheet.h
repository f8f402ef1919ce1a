/* Moves a tileset's tiles to a new sheet. */
#ifndef TP_EDIT_RESHEET_H
#define TP_EDIT_RESHEET_H

#include "image/atlas.h"
#include "model/tileset.h"

/* Makes the tileset's measures those of the atlas. Naming the image's file is left to the caller.
 */
void tp_tileset_fit_atlas(struct tp_tileset *tileset, const struct tp_atlas *atlas);

/* Copies a tile from the tileset's sheet to a place on the atlas, with as much of what is around it
 * as the atlas's border holds. */
void tp_atlas_take_tile(const struct tp_atlas *atlas, size_t place,
                        const struct tp_tileset *tileset, const struct tp_image *sheet, int32_t id);

/* Makes an atlas on which every tile keeps its id, and has its edges repeated this far outward. */
TP_MUST_CHECK bool tp_extrude_sheet(const struct tp_tileset *tileset, const struct tp_image *sheet,
                                    int32_t border, struct tp_atlas *atlas, struct tp_error *err);

#endif
