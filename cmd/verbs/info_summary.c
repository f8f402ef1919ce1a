/* What a map is made of, and which files it needs. */
#include "base/path.h"
#include "model/object.h"
#include "model/usage.h"
#include "verbs/info.h"
#include "verbs/record.h"

/* In JSON a list is a member that holds records. In lines, each begins with what it is about. */
static struct record begin_list(const struct cli_reply *reply, const char *name)
{
    if (reply->json)
        tp_put_format(reply->out, ",\"%s\":", name);
    return record_begin(reply);
}

static void begin_row(struct record *record, const char *noun)
{
    if (!record->json)
        record_text(record, noun, noun);
}

static size_t count_contents(const struct tp_layer *layer)
{
    size_t count = layer->objects.count + layer->squares.count + tp_image_is_given(&layer->image);
    const size_t cells = tp_rect_count(layer->area);
    for (size_t i = 0; layer->kind == TP_LAYER_TILES && i < cells; i++)
        count += layer->tiles[i] != TP_EMPTY;
    for (size_t i = 0; layer->kind == TP_LAYER_DATA && i < cells; i++)
        count += isnan(tp_layer_value(layer, i)) ? 0 : 1;
    return count;
}

static void put_path(struct tp_output *out, const struct tp_layer *layer)
{
    if (layer->parent) {
        put_path(out, layer->parent);
        tp_put_char(out, '/');
    }
    tp_put(out, tp_or_empty(layer->name));
}

static bool put_layers(const struct tp_map *map, const struct cli_reply *reply,
                       struct tp_error *err)
{
    struct record record = begin_list(reply, "layers");
    struct tp_output path = { 0 };
    for (size_t i = 0; i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        path.size = 0;
        put_path(&path, layer);
        begin_row(&record, "layer");
        record_text(&record, "name", tp_output_text(&path, err));
        record_text(&record, "kind", tp_layer_kind_names[layer->kind]);
        record_int(&record, "count", (int64_t)count_contents(layer));
        if (reply->json)
            record_bool(&record, "visible", layer->visible);
        else if (!layer->visible)
            record_text(&record, "visible", "hidden");
        record_end_row(&record);
    }
    record_end(&record);
    const bool sound = tp_output_flush(&path, err);
    tp_output_release(&path);
    return sound;
}

/* A tileset that cannot be opened is still described, as far as the map knows it. */
static void put_tilesets(struct tp_map *map, const struct cli_reply *reply)
{
    struct record record = begin_list(reply, "tilesets");
    for (size_t i = 0; i < map->links.count; i++) {
        struct tp_link *link = &map->links.items[i];
        struct tp_error ignored;
        const struct tp_tileset *tileset = tp_link_load(map, link, map->folder, &ignored);
        const int32_t on_sheet = tileset ? tp_sheet_count(map, tileset) : 0;
        begin_row(&record, "tileset");
        record_text(&record, "name", tileset ? tileset->name : NULL);
        record_int(&record, "first", link->first);
        record_int(&record, "tiles",
                   on_sheet > 0 || !tileset ? on_sheet : (int64_t)tileset->entries.count);
        record_text(&record, "source",
                    link->source                  ? link->source
                    : tileset && tileset->builtin ? "built-in"
                                                  : "embedded");
        if (reply->json)
            record_bool(&record, "missing", !tileset);
        else if (!tileset)
            record_text(&record, "missing", "missing");
        record_end_row(&record);
    }
    record_end(&record);
}

static void put_fact(const struct cli_reply *reply, const char *name)
{
    tp_put_format(reply->out, reply->json ? ",\"%s\":" : "%s\t", name);
}

static void put_text(const struct cli_reply *reply, const char *name, const char *text)
{
    put_fact(reply, name);
    if (reply->json)
        tp_put_quoted(reply->out, text);
    else
        tp_put_escaped(reply->out, text, "\\");
    tp_put(reply->out, reply->json ? "" : "\n");
}

static void put_count(const struct cli_reply *reply, const char *name, size_t count)
{
    put_fact(reply, name);
    tp_put_format(reply->out, reply->json ? "%zu" : "%zu\n", count);
}

