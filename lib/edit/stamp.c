#include "edit/stamp.h"

#include "base/number.h"
#include "edit/layers.h"
#include "model/copy.h"

struct stamper {
    struct tp_map *map, *source;
    struct tp_motion motion;
    struct tp_adoption adoption;
    struct tp_mask mask;
    struct tp_rect bounds;     /* of the cells that can change */
    struct tp_layer **targets; /* by the source's layers */
    size_t *object_counts;     /* by those too: how many each target had before */
    struct tp_table new_ids;
    struct tp_error *err;
};

static bool begin(struct stamper *stamper, struct tp_rect area, struct tp_stamping stamping)
{
    const struct tp_map *map = stamper->map;
    const struct tp_rect whole = tp_rect_of_size(map->grid.size);
    stamper->motion = (struct tp_motion){ stamper->source->grid, map->grid,        area,
                                          stamping.corner,       stamping.turning, false };
    stamper->adoption = (struct tp_adoption){ .host = stamper->map, .guest = stamper->source };
    const struct tp_rect landing = tp_motion_bounds(&stamper->motion);
    stamper->bounds = map->infinite ? landing : tp_rect_overlap(landing, whole);
    return tp_motion_check(&stamper->motion, stamper->err) &&
           tp_check_cells(landing, stamper->err) &&
           (!tp_rect_is_empty(stamper->bounds) || tp_fail_outside(landing, whole, stamper->err)) &&
           tp_mask_find(stamper->map, stamping.where, stamper->bounds, &stamper->mask,
                        stamper->err) &&
           (stamper->targets =
                tp_alloc(stamper->source->layers.count, sizeof *stamper->targets, stamper->err)) &&
           (stamper->object_counts = tp_alloc(stamper->source->layers.count,
                                              sizeof *stamper->object_counts, stamper->err)) &&
           tp_adoption_begin(&stamper->adoption, stamper->err);
}

static void end(struct stamper *stamper)
{
    tp_adoption_release(&stamper->adoption);
    tp_table_release(&stamper->new_ids);
    tp_free_all(stamper->mask.flags, stamper->targets, stamper->object_counts);
}

/* Whether an object from this cell has somewhere to go. One off the source's edge goes with it. */
static bool lands(const struct stamper *stamper, struct tp_point middle)
{
    const struct tp_point cell = tp_motion_cell(&stamper->motion, middle);
    if (!tp_rect_holds(stamper->motion.area, middle))
        return stamper->source != stamper->map && !stamper->mask.flags;
    return tp_rect_holds(stamper->bounds, cell) && tp_mask_passes(&stamper->mask, cell);
}

static const char *name_target_layer(void *context, const char *name)
{
    const struct stamper *stamper = context;
    struct tp_error ignored;
    const struct tp_layer *layer = tp_map_find_layer(stamper->source, name, &ignored);
    const struct tp_layer *target =
        layer ? stamper->targets[tp_layer_place(stamper->source, layer)] : NULL;
    return !target                                                              ? name
           : !name && target == tp_map_find_layer(stamper->map, NULL, &ignored) ? NULL
                                                                                : target->name;
}

/* A copy's events name cells in place of objects, whose names are now shared. */
static bool copy_object(struct stamper *stamper, const struct tp_layer *layer, size_t index,
                        struct tp_layer *target)
{
    const bool is_foreign = stamper->source != stamper->map;
    const struct tp_point middle =
        tp_object_middle(stamper->source, layer, &layer->objects.items[index]);
    if (!lands(stamper, middle) ||
        (!is_foreign && tp_object_fires_at_start(&layer->objects.items[index])))
        return true;
    struct tp_retarget places = tp_motion_retarget(&stamper->motion, stamper->source, is_foreign);
    const struct tp_retarget layers = { .from = stamper->source,
                                        .to = stamper->source,
                                        .context = stamper,
                                        .layer = name_target_layer };
    const struct tp_vector was = tp_layer_lift(stamper->source, layer),
                           now = tp_layer_lift(stamper->map, target);
    places.pins_names = true;
    struct tp_object draft, *copy = NULL;
    const bool sound =
        tp_object_copy(&draft, &layer->objects.items[index], stamper->err) &&
        tp_object_retarget(&draft, &places, stamper->err) &&
        (!is_foreign || tp_object_retarget(&draft, &layers, stamper->err)) &&
        (copy = tp_adopt_object(&stamper->adoption, &draft, target, stamper->err)) &&
        tp_motion_object(&stamper->motion, stamper->map, (struct tp_found_object){ target, copy },
                         middle, (struct tp_vector){ was.x - now.x, was.y - now.y }, stamper->err);
    tp_thing_release(&tp_object_schema, &draft);
    if (sound && copy->id > 0) {
        const int32_t id = tp_take_id(&stamper->map->next_object_id), old = copy->id;
        copy->id = id;
        return tp_table_put(&stamper->new_ids, (uint64_t)old, (uint32_t)id, stamper->err);
    }
    return sound;
}

