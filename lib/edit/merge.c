#include "edit/merge.h"

#include "edit/merge_steps.h"
#include "model/object.h"

static const struct tp_color alarm_red = { { 0xff, 0x20, 0x20, 0xff }, true };

/* Moves a layer's contents into a new one on top of the map. */
static struct tp_layer *adopt(struct tp_map *map, struct tp_layer *layer, struct tp_layer *group,
                              struct tp_error *err)
{
    struct tp_layer *room = tp_map_add_layer(map, TP_LAYER_GROUP, NULL, group, err);
    if (room) {
        tp_swap(*room, *layer);
        room->parent = group;
        room->id = 0;
    }
    return room;
}

/* All of their layers, as they stand. */
static bool adopt_all(struct tp_map *ours, struct tp_map *theirs, struct tp_layer *conflicts,
                      struct tp_error *err)
{
    struct tp_layer *top = tp_map_add_layer(ours, TP_LAYER_GROUP, "theirs", conflicts, err);
    const size_t first = ours->layers.count;
    struct tp_table places = { 0 };
    bool sound = top != NULL;
    for (uint32_t i = 0; sound && i < theirs->layers.count; i++) {
        struct tp_layer *layer = theirs->layers.items[i];
        const uint32_t group = tp_table_get(&places, (uintptr_t)layer->parent);
        sound =
            tp_table_put(&places, (uintptr_t)layer, i, err) &&
            tp_append_text(&layer->name, " (theirs)", err) &&
            adopt(ours, layer, group == TP_ABSENT ? top : ours->layers.items[first + group], err);
    }
    if (top)
        top->visible = false;
    tp_table_release(&places);
    return sound;
}

static bool add_text(struct tp_object *marker, const char *name, const char *text,
                     struct tp_error *err)
{
    return !text || tp_properties_add(&marker->meta.properties, name, TP_TYPE_STRING, text, err);
}

static bool add_marker(struct tp_sides *sides, struct tp_layer *layer,
                       const struct tp_change *conflict)
{
    static const char *const names[TP_SIDES] = { "base", "ours", "theirs" };
    const struct tp_subject *subject = &conflict->subject;
    const char *what = tp_say(sides, "%s%s%s%s%s%s%s", subject->kind, subject->name ? " " : "",
                              tp_or_empty(subject->name), subject->within ? " in " : "",
                              tp_or_empty(subject->within), conflict->attribute ? ": " : "",
                              tp_or_empty(conflict->attribute));
    struct tp_object *marker = tp_layer_add_object(layer, sides->err);
    bool sound = marker && (!sides->failed || tp_fail_memory(sides->err)) &&
                 tp_set_text(&marker->name, what, sides->err) &&
                 tp_set_text(&marker->class_name, TP_CONFLICT, sides->err);
    for (enum tp_side side = 0; sound && side < TP_SIDES; side++)
        sound = add_text(marker, names[side], conflict->values[side], sides->err);
    if (sound)
        tp_object_place(&sides->maps[TP_OURS]->grid, marker,
                        tp_rect_is_empty(subject->cells) ? (struct tp_rect){ 0, 0, 1, 1 }
                                                         : subject->cells);
    return sound;
}

/* Makes the group if `*group` is NULL. */
static bool open_group(struct tp_map *map, struct tp_layer **group, struct tp_error *err)
{
    return *group || ((*group = tp_map_add_layer(map, TP_LAYER_GROUP, "conflicts", NULL, err)) &&
                      tp_properties_add(&(*group)->meta.properties, "role", TP_TYPE_STRING,
                                        TP_CONFLICT, err));
}

static bool add_asides(struct tp_merger *merger, struct tp_layer **group)
{
    struct tp_map *ours = merger->sides.maps[TP_OURS];
    for (size_t i = 0; i < merger->asides.count; i++) {
        merger->asides.items[i]->visible = false;
        if (!open_group(ours, group, merger->sides.err) ||
            !adopt(ours, merger->asides.items[i], *group, merger->sides.err))
            return false;
    }
    return true;
}

static bool add_markers(struct tp_sides *sides, struct tp_layer **group)
{
    struct tp_map *ours = sides->maps[TP_OURS];
    if (sides->changes->list.count == 0)
        return true;
    struct tp_layer *layer =
        open_group(ours, group, sides->err)
            ? tp_map_add_layer(ours, TP_LAYER_OBJECTS, "markers", *group, sides->err)
            : NULL;
    if (!layer)
        return false;
    layer->color = alarm_red;
    layer->offset = tp_map_ground_offset(ours);
    for (size_t i = 0; i < sides->changes->list.count; i++)
        if (!add_marker(sides, layer, &sides->changes->list.items[i]))
            return false;
    return true;
}

static bool merge(struct tp_merger *merger, struct tp_map *base, struct tp_map *ours,
                  struct tp_map *theirs)
{
    struct tp_sides *sides = &merger->sides;
    struct tp_layer *group = NULL;
    bool is_askew;
    if (!tp_unify_paths(sides) || !tp_unify_tiles(sides) || !tp_match_layers(sides) ||
        !tp_match_objects(sides, false) || !tp_merge_frames(sides, &is_askew) ||
        !tp_match_objects(sides, is_askew) || !tp_unify_ids(sides))
        return false;
    const int32_t counters[] = { tp_next_object_id(ours), tp_next_object_id(theirs) };
    const int32_t next_id = TP_MAX(counters[0], counters[1]);
    if (!(is_askew
              ? open_group(ours, &group, sides->err) && adopt_all(ours, theirs, group, sides->err)
              : tp_merge_stack(merger) && add_asides(merger, &group)))
        return false;
    /* An id that either side has let go is never used again. */
    if (next_id > tp_map_free_object_id(ours) || ours->next_object_id > 0)
        ours->next_object_id = next_id;

    /* Their grid goes with their layers. And the size that an infinite map states means nothing. */
    if (is_askew) {
        theirs->grid.size = base->grid.size = ours->grid.size;
        theirs->infinite = base->infinite = ours->infinite;
        theirs->grid.stagger_index = base->grid.stagger_index;
    } else if (ours->infinite && theirs->infinite) {
        theirs->grid.size = ours->grid.size;
    }
    return tp_merge_thing(sides, (struct tp_subject){ .kind = "map" }, &tp_map_schema,
                          (void *[]){ base, ours, theirs }) &&
           tp_merge_tilesets(sides) && add_markers(sides, &group);
}

bool tp_merge(struct tp_map *base, struct tp_map *ours, struct tp_map *theirs,
              struct tp_changes *conflicts, struct tp_error *err)
{
    struct tp_merger merger = {
        .sides = { .maps = { base, ours, theirs }, .changes = conflicts, .err = err }
    };
    const bool sound = merge(&merger, base, ours, theirs);
    for (size_t i = 0; i < merger.asides.count; i++)
        tp_layer_free(merger.asides.items[i]);
    free(merger.asides.items);
    tp_sides_release(&merger.sides);
    return sound;
}