static void put_heading(const struct tp_map *map, struct tp_rect bounds,
                        const struct cli_reply *reply)
{
    const struct tp_size tile = map->grid.tile_size;
    if (reply->json) {
        tp_put(reply->out, "{\"file\":");
        tp_put_quoted(reply->out, reply->file);
    } else if (reply->several || reply->level) {
        put_text(reply, "file", reply->file);
    }
    if (reply->level)
        put_text(reply, "level", reply->level);
    if (reply->json)
        tp_put_format(reply->out,
                      ",\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,\"infinite\":%s,"
                      "\"tile_width\":%d,\"tile_height\":%d",
                      bounds.x, bounds.y, bounds.width, bounds.height,
                      map->infinite ? "true" : "false", tile.width, tile.height);
    else
        tp_put_format(reply->out, "size\t%dx%d\ntile-size\t%dx%d\n", bounds.width, bounds.height,
                      tile.width, tile.height);
    if (!reply->json && map->infinite)
        tp_put_format(reply->out, "infinite\t%d,%d\n", bounds.x, bounds.y);
    put_text(reply, "orientation", tp_orientation_names[map->grid.orientation]);
}

bool info_summarise(struct tp_map *map, struct cli_reply *reply, struct tp_error *err)
{
    struct tp_rect bounds;
    if (!tp_map_bounds(map, &bounds, err))
        return false;
    size_t objects = 0, events = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++)
            ++*(tp_object_is_event(&map->layers.items[i]->objects.items[j]) ? &events : &objects);
    put_heading(map, bounds, reply);
    put_count(reply, "objects", objects);
    put_count(reply, "events", events);
    put_tilesets(map, reply);
    const bool sound = put_layers(map, reply, err);
    tp_put(reply->out, reply->json ? "}\n" : "");
    return sound;
}

/* Make has no way to quote some characters, and would run or misread what follows them. */
static bool put_make_word(struct tp_output *out, const char *word, bool is_target,
                          struct tp_error *err)
{
    for (const char *at = word; *at; at++) {
        if ((uint8_t)*at < ' ' || strchr(";=\\|\x7f", *at) || (*at == ')' && !at[1]))
            return tp_fail(err, "Make cannot name the file \"%s\"", word) ||
                   tp_hint(err, "list the files with --json");
        tp_put(out, *at == '$'                                           ? "$"
                    : strchr(" #:*?[", *at) || (*at == '%' && is_target) ? "\\"
                                                                         : "");
        tp_put_char(out, *at);
    }
    return true;
}

/* Each file also gets an empty rule, so that Make carries on when one is deleted. */
static bool put_rules(const struct tp_file_list *files, const char *target, const char *map_file,
                      struct tp_output *out, struct tp_error *err)
{
    bool sound = put_make_word(out, target ? target : map_file, true, err);
    tp_put(out, target && strcmp(map_file, "-") != 0 ? ": " : ":");
    if (target && strcmp(map_file, "-") != 0)
        sound = sound && put_make_word(out, map_file, false, err);
    for (size_t i = 0; sound && i < files->paths.count; i++) {
        tp_put_char(out, ' ');
        sound = put_make_word(out, files->paths.items[i], false, err);
    }
    tp_put_char(out, '\n');
    for (size_t i = 0; sound && i < files->paths.count; i++) {
        sound = put_make_word(out, files->paths.items[i], true, err);
        tp_put(out, ":\n");
    }
    return sound;
}

bool info_list_deps(struct tp_map *map, const char *target, struct cli_reply *reply,
                    struct tp_error *err)
{
    if (!target && !reply->json && strcmp(reply->file, "-") == 0)
        return tp_fail(err, "a piped map has no name for its rule") ||
               tp_hint(err, "give --target FILE");
    struct tp_file_list files = { 0 };
    char *here = tp_folder_named(".", err);
    bool sound = here && tp_map_list_files(map, &files, err);
    for (size_t i = 0; sound && i < files.paths.count; i++) {
        memmove(files.paths.items[i], files.paths.items[i] + 1, strlen(files.paths.items[i]));
        sound = tp_path_rebase(&files.paths.items[i], "/", here, err);
    }
    if (sound && reply->json) {
        tp_put(reply->out, "{\"file\":");
        tp_put_quoted(reply->out, reply->file);
        tp_put(reply->out, ",\"needs\":[");
        for (size_t i = 0; i < files.paths.count; i++) {
            tp_put(reply->out, i > 0 ? "," : "");
            tp_put_quoted(reply->out, files.paths.items[i]);
        }
        tp_put(reply->out, "]}\n");
    } else if (sound) {
        sound = put_rules(&files, target, reply->file, reply->out, err);
    }
    tp_file_list_release(&files);
    free(here);
    return sound;
}
