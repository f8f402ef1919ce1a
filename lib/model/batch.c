#include "model/batch.h"

#include "base/number.h"
#include "base/text.h"
#include "model/action.h"

static const tp_tile unknown_tile = TP_MAX_TILE; /* a later name may make it any tile */

struct listener {
    struct tp_map *map;
    struct tp_mention holder;
    struct tp_error *err;
};

static uint64_t key_of(struct tp_mentioned thing)
{
    return thing.name ? tp_hash_text(thing.name)
                      : tp_pair_key(thing.id, (int32_t)tp_unflipped(thing.tile));
}

static bool add_mention(const struct listener *listener, struct tp_mentioned thing)
{
    struct tp_batch *batch = listener->map->batch;
    struct tp_mention mention = listener->holder;
    const uint64_t key = key_of(thing),
                   own_key =
                       tp_hash_both(key, tp_hash_both((uintptr_t)mention.layer, mention.place));
    const uint32_t place = (uint32_t)batch->mentions.count;
    mention.next = tp_table_get(&batch->first_mentions, key);
    return tp_table_get(&batch->first_mentions, own_key) != TP_ABSENT ||
           (tp_list_push(&batch->mentions, mention, listener->err) &&
            tp_table_put(&batch->first_mentions, own_key, place, listener->err) &&
            tp_table_put(&batch->first_mentions, key, place, listener->err));
}

static bool hear_word(const struct listener *listener, struct tp_word word, bool is_tile)
{
    char *text = tp_word_text(word, listener->err);
    struct tp_mentioned thing = { .name = is_tile ? NULL : text };
    struct tp_error ignored;
    if (text && is_tile && !tp_map_parse_tile(listener->map, text, &thing.tile, &ignored))
        thing.tile = unknown_tile;
    const bool sound = text && add_mention(listener, thing);
    free(text);
    return sound;
}

static bool hear_actions(const struct listener *listener, const char *actions)
{
    for (struct tp_action action; tp_action_next(&actions, &action);)
        for (size_t i = 1; i < TP_MIN(action.count, TP_MAX_ACTION_WORDS); i++)
            if (!hear_word(listener, action.words[i],
                           i == 2 && tp_word_is(action.words[0], "tile")))
                return false;
    return true;
}

static bool hear(const struct listener *listener, const struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        const struct tp_property *property = &properties->items[i];
        const char *value = tp_or_empty(property->value);
        int64_t id;
        if (!hear(listener, &property->members) ||
            (tp_same_text(property->name, "do") && !hear_actions(listener, value)) ||
            (property->type == TP_TYPE_OBJECT && tp_parse_int(value, 1, INT32_MAX, &id) &&
             !add_mention(listener, (struct tp_mentioned){ .id = (int32_t)id })))
            return false;
    }
    return true;
}

static struct tp_object *object_of(struct tp_mention holder)
{
    return holder.place == TP_ABSENT ? NULL : &holder.layer->objects.items[holder.place];
}

static struct tp_properties *properties_of(struct tp_map *map, struct tp_mention holder)
{
    if (holder.place != TP_ABSENT)
        return &object_of(holder)->meta.properties;
    return holder.layer ? &holder.layer->meta.properties : &map->meta.properties;
}

struct visit {
    struct tp_map *map;
    tp_mention_visitor *visitor;
    const void *context;
    struct tp_error *err;
};

static bool call_visitor(const struct visit *visit, struct tp_mention holder)
{
    return visit->visitor(visit->context, properties_of(visit->map, holder), object_of(holder),
                          visit->err);
}

static bool listen_to(const struct visit *visit, struct tp_mention holder)
{
    return hear(&(struct listener){ visit->map, holder, visit->err },
                properties_of(visit->map, holder));
}

static bool visit_all(const struct visit *visit,
                      bool (*act)(const struct visit *, struct tp_mention))
{
    bool sound = act(visit, (struct tp_mention){ NULL, TP_ABSENT, 0 });
    for (size_t i = 0; sound && i < visit->map->layers.count; i++) {
        struct tp_layer *layer = visit->map->layers.items[i];
        sound = act(visit, (struct tp_mention){ layer, TP_ABSENT, 0 });
        for (uint32_t place = 0; sound && place < layer->objects.count; place++)
            sound = act(visit, (struct tp_mention){ layer, place, 0 });
    }
    return sound;
}

static bool visit_listed(const struct visit *visit, struct tp_mentioned thing)
{
    const struct tp_batch *batch = visit->map->batch;
    for (uint32_t i = tp_table_get(&batch->first_mentions, key_of(thing)); i != TP_ABSENT;
         i = batch->mentions.items[i].next)
        if (!call_visitor(visit, batch->mentions.items[i]))
            return false;
    return true;
}

bool tp_map_visit_mentions(struct tp_map *map, struct tp_mentioned thing,
                           tp_mention_visitor *visitor, const void *context, struct tp_error *err)
{
    const struct visit visit = { map, visitor, context, err };
    if (!map->batch)
        return visit_all(&visit, call_visitor);
    map->batch->knows_mentions = map->batch->knows_mentions || visit_all(&visit, listen_to);
    return map->batch->knows_mentions && visit_listed(&visit, thing) &&
           (thing.tile == TP_EMPTY ||
            visit_listed(&visit, (struct tp_mentioned){ .tile = unknown_tile }));
}

static bool holds(const struct tp_layer *layer, const struct tp_object *object)
{
    return (uintptr_t)object - (uintptr_t)layer->objects.items <
           layer->objects.count * sizeof *object;
}

bool tp_map_note_object(struct tp_map *map, const struct tp_object *object, struct tp_error *err)
{
    struct tp_layer *const *layer = map->layers.items;
    while (!holds(*layer, object))
        layer++;
    const uint32_t place = (uint32_t)(object - (*layer)->objects.items);
    return tp_map_index_object(map, *layer, place, err) &&
           (!map->batch || !map->batch->knows_mentions ||
            listen_to(&(struct visit){ map, .err = err }, (struct tp_mention){ *layer, place, 0 }));
}

void tp_map_forget_mentions(struct tp_map *map)
{
    if (!map->batch)
        return;
    tp_table_release(&map->batch->first_mentions);
    map->batch->mentions.count = 0;
    map->batch->knows_mentions = false;
}

void tp_map_end_batch(struct tp_map *map)
{
    struct tp_batch *batch = map->batch;
    if (!batch)
        return;
    for (size_t i = 0; batch->has_vacancies && i < map->layers.count; i++)
        tp_layer_close_vacancies(map->layers.items[i]);
    tp_map_forget_mentions(map);
    tp_attribute_stock_release(&batch->attributes);
    free(batch->mentions.items);
    *batch = (struct tp_batch){ 0 };
    map->batch = NULL;
}
