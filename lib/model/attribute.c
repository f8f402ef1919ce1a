#include "model/attribute.h"

#include <ctype.h>

#include "base/bins.h"
#include "base/nearest.h"
#include "model/cover.h"
#include "model/tile_index.h"

struct covering {
    const struct tp_object *object;
    struct tp_cover cover;
    double value;
};

/* A layer's part in deciding the attribute. */
struct source {
    enum source_kind { OPENS_EMPTY, TILE_VALUES, COLLISION, COVERINGS, DATA_VALUES } kind;
    const struct tp_layer *layer;
};

struct tp_attribute {
    struct tp_map *map;
    const char *name;
    char *unit_name; /* NAME.UNIT, or NULL */
    struct tp_viewpoint viewpoint;
    bool is_solid;
    TP_LIST(struct source) sources; /* the weakest first */
    struct tp_tile_index tiles;
    TP_LIST(double) tile_values;        /* by the number that `tiles` gives */
    TP_LIST(struct covering) coverings; /* the objects that set it, lowest first */
    struct tp_bins bins;                /* of those */
    uint64_t key; /* of all that it was opened with, but for the viewpoint's self */
    bool is_idle; /* in its stock */
    const struct tp_attribute *compared; /* by the last tp_attribute_may_be_set */
    size_t silent_tiles;                 /* so many of that one's tiles do not set this */
};

/* The cells being read, and where their values go. */
struct window {
    struct tp_rect cells;
    double *values;
};

/* Also true of a unit's own version of the attribute, as "cost.boat" is of "cost". */
static bool is_kind(const char *name, const char *kind)
{
    return tp_starts_with(name, kind) && (!name[strlen(kind)] || name[strlen(kind)] == '.');
}

bool tp_is_truth_attribute(const char *name)
{
    return is_kind(name, "solid") || is_kind(name, "opaque");
}

bool tp_is_known_attribute(const char *name)
{
    return is_kind(name, "cost") || tp_is_truth_attribute(name) || tp_is_sides_attribute(name);
}

bool tp_is_sides_attribute(const char *name)
{
    return is_kind(name, "blocks");
}

bool tp_parse_sides(const char *text, double *value, struct tp_error *err)
{

    unsigned sides = 0;
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        char name[8] = "";
        int way;
        length = strcspn(text, ", ");
        for (size_t i = 0; i < TP_MIN(length, sizeof name - 1); i++)
            name[i] = (char)tolower((uint8_t)text[i]);
        if (!tp_parse_word(name, tp_direction_names, &way, err))
            return false;
        sides |= 1U << way & UINT8_MAX;
    }
    *value = sides;
    return true;
}

double tp_sides_turned(const struct tp_grid *grid, double sides, tp_tile flips)
{
    if (!(sides > 0 && sides <= UINT8_MAX))
        return sides;
    unsigned turned = 0;
    for (unsigned way = 0; way < TP_DIRECTIONS; way++)
        turned |=
            ((unsigned)sides >> way & 1)
            << tp_way_turned(way, grid->orientation == TP_HEXAGONAL ? flips & ~TP_FLIP_D : flips);
    return turned;
}

static bool value_of(const struct tp_property *property, double *value, struct tp_error *err)
{
    *value = NAN;
    if (property && tp_is_sides_attribute(property->name))
        return tp_parse_sides(tp_or_empty(property->value), value, err) ||
               tp_while(err, "%s", property->name);
    return !property || tp_parse_quantity(tp_or_empty(property->value), value) ||
           tp_fail(err, "%s is \"%s\", expected a number, true or false", property->name,
                   tp_or_empty(property->value));
}

static const struct tp_property *tile_property(const struct tp_attribute *attribute,
                                               const struct tp_entry *entry)
{
    if (!entry)
        return NULL;
    const struct tp_property *preferred =
        attribute->unit_name ? tp_properties_find(&entry->meta.properties, attribute->unit_name)
                             : NULL;
    return preferred ? preferred : tp_properties_find(&entry->meta.properties, attribute->name);
}

/* On a collision layer, an object that does not say is solid. */
static bool note_object(struct tp_attribute *attribute, const struct tp_layer *layer,
                        const struct tp_object *object, bool collides, struct tp_error *err)
{
    struct tp_resolved resolved;
    struct covering covering = { .object = object };
    if (object->id == TP_VACANT)
        return true;
    if (!tp_object_resolve(attribute->map, object, &resolved, err))
        return false;
    const struct tp_property *preferred =
        attribute->unit_name ? tp_resolved_property(&resolved, attribute->unit_name) : NULL;
    if (!value_of(preferred ? preferred : tp_resolved_property(&resolved, attribute->name),
                  &covering.value, err))
        return tp_while(err, "object \"%s\" (id %d)", tp_or_empty(resolved.object.name),
                        object->id);
    if (isnan(covering.value) && !collides)
        return true;
    covering.value = isnan(covering.value) ? 1 : covering.value;
    covering.cover = tp_cover_of(attribute->map, layer, &resolved);
    return tp_list_push(&attribute->coverings, covering, err);
}

