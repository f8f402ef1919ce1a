/* One LDtk level: its grid, its background, and its layers of tiles and values. */
#include "base/number.h"
#include "base/text.h"
#include "format/import_pile.h"
#include "format/import_values.h"
#include "format/ldtk.h"

enum { MIRRORS_X = 1, MIRRORS_Y = 2 };

struct layer {
    struct tp_spot spot, definition, tiles;
    struct tp_layer_style style;
    const char *type;
    int32_t grid;
    struct tp_vector pivot; /* where in its cell a tile of another size sits, from 0 to 1 */
    struct tp_spot tileset;
};

static bool read_header(const struct tp_ldtk_level *level, struct layer *layer,
                        struct tp_error *err)
{
    struct tp_layer_style *style = &layer->style;
    struct tp_vector lag = { 0 }; /* behind the camera */
    bool visible = true;
    *style = tp_plain_style(NULL);
    if (!tp_take(&layer->spot, err, TP_NEEDED("__identifier", &style->name),
                 TP_NEEDED("__type", &layer->type),
                 TP_NEEDED_IN("__gridSize", &layer->grid, 1, TP_MAX_SIDE),
                 TP_OPTIONAL_IN("__opacity", &style->opacity, 0, 1),
                 TP_OPTIONAL("__pxTotalOffsetX", &style->offset.x),
                 TP_OPTIONAL("__pxTotalOffsetY", &style->offset.y),
                 TP_OPTIONAL("visible", &visible)) ||
        !tp_ldtk_look_up(&level->project->layers, &layer->spot, "layerDefUid", &layer->definition,
                         err) ||
        !tp_take(&layer->definition, err, TP_OPTIONAL_IN("parallaxFactorX", &lag.x, -1, 1),
                 TP_OPTIONAL_IN("parallaxFactorY", &lag.y, -1, 1),
                 TP_OPTIONAL_IN("tilePivotX", &layer->pivot.x, 0, 1),
                 TP_OPTIONAL_IN("tilePivotY", &layer->pivot.y, 0, 1)))
        return false;
    style->hidden = !visible;
    style->parallax = (struct tp_vector){ 1 - lag.x, 1 - lag.y };
    const char *key = tp_same_text(layer->type, "Tiles") ? "gridTiles" : "autoLayerTiles";
    return tp_take(&layer->spot, err, TP_OPTIONAL(key, &layer->tiles));
}

/* How far into its cell a tile begins. A mirrored one is mirrored within the cell. */
static int32_t inset(int32_t room, double pivot, bool mirrored)
{
    return (int32_t)lround(room * (mirrored ? 1 - pivot : pivot));
}

static bool read_tile(struct tp_ldtk_level *level, const struct layer *layer,
                      const struct tp_spot *spot, struct tp_pile *pile, struct tp_error *err)
{
    struct tp_placement placement = { .opacity = 1 };
    struct tp_point at = { 0 }, source = { 0 };
    int32_t mirrors = 0;
    if (!tp_take(spot, err, TP_NEEDED("px", &at), TP_NEEDED("src", &source),
                 TP_OPTIONAL_IN("f", &mirrors, 0, MIRRORS_X | MIRRORS_Y),
                 TP_OPTIONAL_IN("a", &placement.opacity, 0, 1)))
        return false;

    const struct tp_held_set atlas = tp_held_set_at(level->import.map, layer->tileset.index);
    const int32_t side = pile->tile_size.width;
    const struct tp_rect part = tp_rect_overlap((struct tp_rect){ source.x, source.y, side, side },
                                                tp_rect_of_size(atlas.tileset->image.size));
    if (!tp_import_part(&level->import, atlas, part, &placement.tile, err) ||
        !tp_ldtk_stand_in(atlas, &layer->tileset, placement.tile, err))
        return false;
    placement.tile |= tp_mirrors(mirrors & MIRRORS_X, mirrors & MIRRORS_Y);
    placement.pixels = (struct tp_rect){
        at.x + inset(layer->grid - part.width, layer->pivot.x, mirrors & MIRRORS_X),
        at.y + inset(layer->grid - part.height, layer->pivot.y, mirrors & MIRRORS_Y),
        part.width,
        part.height,
    };
    return tp_pile_place(pile, placement, err);
}

static bool read_tiles(struct tp_ldtk_level *level, struct layer *layer, const char *suffix,
                       struct tp_error *err)
{
    struct tp_pile pile = { .import = &level->import, .style = &layer->style, .suffix = suffix };
    if (tp_spot_count(&layer->tiles) > 0) {
        if (!tp_ldtk_look_up(&level->project->tilesets, &layer->spot, "__tilesetDefUid",
                             &layer->tileset, err))
            return false;
        pile.tile_size = tp_held_set_at(level->import.map, layer->tileset.index).tileset->tile_size;
    }
    bool sound = tp_pile_begin(&pile, err);
    for (size_t i = 0; sound && i < tp_spot_count(&layer->tiles); i++) {
        const struct tp_spot tile = tp_spot_item(&layer->tiles, i);
        sound = read_tile(level, layer, &tile, &pile, err);
    }
    sound = sound && tp_pile_finish(&pile, err);
    tp_pile_release(&pile);
    return sound;
}

