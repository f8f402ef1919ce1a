/* Turns a finished picture into tiles and a map. */
#include "base/number.h"
#include "cli/job.h"
#include "cli/report.h"
#include "edit/resheet.h"
#include "edit/slice.h"
#include "edit/tilesets.h"
#include "image/guess.h"
#include "verbs/record.h"
#include "verbs/tiles_input.h"
#include "verbs/tiles_output.h"

struct slicing {
    const struct cli_command *command;
    const struct tiles_args *args;
    struct tp_image picture;
    struct tiles_document result; /* with any tileset to match in hand */
    struct tp_size tile;
    struct tp_point offset;
    struct tp_slicer slicer;
    struct tp_atlas atlas;
};

static bool guess(const struct tp_image *picture, struct tp_guesses *guesses, struct tp_error *err)
{
    return tp_guess_grid(picture, (struct tp_size){ 0 }, guesses, err) &&
           (guesses->count > 0 ||
            tp_fail(err, "no part of the picture repeats, so its tile size cannot be guessed") ||
            tp_hint(err, "give --tile-size WxH"));
}

static bool suggest(const struct slicing *slicing, struct cli_reply *reply, struct tp_error *err)
{
    const struct cli_command *command = slicing->command;
    struct tp_guesses guesses;
    if (slicing->args->tile_size.width > 0 || slicing->args->offset ||
        !cli_check_answering(command, err))
        return tp_fail(err, "the tiles have nowhere to go") ||
               tp_hint(err, "give --sheet OUT.png, or --tileset to match tiles that exist");
    if (!guess(&slicing->picture, &guesses, err))
        return false;
    struct record record = record_begin(reply);
    for (const struct tp_guess *grid = guesses.items; grid < guesses.items + guesses.count;
         grid++) {
        record_size(&record, "tile_size", grid->tile);
        record_int(&record, "x", grid->offset.x);
        record_int(&record, "y", grid->offset.y);
        record_int(&record, "distinct", (int64_t)grid->distinct);
        record_int(&record, "cells", (int64_t)grid->cells);
        record_end_row(&record);
    }
    record_end(&record);
    return tp_output_flush(reply->out, err) && cli_send(reply->out, command->shared.output, err);
}

static bool is_plain_sheet(const struct tp_link *link)
{
    return link && !link->source && !link->tileset->builtin;
}

/* A tileset that knows its tiles' size settles the picture's. */
static bool add_known_tileset(struct slicing *slicing, struct tp_error *err)
{
    struct tp_map *map = slicing->result.map;
    const struct tp_size usual = map->grid.tile_size;
    map->grid.tile_size = (struct tp_size){ 1, 1 }; /* a plain sheet is cut again later */
    const struct tp_link *link = slicing->result.link =
        tp_add_tileset(map, slicing->args->tileset, (struct tp_cutting){ 0 }, err);
    if (!link)
        return tp_while(err, "--tileset") ||
               tp_hint(err, "a tileset is \"basic\", an image, or a Tiled .tsx or .tsj file");
    const struct tp_tileset *tileset = link->tileset;
    if (tileset->offset.x != 0 || tileset->offset.y != 0)
        return tp_fail(err, "the tileset \"%s\" draws its tiles %d,%d away from their cells",
                       tp_or_empty(tileset->name), tileset->offset.x, tileset->offset.y) ||
               tp_hint(err, "give its sheet to --tileset instead");
    if (slicing->tile.width == 0 && !is_plain_sheet(link))
        slicing->tile = tileset->builtin ? usual : tileset->tile_size;
    return true;
}

static bool parse_offset(const char *text, struct tp_point *offset, struct tp_error *err)
{
    int32_t numbers[2];
    if (!tp_parse_ints(text, ',', numbers, 2) || numbers[0] < 0 || numbers[1] < 0)
        return tp_fail(err, "--offset: found \"%s\", expected pixels such as 3,5", text);
    *offset = (struct tp_point){ numbers[0], numbers[1] };
    return true;
}

/* With a size but no offset, a script must get the same grid for every picture. So a better offset
 * is only suggested. */
