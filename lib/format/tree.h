/* A document as a tree of named nodes with attributes and text: XML as it is, or Tiled's JSON
 * turned into the same shape. It notes what has been looked at, so that the rest can be kept. */
#ifndef TP_FORMAT_TREE_H
#define TP_FORMAT_TREE_H

#include "base/arena.h"
#include "base/input.h"
#include "base/output.h"

struct tp_attr {
    const char *name, *value;
    bool is_json; /* the value is JSON source, for anything but a string */
    bool used;
    struct tp_attr *next;
};

struct tp_node {
    const char *name;
    struct tp_attr *attrs, *last_attr;
    struct tp_node *parent, *first, *last, *next;
    /* May be NULL. It ends with a NUL or, if it is a layer's cells, perhaps with what closes them.
     * TP_INPUT_SLACK bytes may be read past that. */
    const char *text;
    size_t text_size;
    struct {
        void (*put)(const void *source, size_t depth, struct tp_output *out);
        const void *source;
    } stream; /* for writing: in place of text that would be long, what makes it, ready escaped */
    bool used;
    bool owned; /* it became a part of the map, which keeps what was not used of it */

    /* Where it came from: in XML */
    int line, column;
    const char *source;
    size_t source_size;
    /* or in JSON */
    const char *member;
    size_t index_after; /* its place in that member's array plus 1, or 0 */
};

struct tp_tree { /* all zeros is an empty one. It may borrow from the input that it was read from */
    struct tp_arena arena;
    struct tp_node *root;
};

/* The deepest that a document may nest: enough for groups and properties at their limits. */
enum { TP_MAX_TREE_DEPTH = 256 };

/* Appends to `parent`, or makes the root. The name is borrowed. */
TP_MUST_CHECK struct tp_node *tp_tree_add(struct tp_tree *tree, struct tp_node *parent,
                                          const char *name, struct tp_error *err);

/* Both strings are copied. */
TP_MUST_CHECK struct tp_attr *tp_tree_add_attr(struct tp_tree *tree, struct tp_node *node,
                                               const char *name, const char *value,
                                               struct tp_error *err);

/* The text is copied. */
TP_MUST_CHECK bool tp_tree_set_text(struct tp_tree *tree, struct tp_node *node, const char *text,
                                    size_t size, struct tp_error *err);

/* The node at the end of a path such as "editorsettings/export", made if need be. */
TP_MUST_CHECK struct tp_node *tp_tree_reach(struct tp_tree *tree, struct tp_node *node,
                                            const char *path, struct tp_error *err);

void tp_tree_release(struct tp_tree *tree);

/* These accept a NULL node, and mark what they find as used. */
const char *tp_node_attr(struct tp_node *node, const char *name);
struct tp_node *tp_node_child(struct tp_node *node, const char *path);

/* For loops: the first node of that name, among this one and its later siblings. */
struct tp_node *tp_node_from(struct tp_node *node, const char *name);

#define TP_EACH_CHILD(child, parent_node, child_name)                                     \
    for (struct tp_node *child = tp_node_child(parent_node, child_name); (child) != NULL; \
         (child) = tp_node_from((child)->next, child_name))

/* Leaves the mark alone. */
struct tp_attr *tp_node_peek(const struct tp_node *node, const char *name);

/* Places an error at the node: by line in XML, and by path in JSON. Returns false. */
bool tp_node_blame(const struct tp_node *node, struct tp_error *err);

/* Reads the rest of the input as XML. Entities are refused. */
TP_MUST_CHECK bool tp_tree_read_xml(struct tp_tree *tree, struct tp_input *in,
                                    struct tp_error *err);

/* A node with a source is written as that. Fails first if XML cannot hold some character. */
TP_MUST_CHECK bool tp_tree_write_xml(const struct tp_tree *tree, struct tp_output *out,
                                     struct tp_error *err);

#endif