static bool scan_values(struct tp_cut cut, struct tp_value_grid *grid, struct tp_error *err)
{
    const size_t needed = tp_rect_count(tp_rect_of_size(grid->size));
    const char *at = tp_skip_space(cut.text), *end = cut.text + cut.size;
    size_t count = 0;
    for (; at < end; count++) {
        int64_t value;
        const char *start = tp_skip_space(at + (count > 0));
        if ((count > 0 && *at != ',') || !(at = tp_scan_int(start, &value)) || value < 0 ||
            value > INT32_MAX)
            return tp_fail(err, "value %zu is not a whole number from 0 to %d", count, INT32_MAX);
        if (count < needed)
            grid->values[count] = (int32_t)value;
        at = tp_skip_space(at);
    }
    return count == needed ||
           tp_fail(err, "found %zu value%s, but %dx%d cells need %zu", count, tp_plural(count),
                   grid->size.width, grid->size.height, needed);
}

/* Before version 0.8 only the painted cells were listed, and their values counted from 0. */
static bool read_sparse_values(const struct layer *layer, struct tp_value_grid *grid,
                               struct tp_error *err)
{
    const int32_t last = grid->size.width * grid->size.height - 1;
    struct tp_spot cells;
    if (!tp_take(&layer->spot, err, TP_NEEDED("intGrid", &cells)))
        return false;
    for (size_t i = 0; i < tp_spot_count(&cells); i++) {
        const struct tp_spot cell = tp_spot_item(&cells, i);
        int32_t place = 0, value = 0;
        if (!tp_take(&cell, err, TP_NEEDED_IN("coordId", &place, 0, last), TP_NEEDED("v", &value)))
            return false;
        grid->values[place] = value + 1;
    }
    return true;
}

static bool read_values(const struct tp_ldtk_level *level, const struct layer *layer,
                        struct tp_value_grid *grid, struct tp_error *err)
{
    const struct tp_spot values = tp_spot_member(&layer->spot, "intGridCsv");
    if (!values.value && tp_spot_member(&layer->spot, "intGrid").value)
        return read_sparse_values(layer, grid, err);
    const struct tp_cut *cut = tp_json_cut(level->json, values.value);
    if (!cut)
        return tp_spot_fail(&values, "an array of numbers", err);
    return scan_values(*cut, grid, err) || tp_spot_blame(&values, err);
}

static bool read_meanings(const struct layer *layer, struct tp_value_grid *grid,
                          struct tp_error *err)
{
    struct tp_spot list;
    if (!tp_take(&layer->definition, err, TP_OPTIONAL("intGridValues", &list)))
        return false;
    for (size_t i = 0; i < tp_spot_count(&list); i++) {
        const struct tp_spot item = tp_spot_item(&list, i);
        struct tp_meaning meaning = { .value = (int32_t)i + 1 };
        if (!tp_take(&item, err, TP_OPTIONAL("value", &meaning.value),
                     TP_OPTIONAL("identifier", &meaning.name),
                     TP_OPTIONAL("color", &meaning.color)) ||
            !tp_list_push(&grid->meanings, meaning, err))
            return false;
    }
    return true;
}

/* As in the editor, auto-tiles take the place of the flat colours. */
static bool read_int_grid(struct tp_ldtk_level *level, struct layer *layer, struct tp_error *err)
{
    struct tp_value_grid grid = { .cell_size = { layer->grid, layer->grid },
                                  .shown = tp_spot_count(&layer->tiles) == 0 };
    const bool sound = tp_take(&layer->spot, err, TP_NEEDED("__cWid", &grid.size.width),
                               TP_NEEDED("__cHei", &grid.size.height)) &&
                       (tp_value_grid_allocate(&grid, err) || tp_spot_blame(&layer->spot, err)) &&
                       read_values(level, layer, &grid, err) && read_meanings(layer, &grid, err) &&
                       tp_import_values(&level->import, &layer->style, &grid, err);
    tp_value_grid_release(&grid);
    return sound && (grid.shown || read_tiles(level, layer, TP_TILES_SUFFIX, err));
}

