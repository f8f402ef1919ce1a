/* Makes a map ready for a Tiled file, and writes it. */
#include <stdio.h>

#include "base/base64.h"
#include "base/nearest.h"
#include "base/text.h"
#include "format/disguise.h"
#include "format/resolve.h"
#include "format/tiled_write.h"
#include "model/embed.h"
#include "model/lookup.h"
#include "model/visit.h"

struct unpacker {
    struct tp_export *to;
    struct tp_error *err;
};

/* JSON has no way to hold an image, so it becomes a side file. */
static bool unpack_image(const struct tp_schema *schema, void *thing, void *context)
{
    const struct unpacker *unpacker = context;
    struct tp_image_ref *image = tp_image_of(schema, thing);
    if (!image || !image->data || image->source)
        return true;
    size_t size;
    uint8_t *bytes = tp_base64_decode(image->data, strlen(image->data), &size, unpacker->err);
    struct tp_side_file *file =
        bytes ? tp_list_add(&unpacker->to->side_files, unpacker->err) : NULL;
    if (file) {
        const char *extension = *bytes == 0xff ? "jpg" : *bytes == 'G' ? "gif" : "png";
        snprintf(file->name, sizeof file->name, TP_UNPACKED "%012llx.%s",
                 (unsigned long long)tp_hash(bytes, size) >> 16, extension);
        tp_put_bytes(&file->contents, bytes, size);
    }
    free(bytes);
    return file && tp_output_flush(&file->contents, unpacker->err) &&
           tp_set_text(&image->source, file->name, unpacker->err) &&
           tp_set_text(&image->data, NULL, unpacker->err);
}

/* Phaser opens no file but the images, unpacks nothing, and takes a sheet's size on trust. */
static bool suit_phaser(struct tp_map *map, struct tp_error *err)
{
    for (size_t i = 0; i < map->layers.count; i++)
        map->layers.items[i]->encoding = TP_ENCODING_CSV;
    return tp_map_embed(map, err) && tp_measure_tilesets(map, err);
}

static bool apply_options(struct tp_map *map, struct tp_options options, struct tp_error *err)
{
    static const char *const profiles[] = { "phaser", NULL };
    const char *profile = tp_option(options, "profile"), *encoding = tp_option(options, "encoding");
    int index;
    if (encoding && !tp_parse_word(encoding, tp_encoding_names, &index, err))
        return tp_while(err, "--encoding");
    for (size_t i = 0; encoding && i < map->layers.count; i++)
        if (map->layers.items[i]->kind == TP_LAYER_TILES)
            map->layers.items[i]->encoding = (enum tp_encoding)index;
    return !profile ||
           ((tp_parse_word(profile, profiles, &index, err) || tp_while(err, "--profile")) &&
            suit_phaser(map, err));
}

static bool prepare(struct tp_map *map, struct tp_export *to, bool json, const char **mark,
                    struct tp_error *err)
{
    return tp_disguise(map, to, mark, err) &&
           (!json || tp_map_visit(map, unpack_image, &(struct unpacker){ to, err }));
}

bool tp_tiled_write_map(struct tp_map *map, struct tp_export *to, bool json, struct tp_error *err)
{
    const char *mark;
    if (!apply_options(map, to->options, err) || !prepare(map, to, json, &mark, err))
        return false;
    struct tp_builder builder = { .json = json, .err = err };
    tp_build_map(&builder, map, mark);
    return tp_build_finish(&builder, to->out);
}

static struct tp_link *choose_tileset(struct tp_map *map, const char *name, struct tp_error *err)
{
    struct tp_nearest nearest = { .typed = tp_or_empty(name) };
    for (size_t i = 0; i < map->links.count; i++) {
        const struct tp_tileset *tileset =
            tp_link_load(map, &map->links.items[i], map->folder, err);
        if (!tileset)
            return NULL;
        if (name ? tp_same_text(tileset->name, name) : map->links.count == 1)
            return &map->links.items[i];
        tp_nearest_offer(&nearest, tileset->name);
    }
    if (name)
        tp_error_set(err, "no tileset named \"%s\"", name);
    else
        tp_error_set(err,
                     "this format holds one tileset, and the map has %zu; choose with --tileset",
                     map->links.count);
    tp_nearest_hint(&nearest, "tilesets", err);
    return NULL;
}

bool tp_tiled_write_tileset(struct tp_map *map, struct tp_export *to, bool json,
                            struct tp_error *err)
{
    struct tp_link *link = choose_tileset(map, tp_option(to->options, "tileset"), err);
    if (!link || !tp_link_embed(map, link, err) || !tp_set_text(&link->embedded_from, NULL, err))
        return false;
    /* A map of that tileset alone, so that the others leave no side files. */
    struct tp_map *alone = tp_map_new(map->folder, map->loader, err);
    struct tp_link *moved = alone ? tp_map_add_link(alone, err) : NULL;
    const char *mark;
    bool sound = moved != NULL;
    if (sound) {
        alone->grid = map->grid;
        moved->tileset = link->tileset;
        link->tileset = NULL;
        sound = prepare(alone, to, json, &mark, err);
    }
    if (sound) {
        struct tp_builder builder = { .json = json, .err = err };
        builder.says_class = tp_same_text(moved->tileset->notes.format_version, "1.9");
        tp_build_tileset(&builder, tp_build_node(&builder, NULL, "tileset"), moved->tileset);
        sound = tp_build_finish(&builder, to->out);
    }
    tp_map_free(alone);
    return sound;
}