static bool choose_grid(struct slicing *slicing, struct tp_error *err)
{
    const char *tool = slicing->command->tool->name, *typed = slicing->args->offset;
    struct tp_guesses guesses = { 0 };
    const struct tp_guess *best = guesses.items;
    if (typed && !parse_offset(typed, &slicing->offset, err))
        return false;
    if (slicing->tile.width == 0) {
        if (!guess(&slicing->picture, &guesses, err))
            return false;
        slicing->tile = best->tile;
        slicing->offset = typed ? slicing->offset : best->offset;
        cli_report_note(tool, "guessed --tile-size %dx%d --offset %d,%d", best->tile.width,
                        best->tile.height, slicing->offset.x, slicing->offset.y);
        return true;
    }
    if (!typed && !tp_guess_grid(&slicing->picture, slicing->tile, &guesses, err))
        return false;
    if (guesses.count > 0 && (best->offset.x != 0 || best->offset.y != 0))
        cli_report_note(tool, "--offset %d,%d would give fewer tiles", best->offset.x,
                        best->offset.y);
    return true;
}

/* Finds the cells along one axis: the pixel that they start at, and how many there are. */
static int32_t span(int32_t pixels, int32_t tile, int32_t offset, bool crop, int32_t *start)
{
    *start = crop ? offset : (offset % tile - tile) % tile;
    return crop ? TP_MAX(pixels - offset, 0) / tile : (pixels - *start + tile - 1) / tile;
}

static bool size_map(const struct slicing *slicing, struct tp_point *corner, struct tp_error *err)
{
    struct tp_grid *grid = &slicing->result.map->grid;
    const struct tp_size pixels = slicing->picture.size, tile = grid->tile_size = slicing->tile;
    const bool crop = slicing->args->crop;
    grid->size.width = span(pixels.width, tile.width, slicing->offset.x, crop, &corner->x);
    grid->size.height = span(pixels.height, tile.height, slicing->offset.y, crop, &corner->y);
    if (grid->size.width == 0 || grid->size.height == 0)
        return tp_fail(err, "a picture of %dx%d has no whole tile of %dx%d", pixels.width,
                       pixels.height, tile.width, tile.height) ||
               tp_hint(err, "check --tile-size and --offset, or leave out --crop");
    const struct tp_size drawn = { grid->size.width * tile.width, grid->size.height * tile.height };
    if (!crop && !tp_same_size(drawn, pixels))
        cli_report_note(slicing->command->tool->name,
                        "the map is %dx%d pixels, with the picture's %dx%d at %d,%d; --crop leaves "
                        "out the partial tiles",
                        drawn.width, drawn.height, pixels.width, pixels.height, -corner->x,
                        -corner->y);
    return tp_check_size(grid->size, err);
}

/* An animated tile is drawn as its first frame, which may not be its own picture. */
static bool shows_itself(const struct tp_tileset *tileset, int32_t id)
{
    const struct tp_entry *entry = tp_tileset_entry(tileset, id);
    return !entry || entry->frames.count == 0 || entry->frames.items[0].id == id;
}

static bool learn_known_tiles(struct slicing *slicing, struct tp_error *err)
{
    struct tp_link *link = slicing->result.link;
    struct tp_gallery gallery = { 0 };
    int32_t end = 0;
    bool sound =
        (!is_plain_sheet(link) || tiles_cut(link->tileset, slicing->tile, slicing->args, err)) &&
        tiles_gather(&slicing->result, &gallery, err) &&
        tp_link_end(slicing->result.map, link, &end, err);
    for (size_t i = 0; sound && i < gallery.exhibits.count; i++) {
        const struct tp_exhibit *known = &gallery.exhibits.items[i];
        sound = !shows_itself(link->tileset, known->id) ||
                tp_slicer_learn(&slicing->slicer, &known->picture,
                                (tp_tile)(link->first + known->id), err);
    }
    slicing->slicer.first_new = (tp_tile)end;
    tp_gallery_release(&gallery);
    return sound;
}

