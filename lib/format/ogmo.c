/* A level of Ogmo Editor 3: its tilesets, and its layers of tiles and of grid cells. */
#include "format/ogmo.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "format/import_pile.h"
#include "format/import_values.h"

enum { SWAPS_AXES = 1, MIRRORS_Y = 2, MIRRORS_X = 4, NO_TILE = -1 };
enum { UNKNOWN_SPAN = 1 << 16 }; /* the ids kept for a sheet whose size cannot be found */

static bool looks_like_ogmo(const char *start, size_t size)
{
    (void)size;
    return tp_json_has_key(start, "ogmoVersion") || tp_json_has_key(start, "offsetX");
}

/* Tilesets */

/* Unlike Tiled's, these may differ from one axis to the other. */
struct gaps {
    struct tp_point spacing, margin;
};

static bool read_gaps(const struct tp_spot *template, struct gaps *gaps, struct tp_error *err)
{
    *gaps = (struct gaps){ 0 };
    return tp_take(template, err,
                   TP_OPTIONAL_IN("tileSeparationX", &gaps->spacing.x, 0, TP_MAX_SIDE / 2),
                   TP_OPTIONAL_IN("tileSeparationY", &gaps->spacing.y, 0, TP_MAX_SIDE / 2),
                   TP_OPTIONAL_IN("tileMarginX", &gaps->margin.x, 0, TP_MAX_SIDE / 2),
                   TP_OPTIONAL_IN("tileMarginY", &gaps->margin.y, 0, TP_MAX_SIDE / 2));
}

/* The project has a copy of each sheet, as a data URL. It gives the size of one whose file is
 * missing, and takes its place if it `may_replace`. */
static bool use_copy(const struct tp_map *map, struct tp_held_set atlas, const char *url,
                     bool may_replace, struct tp_error *err)
{
    static const char prefix[] = "data:image/png;base64,";
    struct tp_image_ref *image = &atlas.tileset->image;
    if (image->size.width > 0 || !tp_starts_with(url, prefix))
        return true;
    char *source = image->source;
    image->source = NULL;
    const bool sound = tp_set_text(&image->data, url + strlen(prefix), err) &&
                       tp_held_set_lay_out(map, atlas, err);
    if (sound && may_replace && image->size.width > 0) {
        free(source);
        return tp_set_text(&image->format, "png", err);
    }
    image->source = source;
    return sound && tp_set_text(&image->data, NULL, err);
}

static bool read_tileset(struct tp_ogmo_level *level, const struct tp_spot *template,
                         struct tp_error *err)
{
    struct tp_map *map = level->import.map;
    const char *name = NULL, *path = NULL, *url = "";
    struct tp_size size = { 0 };
    struct gaps gaps;
    struct tp_held_set atlas;
    if (!tp_take(template, err, TP_NEEDED("label", &name), TP_NEEDED("path", &path),
                 TP_OPTIONAL("image", &url), TP_NEEDED_IN("tileWidth", &size.width, 1, TP_MAX_SIDE),
                 TP_NEEDED_IN("tileHeight", &size.height, 1, TP_MAX_SIDE)) ||
        !read_gaps(template, &gaps, err) || !tp_held_set_add(map, name, &atlas, err))
        return false;
    struct tp_tileset *tileset = atlas.tileset;
    tileset->tile_size = size;
    tileset->spacing = gaps.spacing.x;
    tileset->margin = gaps.margin.x + gaps.spacing.x; /* a gap comes before the first tile too */
    /* With uneven gaps, tiles are cut from the file one by one. */
    const bool is_even = gaps.spacing.x == gaps.spacing.y && gaps.margin.x == gaps.margin.y;
    if (!tp_set_text(&tileset->image.source, path, err) ||
        !tp_path_rebase(&tileset->image.source, level->project.folder, map->folder, err) ||
        !tp_held_set_lay_out(map, atlas, err) || !use_copy(map, atlas, url, is_even, err))
        return false;
    return tileset->image.size.width > 0 || tp_held_set_reserve(atlas, UNKNOWN_SPAN, err);
}