static bool read_layer(struct tp_ldtk_level *level, struct tp_spot spot, struct tp_error *err)
{
    struct layer layer = { .spot = spot };
    if (!read_header(level, &layer, err))
        return false;
    if (tp_same_text(layer.type, "Entities"))
        return tp_ldtk_read_entities(level, &spot, &layer.style, err);
    if (tp_same_text(layer.type, "IntGrid"))
        return read_int_grid(level, &layer, err);
    if (tp_same_text(layer.type, "Tiles") || tp_same_text(layer.type, "AutoLayer"))
        return read_tiles(level, &layer, "", err);
    const struct tp_spot type = tp_spot_member(&spot, "__type");
    return tp_spot_fail(&type, "IntGrid, Entities, Tiles or AutoLayer", err);
}

static bool measure(struct tp_ldtk_level *level, const struct tp_spot *spot,
                    const struct tp_spot *layers, struct tp_error *err)
{
    for (size_t i = 0; i < tp_spot_count(layers); i++) {
        struct layer layer = { .spot = tp_spot_item(layers, i) };
        if (!read_header(level, &layer, err))
            return false;
        tp_import_offer_grid(&level->import, (struct tp_size){ layer.grid, layer.grid },
                             !tp_same_text(layer.type, "Entities"));
    }
    struct tp_size pixels = { 0 };
    return tp_take(spot, err, TP_NEEDED_IN("pxWid", &pixels.width, 0, TP_MAX_COORDINATE),
                   TP_NEEDED_IN("pxHei", &pixels.height, 0, TP_MAX_COORDINATE)) &&
           (tp_import_set_size(&level->import, pixels, err) || tp_spot_blame(spot, err));
}

static bool add_repeated_picture(struct tp_import *import, const struct tp_layer_style *style,
                                 const char *path, struct tp_error *err)
{
    struct tp_layer *layer = tp_import_layer(import, TP_LAYER_IMAGE, style, "", err);
    if (!layer)
        return false;
    layer->repeat_x = layer->repeat_y = true;
    return tp_set_text(&layer->image.source, path, err);
}

/* An image layer cannot be scaled, so this is a tile object. What LDtk crops from the picture lies
 * outside the level. */
static bool add_fitted_picture(struct tp_import *import, const struct tp_layer_style *style,
                               const char *path, const struct tp_spot *fit, struct tp_error *err)
{
    struct tp_vector corner = { 0 }, scale = { 1, 1 }, crop = { 0 };
    if (fit->value && !tp_take(fit, err, TP_NEEDED("topLeftPx", &corner),
                               TP_NEEDED("scale", &scale), TP_NEEDED("cropRect", &crop)))
        return false;
    tp_tile tile;
    struct tp_size size = { 0 };
    struct tp_layer *layer = tp_import_layer(import, TP_LAYER_OBJECTS, style, "", err);
    if (!layer || !tp_import_picture(import, path, &tile, &size, err))
        return false;
    if (size.width == 0) { /* the image is missing, and covering the level is the best guess */
        size = import->pixels;
        corner = crop = (struct tp_vector){ 0 };
        scale = (struct tp_vector){ 1, 1 };
    }
    corner = (struct tp_vector){ corner.x - crop.x * scale.x, corner.y - crop.y * scale.y };
    return tp_import_object(layer, tile, corner,
                            (struct tp_vector){ size.width * scale.x, size.height * scale.y }, err);
}

static bool read_background(struct tp_import *import, const struct tp_spot *spot,
                            struct tp_error *err)
{
    const struct tp_layer_style style = tp_plain_style("background.picture");
    const struct tp_spot fit = tp_spot_member(spot, "__bgPos");
    const char *path = "", *manner = NULL;
    if (!tp_take(spot, err, TP_OPTIONAL("__bgColor", &import->map->background),
                 TP_OPTIONAL("bgRelPath", &path), TP_OPTIONAL("bgPos", &manner)))
        return false;
    if (!*path)
        return true;
    return tp_same_text(manner, "Repeat") ? add_repeated_picture(import, &style, path, err)
                                          : add_fitted_picture(import, &style, path, &fit, err);
}

bool tp_ldtk_read_level(struct tp_ldtk_level *level, const struct tp_spot *spot,
                        struct tp_error *err)
{
    struct tp_import *import = &level->import;
    struct tp_properties *properties = &import->map->meta.properties;
    struct tp_spot layers;
    int32_t depth = 0;
    if (!tp_take(spot, err, TP_OPTIONAL("worldDepth", &depth),
                 TP_NEEDED("layerInstances", &layers)) ||
        !measure(level, spot, &layers, err) ||
        (depth != 0 && !tp_import_member(properties, spot, "worldDepth", err)) ||
        !tp_ldtk_read_fields(spot, properties, err) || !read_background(import, spot, err))
        return false;
    /* LDtk lists the top layer first. */
    for (size_t i = tp_spot_count(&layers); i-- > 0;)
        if (!read_layer(level, tp_spot_item(&layers, i), err))
            return false;
    return true;
}