static bool cut(struct slicing *slicing, struct tp_error *err)
{
    const struct tiles_args *args = slicing->args;
    struct tp_map *map = slicing->result.map;
    struct tp_point corner;
    struct tp_layer *layer;
    slicing->slicer =
        (struct tp_slicer){ .tile = slicing->tile, .flips = args->flips, .first_new = 1 };
    if (args->layer && tp_utf8_fault(args->layer))
        return tp_fail(err, "--layer: the name is not UTF-8");
    if (!size_map(slicing, &corner, err) || !tp_slicer_begin(&slicing->slicer, err) ||
        (args->tileset && !learn_known_tiles(slicing, err)) ||
        !(layer = tp_map_add_layer(map, TP_LAYER_TILES, args->layer ? args->layer : "ground", NULL,
                                   err)) ||
        !tp_map_allocate_cells(map, layer, tp_rect_of_size(map->grid.size), err) ||
        !tp_slicer_cut(&slicing->slicer, &slicing->picture, corner, layer, err))
        return false;
    const size_t strangers = slicing->slicer.new_tiles.count;
    if (args->sheet || strangers == 0)
        return true;
    return tp_fail(err, "%s has no tile that looks like this; in all, it lacks %zu", args->tileset,
                   strangers) ||
           tp_hint(err, "add --sheet NEW.png for them%s, or check --offset",
                   args->flips ? "" : ", try --flips") ||
           tp_blame_tile(layer, slicing->slicer.first_new, err);
}

static bool save(struct slicing *slicing, struct tp_error *err)
{
    const struct cli_command *command = slicing->command;
    const struct tiles_args *args = slicing->args;
    struct tp_map *map = slicing->result.map;
    struct tp_atlas *atlas = &slicing->atlas;
    const size_t count = slicing->slicer.new_tiles.count;
    if (!tiles_check_unneeded(map, command->shared.output, err))
        return false;
    if (args->tileset && count == 0) {
        if (args->sheet)
            cli_report_note(command->tool->name, "%s has every tile, so %s is not written",
                            args->tileset, args->sheet);
        return tiles_save(command, map, NULL, &atlas->image, err);
    }
    *atlas = (struct tp_atlas){ .tile = slicing->tile,
                                .layout = tp_layout_for(count, (int32_t)args->columns) };
    const struct tp_link *link;
    if (!tiles_check_unneeded(map, args->sheet, err) || !tp_atlas_allocate(atlas, err) ||
        !(link = tiles_add_tileset(map, args->sheet, err)))
        return false;
    tp_slicer_draw(&slicing->slicer, atlas);
    tp_tileset_fit_atlas(link->tileset, atlas);
    return tiles_save(command, map, link->tileset, &atlas->image, err);
}

static bool slice(struct slicing *slicing, struct tp_error *err)
{
    const struct cli_command *command = slicing->command;
    return tiles_check_unread(command, slicing->args->sheet, err) &&
           tiles_check_unread(command, command->shared.output, err) &&
           (slicing->result.map = tiles_new_map(err)) &&
           (!slicing->args->tileset || add_known_tileset(slicing, err)) &&
           (is_plain_sheet(slicing->result.link) ||
            slicing->args->margin + slicing->args->spacing == 0 ||
            tp_fail(err, "--margin and --spacing are for a plain sheet given to --tileset")) &&
           ((choose_grid(slicing, err) && cut(slicing, err)) ||
            tiles_blame(&slicing->result, err)) &&
           save(slicing, err);
}

bool tiles_slice(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    const bool suggests = !args->sheet && !args->tileset;
    struct slicing slicing = { .command = command,
                               .args = args,
                               .result = { .path = tiles_file(command, 0) },
                               .tile = args->tile_size };
    const bool sound = tiles_check_usage(command, suggests ? TILES_JSON : 0, err) &&
                       tiles_read_picture(slicing.result.path, &slicing.picture, err) &&
                       (suggests ? suggest(&slicing, reply, err) : slice(&slicing, err));
    tp_slicer_release(&slicing.slicer);
    tiles_release(&slicing.result);
    tp_free_all(slicing.picture.pixels, slicing.atlas.image.pixels);
    return sound;
}
