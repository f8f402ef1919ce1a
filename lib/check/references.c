/* Whether what a map refers to is there: tiles, images, templates, objects and files. */
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/path.h"
#include "check/inspection.h"
#include "model/tile_index.h"

struct tp_title tp_title_of(const struct tp_object *object)
{
    struct tp_title title;
    const char *noun = tp_same_text(object->class_name, "event") ? "event" : "object";
    if (object->name)
        snprintf(title.text, sizeof title.text, "%s \"%.*s\"", noun,
                 (int)tp_utf8_prefix(object->name, 64), object->name);
    else
        snprintf(title.text, sizeof title.text, object->id ? "%s #%d" : "%s", noun, object->id);
    return title;
}

static bool is_known(const struct tp_inspection *inspection, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(inspection->map, tile);
    return tp_unflipped(tile) == TP_EMPTY ||
           (link && tp_tileset_has(link->tileset,
                                   inspection->tile_counts[link - inspection->map->links.items],
                                   (int32_t)tp_unflipped(tile) - link->first));
}

static void report_tile(const struct tp_inspection *inspection, struct tp_site site, tp_tile tile)
{
    const struct tp_link *link = tp_map_link_of(inspection->map, tile);
    if (link)
        tp_report(inspection->findings, TP_RULE_UNKNOWN_TILE, site,
                  "tile %u is unknown: the tileset \"%s\" has no id %d", tp_unflipped(tile),
                  tp_or_empty(link->tileset->name), (int32_t)tp_unflipped(tile) - link->first);
    else
        tp_report(inspection->findings, TP_RULE_UNKNOWN_TILE, site,
                  "tile %u is in none of the map's tilesets", tp_unflipped(tile));
}

static bool check_cells(const struct tp_inspection *inspection, const struct tp_layer *layer)
{
    struct tp_tile_index index = { 0 };
    const struct tp_rect area = layer->area;
    const bool sound =
        tp_tile_index_add(&index, layer->tiles, tp_rect_count(area), inspection->err);
    bool all_known = true;
    for (size_t i = 0; sound && i < index.tiles.count; i++)
        all_known &= is_known(inspection, index.tiles.items[i]);
    for (struct tp_point cell = { area.x, area.y }; !all_known && cell.y < area.y + area.height;
         cell.y++)
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++)
            if (!is_known(inspection, tp_layer_tile(layer, cell)))
                report_tile(inspection, tp_site_of_cell(layer, cell), tp_layer_tile(layer, cell));
    tp_tile_index_release(&index);
    return sound;
}

struct owner { /* of some properties */
    struct tp_site site;
    const char *title;
    const struct tp_table *ids;
};

static bool check_attachment(const struct tp_inspection *inspection, struct owner owner,
                             const struct tp_property *property)
{
    char *path = tp_path_resolve(inspection->map->folder, property->value, inspection->err);
    if (path && *path == '/' && access(path, F_OK) != 0)
        tp_report(inspection->findings, TP_RULE_MISSING_ATTACHMENT, owner.site,
                  "%s: %s names the file %s, which is not there", owner.title,
                  property->name ? property->name : "an item", property->value);
    free(path);
    return path != NULL;
}

static bool check_properties(const struct tp_inspection *inspection, struct owner owner,
                             const struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        const struct tp_property *property = &properties->items[i];
        int64_t id;
        if (property->type == TP_TYPE_OBJECT &&
            tp_parse_int(tp_or_empty(property->value), 1, INT32_MAX, &id) &&
            tp_table_get(owner.ids, (uint64_t)id) == TP_ABSENT)
            tp_report(inspection->findings, TP_RULE_DANGLING_REFERENCE, owner.site,
                      "%s: %s refers to object #%d, which is not there", owner.title,
                      property->name ? property->name : "an item", (int)id);
        if ((property->type == TP_TYPE_FILE && *tp_or_empty(property->value) &&
             !check_attachment(inspection, owner, property)) ||
            !check_properties(inspection, owner, &property->members))
            return false;
    }
    return true;
}

