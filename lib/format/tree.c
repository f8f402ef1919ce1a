#include "format/tree.h"

#include <stdio.h>

#include "base/text.h"

struct tp_node *tp_tree_add(struct tp_tree *tree, struct tp_node *parent, const char *name,
                            struct tp_error *err)
{
    struct tp_node *node = tp_arena_alloc(&tree->arena, sizeof *node, err);
    if (!node)
        return NULL;
    node->name = name;
    node->parent = parent;
    if (!parent)
        return tree->root = node;
    *(parent->last ? &parent->last->next : &parent->first) = node;
    return parent->last = node;
}

struct tp_attr *tp_tree_add_attr(struct tp_tree *tree, struct tp_node *node, const char *name,
                                 const char *value, struct tp_error *err)
{
    struct tp_attr *attr = tp_arena_alloc(&tree->arena, sizeof *attr, err);
    if (!attr || !(attr->name = tp_arena_text(&tree->arena, name, strlen(name), err)) ||
        !(attr->value = tp_arena_text(&tree->arena, value, strlen(value), err)))
        return NULL;
    *(node->last_attr ? &node->last_attr->next : &node->attrs) = attr;
    return node->last_attr = attr;
}

bool tp_tree_set_text(struct tp_tree *tree, struct tp_node *node, const char *text, size_t size,
                      struct tp_error *err)
{
    char *copy = tp_arena_alloc(&tree->arena, size + 1 + TP_INPUT_SLACK, err);
    if (!copy)
        return false;
    node->text = memcpy(copy, text, size);
    node->text_size = size;
    return true;
}

static struct tp_node *child_named(const struct tp_node *node, const char *name, size_t length)
{
    struct tp_node *child = node->first;
    while (child && (strncmp(child->name, name, length) != 0 || child->name[length]))
        child = child->next;
    return child;
}

struct tp_node *tp_tree_reach(struct tp_tree *tree, struct tp_node *node, const char *path,
                              struct tp_error *err)
{
    while (node && path && *path) {
        const size_t length = strcspn(path, "/");
        struct tp_node *child = child_named(node, path, length);
        const char *name = child ? NULL : tp_arena_text(&tree->arena, path, length, err);
        node = name ? tp_tree_add(tree, node, name, err) : child;
        path += length + (path[length] == '/');
    }
    return node;
}

void tp_tree_release(struct tp_tree *tree)
{
    tp_arena_release(&tree->arena);
    tree->root = NULL;
}

struct tp_attr *tp_node_peek(const struct tp_node *node, const char *name)
{
    struct tp_attr *attr = node ? node->attrs : NULL;
    while (attr && (*attr->name != *name || strcmp(attr->name, name) != 0))
        attr = attr->next;
    return attr;
}

const char *tp_node_attr(struct tp_node *node, const char *name)
{
    struct tp_attr *attr = tp_node_peek(node, name);
    if (!attr)
        return NULL;
    attr->used = true;
    return attr->is_json && strcmp(attr->value, "null") == 0 ? NULL : attr->value;
}

struct tp_node *tp_node_child(struct tp_node *node, const char *path)
{
    while (node && path && *path) {
        const size_t length = strcspn(path, "/");
        node = child_named(node, path, length);
        if (node)
            node->used = true;
        path += length + (path[length] == '/');
    }
    return node;
}

struct tp_node *tp_node_from(struct tp_node *node, const char *name)
{
    while (node && strcmp(node->name, name) != 0)
        node = node->next;
    if (node)
        node->used = true;
    return node;
}

static void append_path(const struct tp_node *node, char *path, size_t size)
{
    if (node->parent)
        append_path(node->parent, path, size);
    size_t used = strlen(path);
    if (node->member)
        snprintf(path + used, size - used, "%s%s", used ? "." : "", node->member);
    used = strlen(path);
    if (node->index_after)
        snprintf(path + used, size - used, "[%zu]", node->index_after - 1);
}

bool tp_node_blame(const struct tp_node *node, struct tp_error *err)
{
    char path[200] = "";
    append_path(node, path, sizeof path);
    if (*path)
        tp_error_prefix(err, "%s", path);
    tp_error_at(err, node->line, node->column);
    return false;
}