static bool closes_empty(const struct tp_attribute *attribute)
{
    return attribute->is_solid &&
           tp_same_text(tp_properties_text(&attribute->map->meta.properties, "empty"), "solid");
}

static bool collides(const struct tp_attribute *attribute, const struct tp_layer *layer,
                     const struct tp_layer *const *named)
{
    for (const struct tp_layer *part = layer; attribute->is_solid && part; part = part->parent)
        for (size_t i = 0; i < attribute->viewpoint.solid_layers.count; i++)
            if (part == named[i])
                return true;
    return attribute->is_solid && tp_layer_has_role(layer, "collision");
}

static bool has_part(const struct tp_attribute *attribute, enum source_kind kind,
                     const struct tp_layer *layer, const struct tp_layer *const *named)
{
    if (attribute->viewpoint.only && layer != attribute->viewpoint.only)
        return false;
    switch (kind) {
    case OPENS_EMPTY:
        return layer->kind == TP_LAYER_TILES && closes_empty(attribute);
    case TILE_VALUES:
        return layer->kind == TP_LAYER_TILES &&
               (attribute->viewpoint.only || !tp_layer_has_role(layer, "overhead"));
    case COLLISION:
        return tp_layer_has_cells(layer) && collides(attribute, layer, named);
    default:
        return false;
    }
}

static bool add_data_sources(struct tp_attribute *attribute, const char *name, struct tp_error *err)
{
    for (size_t i = 0; name && i < attribute->map->layers.count; i++) {
        const struct source source = { DATA_VALUES, attribute->map->layers.items[i] };
        if (source.layer->kind == TP_LAYER_DATA && tp_same_text(source.layer->name, name) &&
            (!attribute->viewpoint.only || source.layer == attribute->viewpoint.only) &&
            !tp_list_push(&attribute->sources, source, err))
            return false;
    }
    return true;
}

static struct tp_rect covered_cells(const void *coverings, size_t item)
{
    return ((const struct covering *)coverings)[item].cover.bounds;
}

static bool find_sources(struct tp_attribute *attribute, const struct tp_layer *const *named,
                         struct tp_error *err)
{
    const struct tp_map *map = attribute->map;
    for (enum source_kind kind = OPENS_EMPTY; kind < COVERINGS; kind++)
        for (size_t i = 0; i < map->layers.count; i++)
            if (has_part(attribute, kind, map->layers.items[i], named) &&
                !tp_list_push(&attribute->sources, ((struct source){ kind, map->layers.items[i] }),
                              err))
                return false;
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; !attribute->viewpoint.only && j < layer->objects.count; j++)
            if (&layer->objects.items[j] != attribute->viewpoint.self &&
                !note_object(attribute, layer, &layer->objects.items[j],
                             collides(attribute, layer, named), err))
                return false;
    }
    return tp_bins_fill(&attribute->bins, attribute->coverings.count, covered_cells,
                        attribute->coverings.items, err) &&
           (attribute->coverings.count == 0 ||
            tp_list_push(&attribute->sources, (struct source){ .kind = COVERINGS }, err)) &&
           add_data_sources(attribute, attribute->name, err) &&
           add_data_sources(attribute, attribute->unit_name, err);
}

/* The result is in no stock. */
static struct tp_attribute *open_anew(struct tp_map *map, const char *name,
                                      struct tp_viewpoint viewpoint, struct tp_error *err)
{
    viewpoint.stock = NULL;
    struct tp_attribute *attribute = tp_alloc(1, sizeof *attribute, err);
    if (!attribute)
        return NULL;
    *attribute = (struct tp_attribute){
        .map = map, .name = name, .viewpoint = viewpoint, .is_solid = strcmp(name, "solid") == 0
    };
    const struct tp_layer **named = tp_alloc(viewpoint.solid_layers.count, sizeof *named, err);
    bool sound =
        named && (!viewpoint.unit || (tp_append_text(&attribute->unit_name, name, err) &&
                                      tp_append_text(&attribute->unit_name, ".", err) &&
                                      tp_append_text(&attribute->unit_name, viewpoint.unit, err)));
    for (size_t i = 0; sound && i < viewpoint.solid_layers.count; i++)
        sound = (named[i] = tp_map_find_layer(map, viewpoint.solid_layers.items[i], err)) != NULL;
    sound = sound && find_sources(attribute, named, err);
    free(named);
    if (!sound)
        tp_attribute_close(attribute);
    return sound ? attribute : NULL;
}

