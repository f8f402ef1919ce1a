#include "edit/history.h"

#include <string.h>

#include "base/text.h"
#include "model/clone.h"

enum { PATCH_BYTES = 256 };

struct patch { /* of a layer's array, as it is on the other side of a step */
    size_t offset;
    uint8_t bytes[PATCH_BYTES];
};

struct kin { /* a layer whose array serves on both sides, once patched */
    size_t here, there;
    TP_LIST(struct patch) patches;
};

/* Crossing a step leaves it ready to be crossed back. */
struct tp_history_step {
    struct tp_map *other; /* without the arrays of its kin; NULL if only cells differ */
    TP_LIST(struct kin) kin;
    uint64_t state; /* after it */
    bool is_joined; /* to the one before */
};

static size_t size_of(const struct tp_layer *layer)
{
    return tp_rect_count(layer->area) * tp_layer_cell_size(layer);
}

static bool are_alike(const struct tp_layer *a, const struct tp_layer *b)
{
    return a->cells && b->cells && a->kind == b->kind && a->numbers == b->numbers &&
           tp_same_rect(a->area, b->area);
}

static void release_step(struct tp_history_step *step)
{
    tp_map_free(step->other);
    for (size_t i = 0; i < step->kin.count; i++)
        free(step->kin.items[i].patches.items);
    free(step->kin.items);
}

/* Brings the twin's array up to date, and notes what it held. */
static bool add_kin(struct tp_history *history, struct tp_history_step *step, size_t here,
                    size_t there, struct tp_rect cells, struct tp_error *err)
{
    enum { GLANCE = 256 * PATCH_BYTES };
    const struct tp_layer *layer = history->map->layers.items[here];
    const struct tp_rect area = layer->area;
    const char *now = layer->cells;
    char *was = history->twin->layers.items[there]->cells;
    const size_t all = size_of(layer), row = (size_t)area.width * tp_layer_cell_size(layer);
    const size_t first = tp_rect_is_empty(cells)
                             ? 0
                             : row * (size_t)tp_clamp(cells.y - area.y, 0, area.height),
                 end =
                     tp_rect_is_empty(cells)
                         ? all
                         : row * (size_t)tp_clamp(cells.y + cells.height - area.y, 0, area.height);
    if (!tp_list_push(&step->kin, ((struct kin){ .here = here, .there = there }), err))
        return false;
    for (size_t glance = first; glance < end; glance += GLANCE) {
        const size_t stop = TP_MIN(glance + GLANCE, end);
        for (size_t at = memcmp(now + glance, was + glance, stop - glance) ? glance : stop;
             at < stop; at += PATCH_BYTES) {
            const size_t size = TP_MIN(all - at, PATCH_BYTES);
            if (memcmp(now + at, was + at, size) == 0)
                continue;
            struct patch *patch = tp_list_add(&step->kin.items[step->kin.count - 1].patches, err);
            if (!patch)
                return false;
            patch->offset = at;
            memcpy(patch->bytes, was + at, size);
            memcpy(was + at, now + at, size);
        }
    }
    return true;
}

static void move_cells(struct tp_layer *to, struct tp_layer *from)
{
    to->cells = from->cells;
    from->cells = NULL;
}

/* The twin's layer that is most likely this one as it was, or SIZE_MAX. */
static size_t find_kin(const struct tp_map *twin, const struct tp_layer *layer)
{
    size_t found = SIZE_MAX;
    for (size_t i = twin->layers.count; i-- > 0;)
        if (are_alike(twin->layers.items[i], layer) &&
            tp_same_text(twin->layers.items[i]->name, layer->name))
            found = i;
    return found;
}

static bool take_step(struct tp_history *history, struct tp_extent extent,
                      struct tp_history_step *step, struct tp_error *err)
{
    const struct tp_map *map = history->map;
    for (size_t i = 0; extent.layer && i < map->layers.count; i++)
        if (map->layers.items[i] == extent.layer &&
            are_alike(extent.layer, history->twin->layers.items[i]))
            return add_kin(history, step, i, i, extent.cells, err);
    struct tp_map *twin = tp_map_clone_outline(map, err);
    bool sound = twin != NULL;
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const size_t there = find_kin(history->twin, map->layers.items[i]);
        if (there == SIZE_MAX)
            sound = tp_layer_clone_cells(twin->layers.items[i], map->layers.items[i], err);
        else if ((sound = add_kin(history, step, i, there, extent.cells, err)))
            move_cells(twin->layers.items[i], history->twin->layers.items[there]);
    }
    step->other = history->twin;
    history->twin = twin;
    return sound;
}