static bool read_tilesets(struct tp_ogmo_level *level, struct tp_error *err)
{
    const struct tp_spot *list = &level->project.tilesets.list;
    for (size_t i = 0; i < tp_spot_count(list); i++) {
        const struct tp_spot template = tp_spot_item(list, i);
        if (!read_tileset(level, &template, err))
            return tp_ogmo_blame_project(&level->project, err);
    }
    return true;
}

/* Layers */

struct layer {
    struct tp_spot spot;
    struct tp_layer_style style;
    struct tp_size size, cell_size;
};

static bool read_header(struct layer *layer, struct tp_error *err)
{
    layer->style = tp_plain_style(NULL);
    layer->cell_size = (struct tp_size){ 1, 1 };
    return tp_take(&layer->spot, err, TP_NEEDED("name", &layer->style.name),
                   TP_OPTIONAL("offsetX", &layer->style.offset.x),
                   TP_OPTIONAL("offsetY", &layer->style.offset.y),
                   TP_NEEDED_IN("gridCellsX", &layer->size.width, 0, TP_MAX_SIDE),
                   TP_NEEDED_IN("gridCellsY", &layer->size.height, 0, TP_MAX_SIDE),
                   TP_NEEDED_IN("gridCellWidth", &layer->cell_size.width, 1, TP_MAX_SIDE / 2),
                   TP_NEEDED_IN("gridCellHeight", &layer->cell_size.height, 1, TP_MAX_SIDE / 2));
}

static bool has_member(const struct layer *layer, const char *key)
{
    return tp_spot_member(&layer->spot, key).value != NULL;
}

static bool has_objects(const struct layer *layer)
{
    return has_member(layer, "entities") || has_member(layer, "decals");
}

/* An item for each cell, in one array or in an array a row. The editor may leave a row short. */
struct cells {
    struct tp_spot array, row;
    bool in_rows;
    int32_t width;
};

static bool check_count(const struct tp_spot *array, size_t least, size_t most,
                        struct tp_error *err)
{
    if (!json_is_array(array->value))
        return tp_spot_fail(array, "an array", err);
    const size_t count = tp_spot_count(array);
    return (count >= least && count <= most) ||
           tp_fail(err, "found %zu item%s, but the layer's size needs %zu", count, tp_plural(count),
                   most) ||
           tp_spot_blame(array, err);
}

static size_t cell_count(struct tp_size size)
{
    return tp_rect_count(tp_rect_of_size(size));
}

static bool open_cells(const struct layer *layer, const char *flat_key, const char *rows_key,
                       struct cells *cells, struct tp_error *err)
{
    const struct tp_size size = layer->size;
    *cells = (struct cells){ .in_rows = has_member(layer, rows_key), .width = size.width };
    cells->array = tp_spot_member(&layer->spot, cells->in_rows ? rows_key : flat_key);
    const size_t needed = cells->in_rows ? (size_t)size.height : cell_count(size);
    bool sound = (tp_check_size(size, err) || tp_spot_blame(&layer->spot, err)) &&
                 check_count(&cells->array, needed, needed, err);
    for (size_t y = 0; sound && cells->in_rows && y < needed; y++) {
        cells->row = tp_spot_item(&cells->array, y);
        sound = check_count(&cells->row, 0, (size_t)size.width, err);
    }
    return sound;
}

/* Old versions of the editor could state more cells than they saved, which cover just the level. */
static void correct_size(struct layer *layer, struct tp_size level)
{
    const struct tp_size saved = tp_cells_to_cover(level, layer->cell_size);
    for (const char *const *key = (const char *const[]){ "data", "dataCoords", "grid", NULL }; *key;
         key++) {
        const size_t count = json_array_size(json_object_get(layer->spot.value, *key));
        if (count > 0 && count != cell_count(layer->size) && count == cell_count(saved))
            layer->size = saved;
    }
}

