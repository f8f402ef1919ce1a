#include "edit/adopt.h"

#include "base/path.h"
#include "base/text.h"
#include "model/copy.h"
#include "model/retarget.h"

static uint64_t sheet_key(const struct tp_map *map, const struct tp_tileset *tileset)
{
    return tileset->builtin || !tileset->image.source
               ? 0
               : tp_file_key(tp_tileset_folder(map, tileset), tileset->image.source);
}

/* Asks the system about each file once, and not for each pair of tilesets. */
static bool note_files(struct tp_adoption *adoption, struct tp_error *err)
{
    const struct tp_map *host = adoption->host;
    while (adoption->files.count < host->links.count) {
        const struct tp_link *link = &host->links.items[adoption->files.count];
        const uint64_t key =
            link->source ? tp_file_key(host->folder, link->source) : sheet_key(host, link->tileset);
        if (!tp_list_push(&adoption->files, key, err))
            return false;
    }
    return true;
}

static bool may_have_file(const struct tp_adoption *adoption, size_t link, uint64_t key)
{
    return link >= adoption->files.count || adoption->files.items[link] == key;
}

bool tp_adoption_begin(struct tp_adoption *adoption, struct tp_error *err)
{
    return tp_map_rebase(adoption->guest, adoption->host->folder, err) &&
           (adoption->host == adoption->guest || note_files(adoption, err));
}

void tp_adoption_release(struct tp_adoption *adoption)
{
    tp_table_release(&adoption->tiles);
    free(adoption->files.items);
}

static bool is_same_tileset(const struct tp_adoption *adoption, const struct tp_tileset *own,
                            const struct tp_tileset *other)
{
    if (own->builtin || other->builtin)
        return own->builtin == other->builtin;
    if (!own->image.source || !other->image.source)
        return !own->image.source && !other->image.source && tp_same_text(own->name, other->name) &&
               tp_same_text(own->image.data, other->image.data);
    return tp_same_size(own->tile_size, other->tile_size) && own->margin == other->margin &&
           own->spacing == other->spacing &&
           tp_same_path(tp_tileset_folder(adoption->host, own), own->image.source,
                        tp_tileset_folder(adoption->guest, other), other->image.source);
}

struct tp_link *tp_adoption_find_link(const struct tp_adoption *adoption,
                                      struct tp_link *guest_link)
{
    struct tp_map *host = adoption->host, *guest = adoption->guest;
    struct tp_error ignored;
    const uint64_t file = guest_link->source ? tp_file_key(guest->folder, guest_link->source) : 0;
    for (size_t i = 0; guest_link->source && i < host->links.count; i++)
        if (may_have_file(adoption, i, file) && host->links.items[i].source &&
            tp_same_path(host->folder, host->links.items[i].source, guest->folder,
                         guest_link->source))
            return &host->links.items[i];
    const struct tp_tileset *other = tp_link_load(guest, guest_link, guest->folder, &ignored);
    const uint64_t sheet = other ? sheet_key(guest, other) : 0;
    for (size_t i = 0; other && i < host->links.count; i++) {
        struct tp_link *link = &host->links.items[i];
        if (!link->source && !may_have_file(adoption, i, sheet))
            continue;
        /* Two files may give one image different attributes. */
        const struct tp_tileset *own = link->source && guest_link->source
                                           ? NULL
                                           : tp_link_load(host, link, host->folder, &ignored);
        if (own && is_same_tileset(adoption, own, other))
            return link;
    }
    return NULL;
}

static struct tp_link *add_link(const struct tp_adoption *adoption,
                                const struct tp_link *guest_link, struct tp_error *err)
{
    struct tp_link *link = tp_map_add_last_link(adoption->host, err);
    const bool sound =
        link &&
        (guest_link->source ? tp_set_text(&link->source, guest_link->source, err)
                            : (link->tileset = tp_tileset_copy(guest_link->tileset, err)) != NULL);
    return sound ? link : NULL;
}

static bool is_same_entry(const struct tp_entry *a, const struct tp_entry *b)
{
    static const char *const marks[] = { "name", "glyph", "color" };
    if (tp_image_is_given(&a->image) || tp_image_is_given(&b->image))
        return tp_same_text(tp_path_name(tp_or_empty(a->image.source)),
                            tp_path_name(tp_or_empty(b->image.source))) &&
               tp_same_text(a->image.data, b->image.data) && tp_same_rect(a->part, b->part);
    const size_t count = tp_properties_text(&a->meta.properties, "name") ? 1 : TP_COUNT(marks);
    for (size_t i = 0; i < count; i++)
        if (!tp_same_text(tp_properties_text(&a->meta.properties, marks[i]),
                          tp_properties_text(&b->meta.properties, marks[i])))
            return false;
    return true;
}

/* Where no sheet fixes the ids, each map may have given its own tiles different ones. */
static bool find_entry(const struct tp_link *link, const struct tp_link *guest_link, int32_t *id)
{
    const struct tp_tileset *own = link->tileset;
    const struct tp_entry *wanted =
        guest_link->source || link->source ? NULL : tp_tileset_entry(guest_link->tileset, *id);
    const struct tp_entry *there = wanted ? tp_tileset_entry(own, *id) : NULL;
    if (!wanted || own->builtin || tp_image_is_given(&own->image) ||
        (there && is_same_entry(wanted, there)))
        return true;
    for (size_t i = 0; i < own->entries.count; i++) {
        if (is_same_entry(wanted, &own->entries.items[i])) {
            *id = own->entries.items[i].id;
            return true;
        }
    }
    return false;
}