/* Among the copies, a reference follows to the copy. A prefab's reference to what was left behind
 * must not come to mean one of the map's own objects. */
static bool renumber_references(const struct stamper *stamper, struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        int64_t old;
        char text[TP_NUMBER_SIZE];
        if (!renumber_references(stamper, &property->members))
            return false;
        if (property->type != TP_TYPE_OBJECT ||
            !tp_parse_int(tp_or_empty(property->value), 1, INT32_MAX, &old))
            continue;
        const uint32_t id = tp_table_get(&stamper->new_ids, (uint64_t)old);
        tp_format_int(text, id != TP_ABSENT ? id : stamper->source == stamper->map ? old : 0);
        if (!tp_set_text(&property->value, text, stamper->err))
            return false;
    }
    return true;
}

static bool needs_ids(const struct tp_map *map)
{
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            if (map->layers.items[i]->objects.items[j].id > 0 ||
                tp_properties_refer_to_objects(
                    &map->layers.items[i]->objects.items[j].meta.properties))
                return true;
    return false;
}

static bool copy_objects(struct stamper *stamper)
{
    struct tp_map *source = stamper->source;
    if (needs_ids(source)) {
        tp_map_number_objects(source);
        tp_map_number_objects(stamper->map);
        stamper->map->next_object_id =
            TP_MAX(stamper->map->next_object_id, tp_map_free_object_id(stamper->map));
    }
    bool sound = true;
    for (size_t i = 0; i < source->layers.count; i++) {
        const struct tp_layer *layer = source->layers.items[i];
        stamper->object_counts[i] = stamper->targets[i] ? stamper->targets[i]->objects.count : 0;
        for (size_t j = 0, count = layer->objects.count; sound && stamper->targets[i] && j < count;
             j++)
            sound = copy_object(stamper, layer, j, stamper->targets[i]);
    }
    for (size_t i = 0; i < source->layers.count; i++)
        for (size_t j = stamper->object_counts[i];
             sound && stamper->targets[i] && j < stamper->targets[i]->objects.count; j++)
            sound = renumber_references(stamper,
                                        &stamper->targets[i]->objects.items[j].meta.properties);
    return sound;
}

/* Stamping */

static struct tp_layer *find_namesake(const struct stamper *stamper, size_t index)
{
    const struct tp_layer *layer = stamper->source->layers.items[index];
    for (size_t i = 0; layer->kind != TP_LAYER_IMAGE && i < stamper->map->layers.count; i++) {
        struct tp_layer *own = stamper->map->layers.items[i];
        bool is_free = own->kind == layer->kind && tp_same_text(own->name, layer->name);
        for (size_t j = 0; is_free && j < index; j++)
            is_free = stamper->targets[j] != own;
        if (is_free)
            return own;
    }
    return NULL;
}

/* A new layer goes on top, of the map or of its group. Each image is a layer to itself. */
static struct tp_layer *add_like(const struct stamper *stamper, const struct tp_layer *layer)
{
    const struct tp_motion *motion = &stamper->motion;
    struct tp_layer *copy = tp_layer_copy_empty(layer, stamper->err);
    struct tp_layer *parent =
        layer->parent ? stamper->targets[tp_layer_place(stamper->source, layer->parent)] : NULL;
    if (!copy)
        return NULL;
    const struct tp_vector was = tp_grid_project(
        &motion->from,
        tp_grid_center(&motion->from, (struct tp_point){ motion->area.x, motion->area.y }));
    const struct tp_vector now =
        tp_grid_project(&motion->to, tp_grid_center(&motion->to, motion->corner));
    if (layer->kind == TP_LAYER_IMAGE)
        copy->offset =
            (struct tp_vector){ copy->offset.x + now.x - was.x, copy->offset.y + now.y - was.y };
    copy->id = copy->digits = 0;
    copy->shift = (struct tp_point){ 0 };
    return tp_insert_layer(stamper->map, copy, (struct tp_spot_in_stack){ TP_AT_TOP, parent },
                           stamper->err)
               ? copy
               : NULL;
}