/* Valid until the next call. */
static struct tp_spot cell_at(struct cells *cells, size_t index)
{
    if (!cells->in_rows)
        return tp_spot_item(&cells->array, index);
    cells->row = tp_spot_item(&cells->array, index / (size_t)cells->width);
    return tp_spot_item(&cells->row, index % (size_t)cells->width);
}

struct sheet {
    struct tp_held_set atlas;
    struct gaps gaps;
    int32_t columns; /* as Ogmo counts them */
};

static bool find_sheet(const struct tp_ogmo_level *level, const struct layer *layer,
                       struct sheet *sheet, struct tp_error *err)
{
    struct tp_spot template;
    if (!tp_ogmo_look_up(&level->project.tilesets, &layer->spot, "tileset", &template, err) ||
        !read_gaps(&template, &sheet->gaps, err))
        return false;
    sheet->atlas = tp_held_set_at(level->import.map, template.index);
    const struct tp_tileset *tileset = sheet->atlas.tileset;
    sheet->columns = (tileset->image.size.width - tileset->margin - sheet->gaps.margin.x) /
                     (tileset->tile_size.width + tileset->spacing);
    return true;
}

/* The place is a column and a row of the sheet. */
static bool cut_tile(struct tp_import *import, const struct sheet *sheet, struct tp_point place,
                     tp_tile *tile, struct tp_error *err)
{
    const struct tp_tileset *tileset = sheet->atlas.tileset;
    const struct tp_size size = tileset->tile_size, whole = tileset->image.size;
    const struct tp_point gap = sheet->gaps.spacing, margin = sheet->gaps.margin;
    const int64_t x = margin.x + gap.x + (int64_t)place.x * (size.width + gap.x);
    const int64_t y = margin.y + gap.y + (int64_t)place.y * (size.height + gap.y);
    if (whole.width == 0)
        return tp_fail(err, "the image \"%s\" cannot be read, and is needed to number this tile",
                       tp_or_empty(tileset->image.source));
    if (x + size.width > whole.width || y + size.height > whole.height)
        return tp_fail(err, "the tile lies outside the %dx%d image of the tileset \"%s\"",
                       whole.width, whole.height, tp_or_empty(tileset->name));
    const struct tp_rect part = { (int32_t)x, (int32_t)y, size.width, size.height };
    return tp_import_part(import, sheet->atlas, part, tile, err);
}

/* A cell holds a tile's id, or its column and row. */
static bool read_cell(struct tp_import *import, const struct sheet *sheet,
                      const struct tp_spot *cell, tp_tile *tile, struct tp_error *err)
{
    const bool is_pair = json_is_array(cell->value);
    const struct tp_spot first = is_pair ? tp_spot_item(cell, 0) : *cell;
    const struct tp_spot second = tp_spot_item(cell, 1);
    struct tp_point place = { 0 };
    if (!tp_spot_int(&first, NO_TILE, TP_MAX_TILE, &place.x, err))
        return false;
    if (place.x == NO_TILE)
        return true;
    if (is_pair && !tp_spot_int(&second, 0, TP_MAX_TILE, &place.y, err))
        return false;
    if (!is_pair && sheet->atlas.tileset->image.size.width == 0 && place.x < UNKNOWN_SPAN) {
        *tile = sheet->atlas.first + (tp_tile)place.x;
        return true;
    }
    if (!is_pair && sheet->columns > 0)
        place = (struct tp_point){ place.x % sheet->columns, place.x / sheet->columns };
    return cut_tile(import, sheet, place, tile, err) || tp_spot_blame(cell, err);
}

struct tiles {
    const struct layer *layer;
    struct sheet sheet;
    struct cells cells, flags;
    struct tp_pile pile;
};

