#include "format/tiled.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "format/tiled_json.h"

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

static bool read_xml(struct tp_tree *tree, struct tp_input *in, const char *root,
                     struct tp_error *err)
{
    return tp_tree_read_xml(tree, in, err) &&
           (strcmp(tree->root->name, root) == 0 ||
            tp_fail(err, "found <%s>, expected a Tiled <%s>", tree->root->name, root) ||
            tp_node_blame(tree->root, err));
}

static bool read_tmx(struct tp_map *map, struct tp_input *in, struct tp_options options,
                     struct tp_error *err)
{
    (void)options;
    struct tp_tree tree = { 0 };
    const bool sound = read_xml(&tree, in, "map", err) && tp_tiled_read_map(tree.root, map, err);
    tp_tree_release(&tree);
    return sound;
}

static bool read_tmj(struct tp_map *map, struct tp_input *in, struct tp_options options,
                     struct tp_error *err)
{
    (void)options;
    struct tp_tree tree = { 0 };
    const bool sound =
        tp_tree_read_tiled_json(&tree, in, "map", err) && tp_tiled_read_map(tree.root, map, err);
    tp_tree_release(&tree);
    return sound;
}

const struct tp_format tp_format_tmx = {
    .name = "tmx",
    .summary = "Tiled XML map",
    .extensions = { ".tmx" },
    .detect = looks_like_xml,
    .read = read_tmx,
};

const struct tp_format tp_format_tmj = {
    .name = "tmj",
    .summary = "Tiled JSON map",
    .extensions = { ".tmj", ".json" },
    .detect = looks_like_json,
    .read = read_tmj,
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
    const bool sound =
        tp_input_heed_mark(&in, err) && tp_input_fill(&in, SIZE_MAX, err) &&
        (looks_like_json(in.next, in.available) ? tp_tree_read_tiled_json(&tree, &in, root, err)
                                                : read_xml(&tree, &in, root, err)) &&
        read_root(tree.root, thing, err) && (*folder = tp_folder_of_file(path, err)) != NULL;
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
           tp_tiled_read_object(object, &loaded->object, err);
}

bool tp_tiled_load_template(struct tp_template *loaded, struct tp_error *err)
{
    return load(loaded->path, "template", read_template_root, loaded, &loaded->folder, err);
}