bool tp_stamp(struct tp_map *map, struct tp_map *prefab, struct tp_stamping stamping,
              struct tp_error *err)
{
    struct stamper stamper = { .map = map, .source = prefab, .err = err };
    const struct tp_carriage carriage = { &stamper.motion, &stamper.adoption, &stamper.mask,
                                          stamping.is_opaque };
    const struct tp_layer *lowest = stamping.layer ? tp_map_find_layer(prefab, NULL, err) : NULL;
    struct tp_rect area;
    bool sound =
        (!stamping.layer || (lowest && tp_layer_expect(stamping.layer, TP_LAYER_TILES, err))) &&
        tp_map_content(prefab, &area, err) && begin(&stamper, area, stamping);
    for (size_t i = 0; sound && i < prefab->layers.count; i++) {
        const struct tp_layer *layer = prefab->layers.items[i];
        struct tp_layer **target = &stamper.targets[i];
        if (layer->kind == TP_LAYER_SQUARES)
            sound = tp_fail(err, "a layer of squares cannot be stamped");
        else if (!(*target = layer == lowest ? stamping.layer : find_namesake(&stamper, i)))
            sound = (*target = add_like(&stamper, layer)) != NULL;
        sound = sound && (!tp_layer_has_cells(layer) ||
                          (tp_map_grow_layer(map, *target, stamper.bounds, err) &&
                           tp_carry_cells(&carriage, layer, *target, err)));
    }
    sound = sound && copy_objects(&stamper);
    end(&stamper);
    return sound;
}

/* Copying and moving */

static bool carry_part(struct stamper *stamper, struct tp_layer *layer, enum tp_taking taking)
{
    const struct tp_rect area = stamper->motion.area, held = tp_rect_overlap(area, layer->area);
    const struct tp_motion lifting = {
        stamper->motion.from, stamper->motion.from, held, { held.x, held.y }, { 0 }, false
    };
    struct tp_layer lifted = {
        .kind = layer->kind, .name = layer->name, .numbers = layer->numbers, .area = held
    };
    bool sound =
        (lifted.cells = tp_alloc(tp_rect_count(held), tp_layer_cell_size(layer), stamper->err)) &&
        tp_carry_cells(&(struct tp_carriage){ .motion = &lifting, .is_opaque = true }, layer,
                       &lifted, stamper->err);
    /* A cell that --where keeps from going stays where it is. */
    for (size_t i = 0; sound && taking == TP_MOVE && i < tp_rect_count(held); i++) {
        const struct tp_point cell = tp_rect_point(held, i);
        if (!tp_mask_passes(&stamper->mask, tp_motion_cell(&stamper->motion, cell)))
            continue;
        if (layer->kind == TP_LAYER_DATA)
            sound = tp_layer_set_value(layer, tp_rect_index(layer->area, cell.x, cell.y), NAN,
                                       stamper->err);
        else
            layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)] = TP_EMPTY;
    }
    sound = sound &&
            (tp_rect_is_empty(held) ||
             tp_map_grow_layer(stamper->map, layer, stamper->bounds, stamper->err)) &&
            tp_carry_cells(&(struct tp_carriage){ &stamper->motion, NULL, &stamper->mask, true },
                           &lifted, layer, stamper->err);
    free(lifted.cells);
    return sound;
}

static bool move_objects(struct stamper *stamper, bool moves_targets)
{
    struct tp_map *map = stamper->map;
    const struct tp_retarget targets = tp_motion_retarget(&stamper->motion, map, false);
    bool sound = !moves_targets || tp_map_retarget(&targets, stamper->err);
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = stamper->targets[i];
        for (size_t j = 0; sound && layer && j < layer->objects.count; j++) {
            const struct tp_found_object found = { layer, &layer->objects.items[j] };
            const struct tp_point middle = tp_object_middle(map, layer, found.object);
            sound = !tp_rect_holds(stamper->motion.area, middle) ||
                    tp_object_fires_at_start(found.object) ||
                    !tp_mask_passes(&stamper->mask, tp_motion_cell(&stamper->motion, middle)) ||
                    tp_motion_object(&stamper->motion, map, found, middle, (struct tp_vector){ 0 },
                                     stamper->err);
        }
    }
    return sound;
}

bool tp_carry_area(struct tp_map *map, struct tp_rect area, enum tp_taking taking,
                   struct tp_stamping stamping, struct tp_error *err)
{
    const struct tp_rect whole = tp_rect_of_size(map->grid.size);
    struct stamper stamper = { .map = map, .source = map, .err = err };
    bool sound = (map->infinite || tp_rect_contains(whole, area) ||
                  (tp_rect_is_empty(tp_rect_overlap(whole, area))
                       ? tp_fail_outside(area, whole, err)
                       : tp_fail(err, "the cells to take are partly outside the map"))) &&
                 tp_check_size(tp_rect_size(area), err) && begin(&stamper, area, stamping);
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        stamper.targets[i] =
            !stamping.layer || tp_layer_is_within(layer, stamping.layer) ? layer : NULL;
        sound = !stamper.targets[i] || !tp_layer_has_cells(layer) ||
                carry_part(&stamper, layer, taking);
    }
    sound = sound &&
            (taking == TP_COPY ? tp_map_pin_objects(map, area, true, err) && copy_objects(&stamper)
                               : move_objects(&stamper, !stamping.layer));
    end(&stamper);
    return sound;
}