static bool read_tile(struct tiles *tiles, size_t index, struct tp_error *err)
{
    const struct tp_spot cell = cell_at(&tiles->cells, index), flag = cell_at(&tiles->flags, index);
    struct tp_placement placement = { .pixels = tp_rect_of_size(tiles->pile.tile_size),
                                      .opacity = 1 };
    int32_t flags = 0;
    if (!cell.value)
        return true;
    if (!read_cell(tiles->pile.import, &tiles->sheet, &cell, &placement.tile, err) ||
        (flag.value && !tp_spot_int(&flag, 0, MIRRORS_X | MIRRORS_Y | SWAPS_AXES, &flags, err)))
        return false;
    placement.tile |=
        tp_mirrors(flags & MIRRORS_X, flags & MIRRORS_Y) | (flags & SWAPS_AXES ? TP_FLIP_D : 0);
    const struct layer *layer = tiles->layer;
    placement.pixels.x = (int32_t)index % layer->size.width * layer->cell_size.width;
    placement.pixels.y = (int32_t)index / layer->size.width * layer->cell_size.height;
    return tp_pile_place(&tiles->pile, placement, err);
}

static bool read_tiles(struct tp_ogmo_level *level, const struct layer *layer, struct tp_error *err)
{
    struct tiles tiles = { .layer = layer };
    const bool by_place = has_member(layer, "dataCoords") || has_member(layer, "dataCoords2D");
    const bool has_flags = has_member(layer, "tileFlags") || has_member(layer, "tileFlags2D");
    if (!find_sheet(level, layer, &tiles.sheet, err) ||
        !open_cells(layer, by_place ? "dataCoords" : "data", by_place ? "dataCoords2D" : "data2D",
                    &tiles.cells, err) ||
        (has_flags && !open_cells(layer, "tileFlags", "tileFlags2D", &tiles.flags, err)))
        return false;
    tiles.pile = (struct tp_pile){ .import = &level->import,
                                   .style = &layer->style,
                                   .suffix = "",
                                   .tile_size = tiles.sheet.atlas.tileset->tile_size };
    bool sound = tp_pile_begin(&tiles.pile, err);
    for (size_t i = 0; sound && i < cell_count(layer->size); i++)
        sound = read_tile(&tiles, i, err);
    sound = sound && tp_pile_finish(&tiles.pile, err);
    tp_pile_release(&tiles.pile);
    return sound;
}

/* A number stands for itself, and any other character for its place in Unicode. */
static bool parse_symbol(const char *text, int32_t *value)
{
    uint32_t code = 0;
    if (!text || !*text)
        return false;
    if (tp_parse_ints(text, ',', value, 1))
        return true;
    const size_t length = tp_utf8_decode(text, &code);
    *value = (int32_t)code;
    return !text[length];
}

static bool read_legend(json_t *legend, struct tp_value_grid *grid, struct tp_error *err)
{
    for (void *at = json_object_iter(legend); at; at = json_object_iter_next(legend, at)) {
        struct tp_meaning meaning = { .name = json_object_iter_key(at) };
        if (parse_symbol(meaning.name, &meaning.value) &&
            tp_ogmo_parse_color(json_string_value(json_object_iter_value(at)), &meaning.color) &&
            !tp_list_push(&grid->meanings, meaning, err))
            return false;
    }
    return true;
}

/* Its colours would hide the art, so they are shown only in a level that has none. */
static bool read_grid(struct tp_ogmo_level *level, const struct layer *layer, struct tp_error *err)
{
    struct tp_value_grid grid = { .size = layer->size,
                                  .cell_size = layer->cell_size,
                                  .shown = !level->has_tiles };
    struct tp_spot template;
    struct cells cells;
    bool sound = tp_ogmo_look_up(&level->project.layers, &layer->spot, "name", &template, err) &&
                 open_cells(layer, "grid", "grid2D", &cells, err) &&
                 tp_value_grid_allocate(&grid, err) &&
                 read_legend(json_object_get(template.value, "legend"), &grid, err);
    for (size_t i = 0; sound && i < cell_count(grid.size); i++) {
        const struct tp_spot cell = cell_at(&cells, i);
        sound = !cell.value || parse_symbol(json_string_value(cell.value), &grid.values[i]) ||
                tp_spot_fail(&cell, "a string of one character", err);
    }
    sound = sound && tp_import_values(&level->import, &layer->style, &grid, err);
    tp_value_grid_release(&grid);
    return sound;
}

