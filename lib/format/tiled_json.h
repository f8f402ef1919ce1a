/* Tiled's JSON says what its XML says, in another shape. These rules turn one into the other, so
 * that one reader and one writer serve both. A member with no rule is an attribute. */
#ifndef TP_FORMAT_TILED_JSON_H
#define TP_FORMAT_TILED_JSON_H

#include "format/tree.h"

enum tp_json_shape {
    TP_JSON_TYPE,       /* says what the element is: it has the value `detail` */
    TP_JSON_OBJECT,     /* is the child element */
    TP_JSON_ARRAY,      /* is many such children, inside the element `detail` if that is given */
    TP_JSON_LAYERS,     /* is children, each named by its type */
    TP_JSON_MOVED,      /* is the child's attribute `detail` */
    TP_JSON_MARKER,     /* is true when the child is there */
    TP_JSON_POINTS,     /* is the child's "points" */
    TP_JSON_JOINED,     /* is an attribute of numbers joined by commas */
    TP_JSON_TEXT,       /* is the text of the child, or of the element itself */
    TP_JSON_PROPERTIES, /* is the child "properties" */
    TP_JSON_OLD,        /* is read along with another member, and never written */
};

struct tp_json_rule {
    const char *element; /* NULL for any */
    const char *member;
    enum tp_json_shape shape;
    const char *child, *detail;
};

extern const struct tp_json_rule tp_json_rules[]; /* ends with one that has no member */

/* NULL if the member is a plain attribute. */
const struct tp_json_rule *tp_json_rule_for(const char *element, const char *member);

/* Reads the rest of the input. `root` names the element that the document should be. */
TP_MUST_CHECK bool tp_tree_read_tiled_json(struct tp_tree *tree, struct tp_input *in,
                                           const char *root, struct tp_error *err);

void tp_tree_write_tiled_json(const struct tp_tree *tree, struct tp_output *out);

#endif
