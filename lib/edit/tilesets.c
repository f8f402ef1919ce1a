#include "edit/tilesets.h"

#include <strings.h>

#include "base/nearest.h"
#include "base/path.h"
#include "base/text.h"
#include "model/retarget.h"

static bool names_a_tileset_file(const char *path)
{
    static const char *const extensions[] = { ".tsx", ".tsj", ".xml", ".json", ".tmx", ".tmj" };
    for (size_t i = 0; i < TP_COUNT(extensions); i++)
        if (strcasecmp(tp_path_extension(path), extensions[i]) == 0)
            return true;
    return false;
}

static bool cut_sheet(const struct tp_map *map, struct tp_tileset *tileset, const char *path,
                      struct tp_cutting cutting, struct tp_error *err)
{
    const char *name = tp_path_name(path);
    struct tp_image_ref *image = &tileset->image;
    tileset->name = tp_copy_text(name, strlen(name) - strlen(tp_path_extension(name)), err);
    if (!tileset->name || !tp_set_text(&image->source, path, err) ||
        !map->loader->measure_image(image, map->folder, &image->size, err))
        return false;
    tileset->tile_size = cutting.tile_size.width > 0 ? cutting.tile_size : map->grid.tile_size;
    tileset->margin = cutting.margin;
    tileset->spacing = cutting.spacing;
    const struct tp_size layout = tp_tileset_layout(tileset, image->size);
    if (tp_rect_count(tp_rect_of_size(layout)) - 1 >= TP_MAX_TILE)
        return tp_fail(err, "the sheet \"%s\" is %dx%d pixels, which does not suit tiles of %dx%d",
                       path, image->size.width, image->size.height, tileset->tile_size.width,
                       tileset->tile_size.height) ||
               tp_hint(err, "give the size of its tiles with --tile-size");
    tileset->columns = layout.width;
    tileset->count = layout.width * layout.height;
    return true;
}

static bool fill_link(struct tp_map *map, struct tp_link *link, const char *source,
                      struct tp_cutting cutting, struct tp_error *err)
{
    if (strcmp(source, tp_builtin_name) == 0)
        return (link->tileset = tp_tileset_new_builtin(err)) != NULL;
    if (names_a_tileset_file(source))
        return tp_set_text(&link->source, source, err) && tp_link_load(map, link, map->folder, err);
    return (link->tileset = tp_tileset_new(err)) &&
           cut_sheet(map, link->tileset, source, cutting, err);
}

struct tp_link *tp_add_tileset(struct tp_map *map, const char *source, struct tp_cutting cutting,
                               struct tp_error *err)
{
    struct tp_link *link = tp_map_add_last_link(map, err);
    return link && fill_link(map, link, source, cutting, err) ? link : NULL;
}

struct tp_link *tp_find_tileset(struct tp_map *map, const char *name, struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = name };
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        const struct tp_tileset *tileset = tp_link_load(map, link, map->folder, err);
        tp_nearest_offer(&nearest, tileset ? tileset->name : link->source);
        if (!(tileset && tp_same_text(tileset->name, name)) &&
            !(link->source &&
              (strcmp(link->source, name) == 0 || strcmp(tp_path_name(link->source), name) == 0)))
            continue;
        if (found != SIZE_MAX) {
            tp_error_set(err, "more than one tileset is named \"%s\"", name);
            return NULL;
        }
        found = i;
    }
    if (found != SIZE_MAX)
        return &map->links.items[found];
    tp_error_set(err, "no tileset named \"%s\"", name);
    tp_nearest_hint(&nearest, "tilesets", err);
    return NULL;
}

/* What becomes of one link's tiles. */
struct succession {
    struct tp_map *map;
    const struct tp_link *old, *heir; /* with no heir, they are erased */
    bool is_trial;                    /* nothing is changed */
    size_t used;
    bool keeps_ids;
};

static bool pass_on(void *context, tp_tile *tile, struct tp_error *err)
{
    struct succession *succession = context;
    const struct tp_link *old = succession->old, *heir = succession->heir;
    if (*tile == TP_EMPTY || tp_map_link_of(succession->map, *tile) != old)
        return true;
    const int32_t id = (int32_t)tp_unflipped(*tile) - old->first;
    const struct tp_entry *entry = old->tileset ? tp_tileset_entry_for(old->tileset, id) : NULL;
    const char *name = entry && heir ? tp_properties_text(&entry->meta.properties, "name") : NULL;
    const struct tp_entry *namesake = name ? tp_tileset_entry_named(heir->tileset, name) : NULL;
    const int32_t new_id = namesake ? namesake->id : id;
    succession->used++;
    succession->keeps_ids &= new_id == id;
    if (heir && !tp_tileset_entry_for(heir->tileset, new_id) &&
        new_id >= tp_sheet_count(succession->map, heir->tileset))
        return tp_fail(err, "the map uses the tile with id %d, and the new tileset has none", id);
    if (!succession->is_trial)
        *tile = heir ? (tp_tile)(heir->first + new_id) | (*tile & TP_FLIPS) : TP_EMPTY;
    return true;
}

static void drop_link(struct tp_map *map, struct tp_link *link)
{
    const struct tp_link *end = map->links.items + --map->links.count;
    tp_link_release(link);
    memmove(link, link + 1, (size_t)(end - link) * sizeof *link);
    tp_map_relink(map);
}

bool tp_remove_tileset(struct tp_map *map, struct tp_link *link, bool erases, struct tp_error *err)
{
    struct succession succession = { .map = map, .old = link, .is_trial = !erases };
    if (!tp_map_change_tiles(map, pass_on, &succession, err))
        return false;
    if (succession.used > 0 && !erases)
        return tp_fail(err, "the map uses tiles of that tileset") ||
               tp_hint(err, "give --force to erase them");
    drop_link(map, link);
    return true;
}

bool tp_replace_tileset(struct tp_map *map, struct tp_link *link, const char *source,
                        struct tp_cutting cutting, struct tp_error *err)
{
    struct tp_link fresh = { .first = link->first };
    struct succession succession = {
        .map = map, .old = link, .heir = &fresh, .is_trial = true, .keeps_ids = true
    };
    const size_t place = (size_t)(link - map->links.items);
    int32_t end;
    if (cutting.tile_size.width == 0 && link->tileset && link->tileset->image.source)
        cutting = (struct tp_cutting){ link->tileset->tile_size, link->tileset->margin,
                                       link->tileset->spacing };
    bool sound = fill_link(map, &fresh, source, cutting, err) &&
                 tp_link_end(map, &fresh, &end, err) &&
                 tp_map_change_tiles(map, pass_on, &succession, err);
    /* If it can take the old one's numbers, no cell changes. */
    const bool fits =
        sound && succession.keeps_ids && tp_map_link_of(map, (tp_tile)end - 1) == link;
    sound = sound &&
            (!fits || tp_map_respell_tiles(map, (tp_tile)fresh.first, (tp_tile)end, true, err));
    struct tp_link *heir = !sound ? NULL : fits ? link : tp_map_add_last_link(map, err);
    if (!heir) {
        tp_link_release(&fresh);
        return false;
    }
    fresh.first = heir->first;
    tp_link_release(heir);
    *heir = fresh;
    if (fits)
        return tp_map_respell_tiles(map, (tp_tile)fresh.first, (tp_tile)end, false, err);
    succession = (struct succession){ .map = map, .old = &map->links.items[place], .heir = heir };
    if ((sound = tp_map_change_tiles(map, pass_on, &succession, err)))
        drop_link(map, &map->links.items[place]);
    return sound;
}