uint64_t tp_attribute_key(const char *name, struct tp_viewpoint viewpoint)
{
    uint64_t key = tp_hash_both(tp_hash_text(name), (uintptr_t)viewpoint.only);
    key = tp_hash_both(key, viewpoint.unit ? tp_hash_text(viewpoint.unit) : 0);
    for (size_t i = 0; i < viewpoint.solid_layers.count; i++)
        key = tp_hash_both(key, tp_hash_text(viewpoint.solid_layers.items[i]));
    return key;
}

/* One in stock has heard every object, so that it serves any self. NULL if there can be none. */
static struct tp_attribute *find_in_stock(struct tp_map *map, const char *name,
                                          struct tp_viewpoint viewpoint)
{
    struct tp_attribute_stock *stock = viewpoint.stock;
    const uint64_t key = tp_attribute_key(name, viewpoint);
    for (size_t i = 0; i < stock->list.count; i++)
        if (stock->list.items[i]->key == key && stock->list.items[i]->is_idle)
            return stock->list.items[i];
    struct tp_error ignored;
    viewpoint.self = NULL;
    struct tp_attribute *attribute = open_anew(map, name, viewpoint, &ignored);
    if (!attribute || !tp_list_push(&stock->list, attribute, &ignored)) {
        tp_attribute_close(attribute);
        return NULL;
    }
    attribute->key = key;
    return attribute;
}

struct tp_attribute *tp_attribute_open_for(struct tp_map *map, const char *name,
                                           struct tp_viewpoint viewpoint, struct tp_error *err)
{
    struct tp_attribute *attribute = viewpoint.stock ? find_in_stock(map, name, viewpoint) : NULL;
    if (!attribute)
        return open_anew(map, name, viewpoint, err);
    attribute->name = name;
    attribute->viewpoint = viewpoint;
    attribute->is_idle = false;
    return attribute;
}

struct tp_attribute *tp_attribute_open(struct tp_map *map, const char *name, struct tp_error *err)
{
    return tp_attribute_open_for(map, name, (struct tp_viewpoint){ 0 }, err);
}

bool tp_attribute_may_be_set(struct tp_attribute *attribute, const struct tp_attribute *other)
{
    for (size_t i = 0; i < attribute->sources.count; i++)
        if (attribute->sources.items[i].kind != TILE_VALUES)
            return true;
    if (attribute->compared != other || !other->viewpoint.stock)
        attribute->silent_tiles = 0;
    attribute->compared = other;
    for (; attribute->silent_tiles < other->tiles.tiles.count; attribute->silent_tiles++) {
        struct tp_located tile;
        struct tp_error ignored;
        if (!tp_map_locate(attribute->map, other->tiles.tiles.items[attribute->silent_tiles], &tile,
                           &ignored) ||
            tile_property(attribute, tile.entry))
            return true;
    }
    return false;
}

static bool note_tile(struct tp_attribute *attribute, tp_tile number, struct tp_error *err)
{
    struct tp_located tile;
    double value;
    if (!tp_map_locate(attribute->map, number, &tile, err))
        return false;
    if (!value_of(tile_property(attribute, tile.entry), &value, err))
        return tp_while_tile(&tile, err);
    if (tp_is_sides_attribute(attribute->name))
        value = tp_sides_turned(&attribute->map->grid, value, number);
    return tp_list_push(&attribute->tile_values, value, err) &&
           tp_tile_index_add(&attribute->tiles, &number, 1, err);
}

TP_VECTORISED static void overwrite(double *restrict values, const double *spoken, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = isnan(spoken[i]) ? values[i] : spoken[i];
}

/* Returns how many it did, which is none if the first is new. Whether a tile speaks is hard to
 * foresee, so that is left to a pass with no branch. */
static size_t apply_known_tiles(const struct tp_attribute *attribute, const tp_tile *tiles,
                                size_t count, double *values)
{
    const struct tp_tile_index index = attribute->tiles;
    const double *known = attribute->tile_values.items;
    double spoken[256];
    size_t x = 0;
    for (count = TP_MIN(count, TP_COUNT(spoken)); x < count; x++) {
        const uint32_t number = tp_tile_index_find(&index, tiles[x]);
        if (number == TP_ABSENT)
            break;
        spoken[x] = known[number];
    }
    overwrite(values, spoken, x);
    return x;
}

