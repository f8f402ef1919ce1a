/* A project's demands on a map's layers, sizes, tilesets, objects and properties. */
#include "base/path.h"
#include "check/inspection.h"

static const struct tp_site nowhere;

static bool is_among(struct tp_strings list, const char *text)
{
    for (size_t i = 0; i < list.count; i++)
        if (tp_same_text(list.items[i], text))
            return true;
    return false;
}

bool tp_is_meant(struct tp_objects_meant meant, const struct tp_placed_object *placed)
{
    return (!meant.class_name ||
            tp_same_text(tp_resolved_class(&placed->resolved), meant.class_name)) &&
           (!meant.name || tp_same_text(placed->resolved.object.name, meant.name));
}

static void check_layers(const struct tp_inspection *inspection)
{
    const struct tp_map *map = inspection->map;
    const char *below = NULL;
    for (size_t i = 0, last = 0; i < inspection->book->layers.count; i++) {
        const char *name = inspection->book->layers.items[i];
        struct tp_error fault;
        const struct tp_layer *layer = tp_map_find_layer(map, name, &fault);
        if (!layer) {
            tp_report_error(inspection->findings, TP_RULE_LAYERS, nowhere, &fault);
            continue;
        }
        size_t place = 0;
        while (map->layers.items[place] != layer)
            place++;
        if (place < last)
            tp_report(inspection->findings, TP_RULE_LAYERS, (struct tp_site){ .layer = name },
                      "the layer should be above \"%s\"", below);
        below = name;
        last = place;
    }
}

static void check_grid(const struct tp_inspection *inspection)
{
    const struct tp_rulebook *book = inspection->book;
    const struct tp_grid *grid = &inspection->map->grid;
    const struct tp_size size = tp_rect_size(inspection->bounds), least = book->least_size,
                         most = book->most_size;
    const bool is_small = size.width < least.width || size.height < least.height;
    if (is_small || (most.width > 0 && (size.width > most.width || size.height > most.height)))
        tp_report(inspection->findings, TP_RULE_SIZE, nowhere, "the map is %dx%d, expected %s%dx%d",
                  size.width, size.height,
                  tp_same_size(least, most) ? ""
                  : is_small                ? "at least "
                                            : "at most ",
                  is_small ? least.width : most.width, is_small ? least.height : most.height);
    if (book->tile_size.width > 0 && !tp_same_size(grid->tile_size, book->tile_size))
        tp_report(inspection->findings, TP_RULE_TILE_SIZE, nowhere,
                  "the tiles are %dx%d, expected %dx%d", grid->tile_size.width,
                  grid->tile_size.height, book->tile_size.width, book->tile_size.height);
    if (book->orientation >= 0 && book->orientation != (int)grid->orientation)
        tp_report(inspection->findings, TP_RULE_ORIENTATION, nowhere, "the map is %s, expected %s",
                  tp_orientation_names[grid->orientation], tp_orientation_names[book->orientation]);
}

static void check_tilesets(const struct tp_inspection *inspection)
{
    for (size_t i = 0; inspection->book->tilesets.items && i < inspection->map->links.count; i++) {
        const struct tp_link *link = &inspection->map->links.items[i];
        const char *name = link->tileset ? link->tileset->name : link->source;
        if (!is_among(inspection->book->tilesets, name) &&
            !(link->source && is_among(inspection->book->tilesets, tp_path_name(link->source))))
            tp_report(inspection->findings, TP_RULE_TILESETS, nowhere,
                      "the tileset \"%s\" is not allowed", tp_or_empty(name));
    }
}

static void check_count(const struct tp_inspection *inspection, struct tp_count_demand demand)
{
    const struct tp_objects_meant meant = demand.objects;
    int32_t count = 0;
    for (size_t i = 0; i < inspection->objects.count; i++)
        count += tp_is_meant(meant, &inspection->objects.items[i]);
    if (count < demand.least || count > demand.most)
        tp_report(inspection->findings, TP_RULE_COUNTS, nowhere,
                  "found %d object%s%s%s%s%s, expected %s%d", count, tp_plural((size_t)count),
                  meant.class_name ? " of the class " : "", tp_or_empty(meant.class_name),
                  meant.name ? " named " : "", tp_or_empty(meant.name),
                  demand.least == demand.most ? ""
                  : count < demand.least      ? "at least "
                                              : "at most ",
                  count < demand.least ? demand.least : demand.most);
}