/* Swaps the patches with the twin's cells, and gives the map the same. */
static void swap_patches(struct kin *kin, const struct tp_layer *twin, const struct tp_layer *layer)
{
    for (struct patch *patch = kin->patches.items;
         patch && patch < kin->patches.items + kin->patches.count; patch++) {
        const size_t size = TP_MIN(size_of(twin) - patch->offset, PATCH_BYTES);
        char *cells = (char *)layer->cells + patch->offset,
             *twins = (char *)twin->cells + patch->offset;
        memcpy(cells, patch->bytes, size);
        memcpy(patch->bytes, twins, size);
        memcpy(twins, cells, size);
    }
}

static bool cross(struct tp_history *history, struct tp_history_step *step, struct tp_error *err)
{
    struct tp_map *other = step->other,
                  *map = other ? tp_map_clone_outline(other, err) : history->map;
    for (size_t i = 0; other && map && i < map->layers.count; i++) {
        if (!tp_layer_clone_cells(map->layers.items[i], other->layers.items[i], err)) {
            tp_map_free(map);
            return false;
        }
    }
    for (size_t i = 0; map && i < step->kin.count; i++) {
        struct kin *kin = &step->kin.items[i];
        struct tp_layer *twin = history->twin->layers.items[kin->here],
                        *layer = history->map->layers.items[kin->here];
        swap_patches(kin, twin, layer);
        if (other) {
            move_cells(other->layers.items[kin->there], twin);
            move_cells(map->layers.items[kin->there], layer);
        }
        *kin = (struct kin){ kin->there, kin->here, kin->patches };
    }
    if (other && map) {
        tp_map_free(history->map);
        history->map = map;
        history->remakes++;
        step->other = history->twin;
        history->twin = other;
    }
    return map != NULL;
}

bool tp_history_begin(struct tp_history *history, struct tp_map *map, struct tp_error *err)
{
    *history = (struct tp_history){ .map = map, .twin = tp_map_clone(map, NULL, err) };
    return history->twin != NULL;
}

bool tp_history_record(struct tp_history *history, struct tp_extent extent, struct tp_error *err)
{
    struct tp_history_step step = { .state = ++history->last_state };
    bool sound = take_step(history, extent, &step, err);
    if (sound && (step.other || (step.kin.count > 0 && step.kin.items->patches.count > 0))) {
        while (history->steps.count > history->done)
            release_step(&history->steps.items[--history->steps.count]);
        if ((sound = tp_list_push(&history->steps, step, err))) {
            history->done++;
            return true;
        }
    }
    release_step(&step);
    return sound;
}

void tp_history_join(struct tp_history *history)
{
    if (history->done > 1)
        history->steps.items[history->done - 1].is_joined = true;
}

bool tp_history_revert(struct tp_history *history, struct tp_error *err)
{
    struct tp_history_step step = { 0 };
    const bool sound =
        take_step(history, (struct tp_extent){ 0 }, &step, err) && cross(history, &step, err);
    release_step(&step);
    return sound;
}

bool tp_history_undo(struct tp_history *history, struct tp_error *err)
{
    for (bool goes_on = true; goes_on && history->done > 0; history->done--) {
        goes_on = history->steps.items[history->done - 1].is_joined;
        if (!cross(history, &history->steps.items[history->done - 1], err))
            return false;
    }
    return true;
}

bool tp_history_redo(struct tp_history *history, struct tp_error *err)
{
    for (const size_t first = history->done;
         history->done < history->steps.count &&
         (history->done == first || history->steps.items[history->done].is_joined);
         history->done++)
        if (!cross(history, &history->steps.items[history->done], err))
            return false;
    return true;
}

uint64_t tp_history_state(const struct tp_history *history)
{
    return history->done > 0 ? history->steps.items[history->done - 1].state : 0;
}

void tp_history_release(struct tp_history *history)
{
    for (size_t i = 0; i < history->steps.count; i++)
        release_step(&history->steps.items[i]);
    free(history->steps.items);
    tp_map_free(history->map);
    tp_map_free(history->twin);
}