/* One whose template or tileset is missing is taken as it stands. */
static bool place_object(struct tp_inspection *inspection, const struct tp_layer *layer,
                         const struct tp_object *object)
{
    struct tp_placed_object *placed = tp_list_add(&inspection->objects, inspection->err);
    struct tp_error fault;
    if (!placed)
        return false;
    placed->layer = layer;
    placed->object = object;
    const bool is_whole = tp_object_resolve(inspection->map, object, &placed->resolved, &fault);
    placed->cover = tp_cover_of(inspection->map, layer, &placed->resolved);
    if (!is_whole && object->template_path) {
        tp_error_prefix(&fault, "%s", tp_title_of(object).text);
        tp_report_error(inspection->findings, TP_RULE_MISSING_FILE, tp_site_of_object(placed),
                        &fault);
    }
    return true;
}

static bool check_object(const struct tp_inspection *inspection,
                         const struct tp_placed_object *placed, struct tp_table *ids)
{
    const struct tp_object *object = placed->object;
    const struct tp_site site = tp_site_of_object(placed);
    const struct tp_title title = tp_title_of(&placed->resolved.object);
    const uint32_t first = object->id ? tp_table_get(ids, (uint64_t)object->id) : TP_ABSENT;
    if (first != TP_ABSENT && &inspection->objects.items[first] != placed)
        tp_report(inspection->findings, TP_RULE_DUPLICATE_ID, site,
                  "%s has the id %d, as has the one at %d,%d", title.text, object->id,
                  inspection->objects.items[first].cover.middle.x,
                  inspection->objects.items[first].cover.middle.y);
    if (!is_known(inspection, object->tile))
        report_tile(inspection, site, object->tile);
    /* A tile whose middle is just outside may still show at the edge. */

    const int32_t rim =
        object->tile != TP_EMPTY &&
        !tp_object_placement(&inspection->map->grid, object, &(struct tp_rect){ 0 });
    const struct tp_rect seen = tp_rect_grown(placed->cover.bounds, rim);
    if (!inspection->map->infinite && tp_rect_is_empty(tp_rect_overlap(seen, inspection->bounds)))
        tp_report(inspection->findings, TP_RULE_OFF_MAP, site, "%s lies outside the map",
                  title.text);
    return check_properties(inspection, (struct owner){ site, title.text, ids },
                            &object->meta.properties);
}

static bool check_layer(struct tp_inspection *inspection, const struct tp_layer *layer,
                        const struct tp_table *ids)
{
    const struct tp_site site = { tp_or_empty(layer->name), false, { 0 } };
    for (size_t i = 0; i < layer->squares.count; i++)
        if (!is_known(inspection, layer->squares.items[i].tile))
            report_tile(inspection, site, layer->squares.items[i].tile);
    return (layer->kind != TP_LAYER_TILES || check_cells(inspection, layer)) &&
           tp_shelf_check_image(inspection->shelf, inspection->map->loader, &layer->image,
                                inspection->map->folder, site, &(struct tp_size){ 0 },
                                inspection->findings, inspection->err) &&
           check_properties(inspection, (struct owner){ site, "the layer", ids },
                            &layer->meta.properties);
}

bool tp_check_references(struct tp_inspection *inspection)
{
    const struct tp_map *map = inspection->map;
    struct tp_table ids = { 0 }; /* the first object that has each */
    bool sound = true;
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; sound && j < map->layers.items[i]->objects.count; j++)
            sound = place_object(inspection, map->layers.items[i],
                                 &map->layers.items[i]->objects.items[j]);
    /* An object with no id answers to the one that it would be given. */
    int32_t next_id = TP_MAX(map->next_object_id, tp_map_free_object_id(map));
    for (uint32_t i = 0; sound && i < inspection->objects.count; i++) {
        const int32_t own = inspection->objects.items[i].object->id;
        const uint64_t id = (uint64_t)(own ? own : tp_take_id(&next_id));
        sound = tp_table_get(&ids, id) != TP_ABSENT || tp_table_put(&ids, id, i, inspection->err);
    }
    sound = sound && check_properties(inspection, (struct owner){ .title = "the map", .ids = &ids },
                                      &map->meta.properties);
    for (size_t i = 0; sound && i < map->layers.count; i++)
        sound = check_layer(inspection, map->layers.items[i], &ids);
    for (size_t i = 0; sound && i < inspection->objects.count; i++)
        sound = check_object(inspection, &inspection->objects.items[i], &ids);
    tp_table_release(&ids);
    return sound;
}