/* An object is on the grid if its position is a corner of a cell, or it sits on cells as ours do.
 */
static void check_alignment(const struct tp_inspection *inspection,
                            const struct tp_placed_object *placed)
{
    const struct tp_selection *classes = &inspection->book->aligned_classes;
    const struct tp_lattice lattice = tp_grid_lattice(&inspection->map->grid);
    struct tp_object object = placed->resolved.object;
    object.template_path = NULL;
    const bool is_aligned = fmod(object.position.x - lattice.origin.x, lattice.pitch.x) == 0 &&
                            fmod(object.position.y - lattice.origin.y, lattice.pitch.y) == 0;
    if ((classes->is_all || is_among(classes->names, tp_resolved_class(&placed->resolved))) &&
        !is_aligned &&
        !tp_object_placement(&inspection->map->grid, &object, &(struct tp_rect){ 0 }))
        tp_report(inspection->findings, TP_RULE_ON_GRID, tp_site_of_object(placed),
                  "%s is off the grid, at %g,%g in pixels", tp_title_of(&object).text,
                  object.position.x, object.position.y);
}

static void check_property(const struct tp_inspection *inspection,
                           const struct tp_property_demand *demand,
                           const struct tp_property *property, struct tp_site site,
                           const char *title)
{
    const char *value = property ? tp_or_empty(property->value) : "";
    struct tp_findings *findings = inspection->findings;
    regmatch_t match;
    if (!property && !demand->is_optional)
        tp_report(findings, TP_RULE_PROPERTIES, site, "%s has no property %s", title, demand->name);
    if (!property)
        return;
    if (demand->type >= 0 && (int)property->type != demand->type &&
        !(demand->type == TP_TYPE_FLOAT && property->type == TP_TYPE_INT))
        tp_report(findings, TP_RULE_PROPERTIES, site, "%s: %s is of the type %s, expected %s",
                  title, demand->name, tp_type_names[property->type], tp_type_names[demand->type]);
    else if (demand->values.count > 0 && !is_among(demand->values, value))
        tp_report(findings, TP_RULE_PROPERTIES, site,
                  "%s: %s is \"%s\", which is not one of the values allowed", title, demand->name,
                  value);
    else if (demand->regex && (regexec(demand->regex, value, 1, &match, 0) != 0 ||
                               match.rm_so > 0 || value[match.rm_eo]))
        tp_report(findings, TP_RULE_PROPERTIES, site, "%s: %s is \"%s\", which does not match %s",
                  title, demand->name, value, demand->pattern);
}

static void check_properties(const struct tp_inspection *inspection,
                             const struct tp_property_demand *demand)
{
    const struct tp_map *map = inspection->map;
    const bool of_objects = demand->objects.class_name || demand->objects.name;
    if (!of_objects && !demand->layer)
        check_property(inspection, demand, tp_properties_find(&map->meta.properties, demand->name),
                       nowhere, "the map");
    for (size_t i = 0; !of_objects && demand->layer && i < map->layers.count; i++)
        if (tp_same_text(map->layers.items[i]->name, demand->layer))
            check_property(inspection, demand,
                           tp_properties_find(&map->layers.items[i]->meta.properties, demand->name),
                           (struct tp_site){ .layer = demand->layer }, "the layer");
    for (size_t i = 0; of_objects && i < inspection->objects.count; i++) {
        const struct tp_placed_object *placed = &inspection->objects.items[i];
        if (tp_is_meant(demand->objects, placed) &&
            (!demand->layer || tp_same_text(placed->layer->name, demand->layer)))
            check_property(inspection, demand,
                           tp_resolved_property(&placed->resolved, demand->name),
                           tp_site_of_object(placed), tp_title_of(&placed->resolved.object).text);
    }
}

void tp_check_shape_demands(const struct tp_inspection *inspection)
{
    const struct tp_rulebook *book = inspection->book;
    check_layers(inspection);
    check_grid(inspection);
    check_tilesets(inspection);
    for (size_t i = 0; i < book->counts.count; i++)
        check_count(inspection, book->counts.items[i]);
    for (size_t i = 0; (book->aligned_classes.is_all || book->aligned_classes.names.count > 0) &&
                       i < inspection->objects.count;
         i++)
        check_alignment(inspection, &inspection->objects.items[i]);
    for (size_t i = 0; i < book->properties.count; i++)
        check_properties(inspection, &book->properties.items[i]);
}