static bool match_entry(const struct tp_adoption *adoption, struct tp_link *link,
                        const struct tp_link *guest_link, int32_t *id, struct tp_error *err)
{
    if (find_entry(link, guest_link, id))
        return true;
    struct tp_tileset *own = link->tileset;
    const struct tp_entry *wanted = tp_tileset_entry(guest_link->tileset, *id);
    *id = own->entry_end;
    struct tp_entry *entry = NULL;
    if (tp_map_link_of(adoption->host, (tp_tile)(link->first + *id)) != link)
        return tp_fail(err, "the tileset \"%s\" has no number left for another tile",
                       tp_or_empty(own->name));
    const bool sound =
        (entry = tp_tileset_enter(own, *id, err)) && tp_entry_copy(entry, wanted, err);
    if (entry)
        entry->id = *id;
    return sound;
}

/* Whether the host's tile has all that the guest's map says of its own, but for how it is spelled.
 */
static bool bears_out(const struct tp_link *link, const struct tp_link *guest_link, int32_t id)
{
    const struct tp_entry *wanted =
        guest_link->source || !link->tileset ? NULL : tp_tileset_entry_for(guest_link->tileset, id);
    if (!wanted || !find_entry(link, guest_link, &id))
        return true;
    const struct tp_entry *own = tp_tileset_entry_for(link->tileset, id);
    for (size_t i = 0; i < wanted->meta.properties.count; i++) {
        const struct tp_property *property = &wanted->meta.properties.items[i];
        if (!property->inherited && property->type != TP_TYPE_FILE &&
            !tp_same_text(property->name, "glyph") &&
            !tp_same_text(property->value, own ? tp_properties_text(&own->meta.properties,
                                                                    tp_or_empty(property->name))
                                               : NULL))
            return false;
    }
    return true;
}

/* A tile that the guest gives other attributes needs a copy of its tileset, or the host's own cells
 * would change with it. */
static struct tp_link *link_for(const struct tp_adoption *adoption, struct tp_link *guest_link,
                                int32_t id, struct tp_error *err)
{
    const struct tp_map *host = adoption->host;
    struct tp_link *link = tp_adoption_find_link(adoption, guest_link);
    if (link && bears_out(link, guest_link, id))
        return link;
    for (size_t i = link ? (size_t)(link - host->links.items) : host->links.count;
         i < host->links.count; i++)
        if (!host->links.items[i].source &&
            is_same_tileset(adoption, host->links.items[i].tileset, guest_link->tileset) &&
            bears_out(&host->links.items[i], guest_link, id))
            return &host->links.items[i];
    return add_link(adoption, guest_link, err);
}

bool tp_adoption_find_tile(const struct tp_adoption *adoption, tp_tile *tile)
{
    struct tp_link *guest_link = tp_map_link_of(adoption->guest, *tile);
    const struct tp_link *link = guest_link ? tp_adoption_find_link(adoption, guest_link) : NULL;
    int32_t id = link ? (int32_t)tp_unflipped(*tile) - guest_link->first : 0;
    if (!link || !find_entry(link, guest_link, &id))
        return false;
    const tp_tile own = (tp_tile)(link->first + id);
    *tile = own | (*tile & TP_FLIPS);
    return own <= TP_MAX_TILE && tp_map_link_of(adoption->host, own) == link;
}

bool tp_adopt_tile(struct tp_adoption *adoption, tp_tile *tile, struct tp_error *err)
{
    const tp_tile plain = tp_unflipped(*tile);
    uint32_t own = plain == TP_EMPTY || adoption->host == adoption->guest
                       ? plain
                       : tp_table_get(&adoption->tiles, plain);
    if (own == TP_ABSENT) {
        struct tp_link *guest_link = tp_map_link_of(adoption->guest, plain);
        if (!guest_link)
            return tp_fail(err, "tile %u is in none of its map's tilesets", plain);
        int32_t id = (int32_t)plain - guest_link->first;
        struct tp_link *link = link_for(adoption, guest_link, id, err);
        if (!link || !note_files(adoption, err) ||
            !match_entry(adoption, link, guest_link, &id, err))
            return false;
        own = (uint32_t)(link->first + id);
        if (own > TP_MAX_TILE || tp_map_link_of(adoption->host, own) != link)
            return tp_fail(
                err, "its tile %u has no number in this map, which gives it to the next tileset",
                plain);
        if (!tp_table_put(&adoption->tiles, plain, own, err))
            return false;
    }
    *tile = own | (*tile & TP_FLIPS);
    return true;
}

static bool adopt_named_tile(void *context, tp_tile *tile, struct tp_error *err)
{
    return tp_adopt_tile(context, tile, err);
}

struct tp_object *tp_adopt_object(struct tp_adoption *adoption, const struct tp_object *object,
                                  struct tp_layer *layer, struct tp_error *err)
{
    const struct tp_object original =
        *object; /* which may be on the same layer, and about to move */
    struct tp_object *copy = tp_layer_add_object(layer, err);
    const struct tp_retarget change = { adoption->guest, adoption->host, adoption,
                                        .tile = adopt_named_tile };
    return copy && tp_object_copy(copy, &original, err) &&
                   tp_adopt_tile(adoption, &copy->tile, err) &&
                   tp_object_retarget(copy, &change, err)
               ? copy
               : NULL;
}