static bool apply_tiles(struct tp_attribute *attribute, const struct tp_layer *layer,
                        struct window window, struct tp_error *err)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    const size_t width = (size_t)part.width;
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const tp_tile *tiles = layer->tiles + tp_rect_index(layer->area, part.x, y);
        double *values = window.values + tp_rect_index(window.cells, part.x, y);
        for (size_t x = 0, done; x < width; x += done) {
            done = apply_known_tiles(attribute, tiles + x, width - x, values + x);
            if (done == 0 && !note_tile(attribute, tiles[x], err))
                return false;
        }
    }
    return true;
}

/* Gives one value to the cells where the layer has any tile, or any value but 0. */
static void apply_presence(const struct tp_layer *layer, double value, struct window window)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const size_t first = tp_rect_index(layer->area, part.x, y);
        double *values = window.values + tp_rect_index(window.cells, part.x, y);
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const bool is_there = layer->kind == TP_LAYER_TILES
                                      ? layer->tiles[first + x] != TP_EMPTY
                                      : fabs(tp_layer_value(layer, first + x)) > 0;
            values[x] = is_there ? value : values[x];
        }
    }
}

TP_VECTORISED static void apply_default(const struct tp_attribute *attribute, struct window window)
{
    const size_t count = tp_rect_count(window.cells);
    double value = NAN;
    if (strcmp(attribute->name, "cost") == 0 || closes_empty(attribute))
        value = 1;
    else if (attribute->is_solid || strcmp(attribute->name, "opaque") == 0)
        value = 0;
    for (size_t i = 0; i < count; i++)
        window.values[i] = value;
}

static void apply_covering(const struct covering *covering, struct tp_rect cells,
                           struct window window)
{
    const struct tp_rect part = tp_rect_overlap(cells, covering->cover.bounds);
    for (int32_t y = part.y; y < part.y + part.height; y++)
        for (int32_t x = part.x; x < part.x + part.width; x++)
            if (tp_cover_holds(&covering->cover, (struct tp_point){ x, y }))
                window.values[tp_rect_index(window.cells, x, y)] = covering->value;
}

static void apply_coverings(const struct tp_attribute *attribute, struct window window)
{
    const struct tp_bins *bins = &attribute->bins;
    const struct tp_rect touched = tp_bins_under(bins, window.cells);
    for (size_t i = 0; i < tp_rect_count(touched); i++) {
        const struct tp_rect cells =
            tp_rect_overlap(window.cells, tp_bin_area(bins, tp_rect_point(touched, i)));
        for (const struct tp_binned *near =
                 tp_bins_first(bins, (struct tp_point){ cells.x, cells.y });
             near; near = tp_bins_next(bins, near))
            if (attribute->coverings.items[near->item].object != attribute->viewpoint.self)
                apply_covering(&attribute->coverings.items[near->item], cells, window);
    }
}

TP_VECTORISED static void apply_data(const struct tp_layer *layer, struct window window)
{
    const struct tp_rect part = tp_rect_overlap(window.cells, layer->area);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const size_t first = tp_rect_index(layer->area, part.x, y);
        double *restrict values = window.values + tp_rect_index(window.cells, part.x, y);
        for (size_t x = 0; x < (size_t)part.width; x++) {
            const double value = tp_layer_value(layer, first + x);
            values[x] = isnan(value) ? values[x] : value;
        }
    }
}

/* The weakest source goes first, and each one overwrites where it speaks. */
bool tp_attribute_read(struct tp_attribute *attribute, struct tp_rect cells, double *values,
                       struct tp_error *err)
{
    struct window window = { .cells = cells };
    window.values = values;
    apply_default(attribute, window);
    for (size_t i = 0; i < attribute->sources.count; i++) {
        const struct source source = attribute->sources.items[i];
        if (source.kind == TILE_VALUES && !apply_tiles(attribute, source.layer, window, err))
            return false;
        if (source.kind == OPENS_EMPTY || source.kind == COLLISION)
            apply_presence(source.layer, source.kind == COLLISION, window);
        if (source.kind == COVERINGS)
            apply_coverings(attribute, window);
        if (source.kind == DATA_VALUES)
            apply_data(source.layer, window);
    }
    return true;
}

void tp_attribute_close(struct tp_attribute *attribute)
{
    if (!attribute)
        return;
    if (attribute->viewpoint.stock) {
        attribute->is_idle = true;
        return;
    }
    tp_bins_release(&attribute->bins);
    tp_tile_index_release(&attribute->tiles);
    free(attribute->tile_values.items);
    free(attribute->coverings.items);
    free(attribute->sources.items);
    free(attribute->unit_name);
    free(attribute);
}

void tp_attribute_stock_release(struct tp_attribute_stock *stock)
{
    for (size_t i = 0; i < stock->list.count; i++) {
        stock->list.items[i]->viewpoint.stock = NULL;
        tp_attribute_close(stock->list.items[i]);
    }
    free(stock->list.items);
    *stock = (struct tp_attribute_stock){ 0 };
}
