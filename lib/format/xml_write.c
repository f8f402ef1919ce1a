/* A tree as XML, laid out as Tiled lays it out. */
#include "base/text.h"
#include "format/tree.h"

static bool check_text(const char *text, struct tp_error *err)
{
    uint32_t code;
    for (const char *at = text; *at;) {
        const size_t length = tp_utf8_decode(at, &code);
        if (length == 0 || (code < ' ' && !strchr("\t\n\r", (int)code)) || (code | 1) == 0xffff)
            return tp_fail(err, "XML cannot hold the character U+%04X, in \"%.60s\"", code, text) ||
                   tp_hint(err, "Tiled's JSON can: use -t tmj");
        at += length;
    }
    return true;
}

static bool check_node(const struct tp_node *node, struct tp_error *err)
{
    for (const struct tp_attr *attr = node->attrs; attr; attr = attr->next)
        if (!check_text(attr->value, err))
            return false;
    for (const struct tp_node *child = node->first; child; child = child->next)
        if (!check_node(child, err))
            return false;
    return !node->text || check_text(node->text, err);
}

/* A reader turns the line ends and tabs of an attribute into spaces, and a carriage return
 * anywhere into a line end, so those are escaped too. */
static void put_escaped(struct tp_output *out, const char *text, bool in_attribute)
{
    static const char specials[] = "&<>\"\r\n\t";
    static const char *const escapes[] = { "&amp;", "&lt;",  "&gt;", "&quot;",
                                           "&#13;", "&#10;", "&#9;" };
    for (;;) {
        const size_t plain = strcspn(text, in_attribute ? specials : "&<>\r");
        tp_put_bytes(out, text, plain);
        text += plain;
        if (!*text)
            return;
        tp_put(out, escapes[strchr(specials, *text++) - specials]);
    }
}

static void put_element(const struct tp_node *node, size_t depth, struct tp_output *out)
{
    tp_put_repeated(out, ' ', depth);
    if (node->source) {
        tp_put_bytes(out, node->source, node->source_size);
        tp_put_char(out, '\n');
        return;
    }
    tp_put_char(out, '<');
    tp_put(out, node->name);
    for (const struct tp_attr *attr = node->attrs; attr; attr = attr->next) {
        tp_put_char(out, ' ');
        tp_put(out, attr->name);
        tp_put(out, "=\"");
        put_escaped(out, attr->value, true);
        tp_put_char(out, '"');
    }
    if (!node->first && !node->text && !node->stream.put) {
        tp_put(out, "/>\n");
        return;
    }

    tp_put_char(out, '>');
    if (node->stream.put)
        node->stream.put(node->stream.source, depth, out);
    else if (node->text)
        put_escaped(out, node->text, false);
    else
        tp_put_char(out, '\n');
    for (const struct tp_node *child = node->first; child; child = child->next)
        put_element(child, depth + 1, out);
    tp_put_repeated(out, ' ', node->first ? depth : 0);
    tp_put(out, "</");
    tp_put(out, node->name);
    tp_put(out, ">\n");
}

bool tp_tree_write_xml(const struct tp_tree *tree, struct tp_output *out, struct tp_error *err)
{
    if (!check_node(tree->root, err))
        return false;
    tp_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put_element(tree->root, 0, out);
    return true;
}
