/* Tilesets, each loaded and examined once however many maps share it. */
#ifndef TP_CHECK_SHELF_H
#define TP_CHECK_SHELF_H

#include "base/names.h"
#include "check/finding.h"

struct tp_shelved {
    struct tp_tileset *tileset; /* NULL if it could not be loaded */
    int32_t count;              /* of the tiles on its sheet */
    struct tp_findings findings;
};

struct tp_image_facts {
    struct tp_size size;
    char *fault; /* why it cannot be read, or NULL */
};

struct tp_shelf { /* all zeros is an empty one. It is for one thread */
    struct tp_names paths, image_paths;
    TP_LIST(struct tp_shelved) tilesets;
    TP_LIST(struct tp_image_facts) images;
};

/* Lends the map each of its tilesets that has a file, reports what is wrong with any of them, and
 * gives the count of each link's sheet: -1 if that cannot be known. Call tp_shelf_take_back before
 * the map is freed, even after a failure. */
TP_MUST_CHECK bool tp_shelf_lend(struct tp_shelf *shelf, struct tp_map *map, int32_t *counts,
                                 struct tp_findings *findings, struct tp_error *err);

void tp_shelf_take_back(const struct tp_shelf *shelf, struct tp_map *map);

/* Gives the image's real size, or its declared one if it cannot be read. */
TP_MUST_CHECK bool tp_shelf_check_image(struct tp_shelf *shelf, const struct tp_loader *loader,
                                        const struct tp_image_ref *image, const char *folder,
                                        struct tp_site site, struct tp_size *size,
                                        struct tp_findings *findings, struct tp_error *err);

void tp_shelf_release(struct tp_shelf *shelf);

static inline bool tp_tileset_has(const struct tp_tileset *tileset, int32_t count, int32_t id)
{
    return count < 0 || (id >= 0 && id < count) || tp_tileset_entry_for(tileset, id);
}

#endif
