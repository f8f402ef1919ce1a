#include "format/tiled.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "format/disguise.h"
#include "format/json.h"
#include "format/layout.h"
#include "format/tiled_json.h"
#include "model/lookup.h"

const char *const tp_tiled_layer_elements[] = { "layer", "objectgroup", "imagelayer", "group",
                                                NULL };
const enum tp_layer_kind tp_tiled_layer_kinds[] = { TP_LAYER_TILES, TP_LAYER_OBJECTS,
                                                    TP_LAYER_IMAGE, TP_LAYER_GROUP };
const char tp_tiled_mark[] = "tilepipe";

static bool looks_like_xml(const char *start, size_t size)
{
    (void)size;
    return *tp_skip_space(start) == '<';
}

static bool looks_like_json(const char *start, size_t size)
{
    (void)size;
    return *tp_skip_space(start) == '{';
}

static bool looks_like_tsx(const char *start, size_t size)
{
    const char *tileset = strstr(start, "<tileset"), *map = strstr(start, "<map");
    return looks_like_xml(start, size) && tileset && (!map || tileset < map);
}

static bool looks_like_tsj(const char *start, size_t size)
{
    (void)size;
    return !tp_json_has_key(start, "layers") &&
           (tp_json_has_key(start, "columns") || tp_json_has_key(start, "image") ||
            tp_json_has_key(start, "tiles"));
}

/* The content tells the syntax. */
static bool read_tree(struct tp_tree *tree, struct tp_input *in, const char *root,
                      struct tp_error *err)
{
    if (looks_like_json(in->next, in->available))
        return tp_tree_read_tiled_json(tree, in, root, err);
    return tp_tree_read_xml(tree, in, err) &&
           (strcmp(tree->root->name, root) == 0 ||
            tp_fail(err, "found <%s>, expected a Tiled <%s>", tree->root->name, root) ||
            tp_node_blame(tree->root, err));
}

static bool read_map(struct tp_map *map, struct tp_input *in, struct tp_options options,
                     struct tp_error *err)
{
    (void)options;
    struct tp_tree tree = { 0 };
    const bool sound = read_tree(&tree, in, "map", err) && tp_tiled_read_map(tree.root, map, err);
    tp_tree_release(&tree);
    return sound;
}

/* A tileset's file reads as a map with no cells that holds it. */
static bool read_tileset(struct tp_map *map, struct tp_input *in, struct tp_options options,
                         struct tp_error *err)
{
    (void)options;
    struct tp_tree tree = { 0 };
    struct tp_link *link = tp_map_add_link(map, err);
    const bool sound =
        link && (link->tileset = tp_tileset_new(err)) && read_tree(&tree, in, "tileset", err) &&
        tp_tiled_read_tileset(tree.root, link->tileset, err) && tp_reveal(map, NULL, err);
    tp_tree_release(&tree);
    return sound;
}

static bool write_tmx(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_tiled_write_map(map, to, false, err);
}

static bool write_tmj(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_tiled_write_map(map, to, true, err);
}

static bool write_tsx(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_tiled_write_tileset(map, to, false, err);
}

static bool write_tsj(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    return tp_tiled_write_tileset(map, to, true, err);
}

/* XML has all but the first. */
static const struct tp_format_option map_options[] = {
    { "profile", "NAME", "phaser: write the JSON that Phaser loads", NULL },
    { "encoding", "KIND", "how to store Tiled's cells", tp_encoding_names },
    { 0 },
};

static const struct tp_format_option tileset_options[] = {
    { "tileset", "NAME", "which tileset to write, if the map has several", NULL },
    { 0 },
};

const struct tp_format tp_format_tmx = {
    .name = "tmx",
    .summary = "Tiled XML map",
    .extensions = { ".tmx" },
    .keeps = TP_KEEPS_ALL,
    .options = map_options + 1,
    .detect = looks_like_xml,
    .read = read_map,
    .write = write_tmx,
    .revise = tp_revise_xml,
};

const struct tp_format tp_format_tmj = {
    .name = "tmj",
    .summary = "Tiled JSON map",
    .extensions = { ".tmj", ".json" },
    .keeps = TP_KEEPS_ALL,
    .options = map_options,
    .detect = looks_like_json,
    .read = read_map,
    .write = write_tmj,
    .revise = tp_revise_json,
};

const struct tp_format tp_format_tsx = {
    .name = "tsx",
    .summary = "Tiled XML tileset",
    .extensions = { ".tsx" },
    .keeps = TP_KEEPS_TILESET,
    .options = tileset_options,
    .detect = looks_like_tsx,
    .read = read_tileset,
    .write = write_tsx,
    .revise = tp_revise_xml,
};

const struct tp_format tp_format_tsj = {
    .name = "tsj",
    .summary = "Tiled JSON tileset",
    .extensions = { ".tsj" },
    .keeps = TP_KEEPS_TILESET,
    .options = tileset_options,
    .detect = looks_like_tsj,
    .read = read_tileset,
    .write = write_tsj,
    .revise = tp_revise_json,
};

typedef bool root_reader(struct tp_node *root, void *thing, struct tp_error *err);

/* Reads a file that a map refers to, in either syntax, and notes its folder. */
static bool load(const char *path, const char *root, root_reader *read_root, void *thing,
                 char **folder, struct tp_error *err)
{
    const int descriptor = tp_open_regular(path, err);
    if (descriptor < 0)
        return false;
    struct tp_input in = tp_input_from(descriptor);
    struct tp_tree tree = { 0 };
    const bool sound = tp_input_heed_mark(&in, err) && tp_input_fill(&in, SIZE_MAX, err) &&
                       read_tree(&tree, &in, root, err) && read_root(tree.root, thing, err) &&
                       (*folder = tp_folder_of_file(path, err)) != NULL;
    if (!sound)
        tp_error_in_file(err, path);
    tp_tree_release(&tree);
    tp_input_release(&in);
    close(descriptor);
    return sound;
}

static bool read_tileset_root(struct tp_node *root, void *tileset, struct tp_error *err)
{
    return tp_tiled_read_tileset(root, tileset, err);
}

struct tp_tileset *tp_tiled_load_tileset(const char *path, struct tp_error *err)
{
    struct tp_tileset *tileset = tp_tileset_new(err);
    if (tileset && load(path, "tileset", read_tileset_root, tileset, &tileset->folder, err))
        return tileset;
    tp_tileset_free(tileset);
    return NULL;
}

static bool read_template_root(struct tp_node *root, void *thing, struct tp_error *err)
{
    struct tp_template *loaded = thing;
    struct tp_node *link = tp_node_child(root, "tileset"), *object = tp_node_child(root, "object");
    if (!object)
        return tp_fail(err, "the template has no object") || tp_node_blame(root, err);
    return (!link || tp_tiled_read_link(link, &loaded->link, err)) &&
           tp_tiled_read_object(object, &loaded->object, err) &&
           (!loaded->object.template_path ||
            tp_fail(err, "a template cannot be made from another template") ||
            tp_node_blame(object, err));
}

bool tp_tiled_load_template(struct tp_template *loaded, struct tp_error *err)
{
    return load(loaded->path, "template", read_template_root, loaded, &loaded->folder, err);
}
