#include "model/spelling.h"

#include "base/nearest.h"
#include "base/text.h"
#include "model/object.h"

struct speller {
    enum tp_vocabulary vocabulary;
    const char *typed, *meant;
    bool is_known;
};

static void offer(struct speller *speller, const char *name)
{
    if (name && speller->vocabulary == TP_UNIT_NAMES && (name = strchr(name, '.')))
        name++;
    speller->is_known |= tp_same_text(name, speller->typed);
    if (name && !speller->meant && tp_is_slip(speller->typed, name))
        speller->meant = name;
}

static void offer_properties(struct speller *speller, const struct tp_properties *properties)
{
    for (size_t i = 0; speller->vocabulary != TP_CLASS_NAMES && i < properties->count; i++)
        offer(speller, properties->items[i].name);
}

static void offer_layer(struct speller *speller, struct tp_map *map, const struct tp_layer *layer)
{
    if (speller->vocabulary != TP_CLASS_NAMES && layer->kind == TP_LAYER_DATA)
        offer(speller, layer->name);
    for (size_t i = 0; !speller->is_known && i < layer->objects.count; i++) {
        struct tp_resolved resolved;
        struct tp_error ignored;
        if (!tp_object_resolve(map, &layer->objects.items[i], &resolved, &ignored))
            continue;
        if (speller->vocabulary == TP_CLASS_NAMES)
            offer(speller, tp_resolved_class(&resolved));
        offer_properties(speller, &resolved.object.meta.properties);
        if (resolved.base)
            offer_properties(speller, &resolved.base->meta.properties);
    }
}

bool tp_map_check_spelling(struct tp_map *map, enum tp_vocabulary vocabulary, const char *typed,
                           struct tp_error *err)
{
    static const char *const nouns[] = { "attribute", "unit", "class" };
    struct speller speller = { vocabulary, typed, NULL, typed == NULL };
    for (size_t i = 0; !speller.is_known && i < map->layers.count; i++)
        offer_layer(&speller, map, map->layers.items[i]);
    for (size_t i = 0; !speller.is_known && vocabulary != TP_CLASS_NAMES && i < map->links.count;
         i++) {
        struct tp_error ignored;
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, &ignored);
        for (size_t j = 0; tileset && j < tileset->entries.count; j++)
            offer_properties(&speller, &tileset->entries.items[j].meta.properties);
    }
    return speller.is_known || !speller.meant ||
           tp_fail(err, "nothing on the map has the %s \"%s\"", nouns[vocabulary], typed) ||
           tp_hint(err, "did you mean \"%s\"?", speller.meant);
}