static bool read_layer(struct tp_ogmo_level *level, struct tp_spot spot, struct tp_error *err)
{
    struct layer layer = { .spot = spot };
    if (!read_header(&layer, err))
        return false;
    if (has_objects(&layer))
        return tp_ogmo_read_objects(level, &spot, layer.style.name, err);
    correct_size(&layer, level->import.pixels);
    return (has_member(&layer, "tileset") ? read_tiles : read_grid)(level, &layer, err);
}

static bool measure(struct tp_ogmo_level *level, const struct tp_spot *layers,
                    struct tp_size pixels, struct tp_error *err)
{
    for (size_t i = 0; i < tp_spot_count(layers); i++) {
        struct layer layer = { .spot = tp_spot_item(layers, i) };
        if (!read_header(&layer, err))
            return false;
        level->has_tiles |= has_member(&layer, "tileset");
        tp_import_offer_grid(&level->import, layer.cell_size, !has_objects(&layer));
    }
    return tp_import_set_size(&level->import, pixels, err);
}

static bool read_level(struct tp_ogmo_level *level, const struct tp_spot *root,
                       struct tp_options options, struct tp_error *err)
{
    struct tp_map *map = level->import.map;
    struct tp_ogmo_project *project = &level->project;
    struct tp_size pixels = { 0 };
    struct tp_spot layers;
    if (json_object_get(root->value, "levelPaths"))
        return tp_fail(err, "this is an Ogmo project, which holds no levels") ||
               tp_hint(err, "open one of its levels, which are .json files");
    if (!tp_take(root, err, TP_NEEDED_IN("width", &pixels.width, 0, TP_MAX_COORDINATE),
                 TP_NEEDED_IN("height", &pixels.height, 0, TP_MAX_COORDINATE),
                 TP_NEEDED("layers", &layers)) ||
        !measure(level, &layers, pixels, err) ||
        !tp_ogmo_project_load(project, tp_option(options, "project"), map->folder, err) ||
        !tp_map_add_source(map, project->path, err) || !read_tilesets(level, err) ||
        !tp_ogmo_read_values(level, root, project->level_values.value, &map->meta.properties, err))
        return false;
    tp_ogmo_parse_color(json_string_value(json_object_get(project->root.value, "backgroundColor")),
                        &map->background);
    /* Ogmo lists the top layer first. */
    for (size_t i = tp_spot_count(&layers); i-- > 0;)
        if (!read_layer(level, tp_spot_item(&layers, i), err))
            return false;
    return true;
}

static bool read_ogmo(struct tp_map *map, struct tp_input *in, struct tp_options options,
                      struct tp_error *err)
{
    struct tp_ogmo_level level = { .import.map = map };
    struct tp_json json = { 0 };
    const bool sound = tp_json_read(&json, in, tp_cut_nothing, err) &&
                       read_level(&level, &(struct tp_spot){ .value = json.root }, options, err);
    tp_json_release(&json);
    tp_ogmo_project_release(&level.project);
    tp_import_release(&level.import);
    return sound;
}

static const struct tp_format_option ogmo_options[] = {
    { "project", "FILE", "the .ogmo project, if it is not beside or above the level", NULL }, { 0 }
};

const struct tp_format tp_format_ogmo = {
    .name = "ogmo",
    .summary = "Ogmo Editor 3 level",
    .options = ogmo_options,
    .detect = looks_like_ogmo,
    .read = read_ogmo,
};
