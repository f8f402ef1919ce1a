#include "check/shelf.h"

#include <unistd.h>

#include "base/path.h"
#include "model/lookup.h"

static bool learn_image(const struct tp_loader *loader, const struct tp_image_ref *image,
                        const char *folder, struct tp_image_facts *facts, struct tp_error *err)
{
    struct tp_error fault;
    return loader->measure_image(image, folder, &facts->size, &fault) ||
           tp_set_text(&facts->fault, fault.message, err);
}

bool tp_shelf_check_image(struct tp_shelf *shelf, const struct tp_loader *loader,
                          const struct tp_image_ref *image, const char *folder, struct tp_site site,
                          struct tp_size *size, struct tp_findings *findings, struct tp_error *err)
{
    *size = image->size;
    /* Tiled has a few images of its own, such as the tiles for automapping. */
    if (!tp_image_is_given(image) || tp_starts_with(tp_or_empty(image->source), ":/"))
        return true;
    char *path = image->source ? tp_path_resolve(folder, image->source, err) : NULL;
    uint32_t number;
    const bool sound =
        (path || !image->source) &&
        tp_names_add(&shelf->image_paths, tp_text_of(path ? path : image->data), &number, err) &&
        (number < shelf->images.count ||
         (tp_list_add(&shelf->images, err) &&
          learn_image(loader, image, folder, &shelf->images.items[number], err)));
    /* One that is there may be of a kind, such as SVG, that the game can read though we cannot. */
    const bool is_there =
        sound && shelf->images.items[number].fault && (!path || access(path, F_OK) == 0);
    free(path);
    if (!sound)
        return false;
    const struct tp_image_facts facts = shelf->images.items[number];
    const char *name = image->source ? image->source : "held in the map";
    if (facts.fault)
        tp_report(findings, is_there ? TP_RULE_UNREADABLE_IMAGE : TP_RULE_MISSING_IMAGE, site,
                  "image %s: %s", name, facts.fault);
    else if (image->size.width > 0 && !tp_same_size(image->size, facts.size))
        tp_report(findings, TP_RULE_STALE_IMAGE_SIZE, site,
                  "image %s is %dx%d, but is declared as %dx%d", name, facts.size.width,
                  facts.size.height, image->size.width, image->size.height);
    *size = facts.fault ? image->size : facts.size;
    return true;
}

static bool examine(struct tp_shelf *shelf, const struct tp_map *map,
                    const struct tp_tileset *tileset, int32_t *count, struct tp_findings *findings,
                    struct tp_error *err)
{
    const char *folder = tp_tileset_folder(map, tileset);
    const struct tp_site nowhere = { 0 };
    struct tp_size size;
    if (!tp_shelf_check_image(shelf, map->loader, &tileset->image, folder, nowhere, &size, findings,
                              err))
        return false;
    const struct tp_size layout = tp_tileset_layout(tileset, size);
    *count = (int32_t)TP_MIN((int64_t)layout.width * layout.height, TP_MAX_TILE);
    if (tp_image_is_given(&tileset->image) && size.width <= 0)
        *count = tileset->count > 0 ? tileset->count : -1;
    for (size_t i = 0; i < tileset->entries.count; i++) {
        const struct tp_entry *entry = &tileset->entries.items[i];
        if (!tp_shelf_check_image(shelf, map->loader, &entry->image, folder, nowhere, &size,
                                  findings, err))
            return false;
        for (size_t j = 0; j < entry->frames.count; j++)
            if (!tp_tileset_has(tileset, *count, entry->frames.items[j].id))
                tp_report(findings, TP_RULE_UNKNOWN_FRAME, nowhere,
                          "the animation of %s:%d has the frame %d, which is no tile",
                          tp_or_empty(tileset->name), entry->id, entry->frames.items[j].id);
    }
    return true;
}

static bool shelve(struct tp_shelf *shelf, const struct tp_map *map, const struct tp_link *link,
                   const char *path, struct tp_error *err)
{
    struct tp_shelved *shelved = tp_list_add(&shelf->tilesets, err);
    struct tp_error fault;
    if (!shelved)
        return false;
    shelved->count = -1;
    if ((shelved->tileset = map->loader->load_tileset(path, &fault)))
        return examine(shelf, map, shelved->tileset, &shelved->count, &shelved->findings, err);
    if (!tp_starts_with(link->source, ":/"))
        tp_report_error(&shelved->findings, TP_RULE_MISSING_FILE, (struct tp_site){ 0 }, &fault);
    return true;
}

static bool lend_one(struct tp_shelf *shelf, const struct tp_map *map, struct tp_link *link,
                     int32_t *count, struct tp_findings *findings, struct tp_error *err)
{
    if (link->tileset)
        return examine(shelf, map, link->tileset, count, findings, err);
    char *path = tp_path_resolve(map->folder, tp_or_empty(link->source), err);
    uint32_t number;
    const bool sound = path && tp_names_add(&shelf->paths, tp_text_of(path), &number, err) &&
                       (number < shelf->tilesets.count || shelve(shelf, map, link, path, err));
    free(path);
    if (!sound)
        return false;
    const struct tp_shelved *shelved = &shelf->tilesets.items[number];
    link->tileset = shelved->tileset;
    *count = shelved->count;
    findings->failed |= shelved->findings.failed;
    for (size_t i = 0; i < shelved->findings.list.count; i++) {
        const struct tp_finding *finding = &shelved->findings.list.items[i];
        tp_report(findings, finding->rule, finding->site, "tileset %s: %s", link->source,
                  finding->message);
    }
    return true;
}

bool tp_shelf_lend(struct tp_shelf *shelf, struct tp_map *map, int32_t *counts,
                   struct tp_findings *findings, struct tp_error *err)
{
    for (size_t i = 0; i < map->links.count; i++)
        if (!lend_one(shelf, map, &map->links.items[i], &counts[i], findings, err))
            return false;
    return true;
}

void tp_shelf_take_back(const struct tp_shelf *shelf, struct tp_map *map)
{
    for (size_t i = 0; i < map->links.count; i++)
        for (size_t j = 0; map->links.items[i].source && j < shelf->tilesets.count; j++)
            if (map->links.items[i].tileset == shelf->tilesets.items[j].tileset)
                map->links.items[i].tileset = NULL;
}

void tp_shelf_release(struct tp_shelf *shelf)
{
    for (size_t i = 0; i < shelf->tilesets.count; i++) {
        tp_tileset_free(shelf->tilesets.items[i].tileset);
        tp_findings_release(&shelf->tilesets.items[i].findings);
    }
    for (size_t i = 0; i < shelf->images.count; i++)
        free(shelf->images.items[i].fault);
    tp_names_release(&shelf->paths);
    tp_names_release(&shelf->image_paths);
    tp_free_all(shelf->tilesets.items, shelf->images.items);
}
