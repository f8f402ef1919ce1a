/* XML into a tree, by expat. */
#include <expat.h>

#include "base/limits.h"
#include "base/text.h"
#include "format/tree.h"

enum { PARSED_AT_ONCE = 256 << 10 };

struct builder {
    XML_Parser parser;
    const char *document;
    int lines_skipped;
    struct tp_tree *tree;
    struct tp_node *open;
    size_t depth;
    struct tp_output text;   /* of the open element */
    struct tp_text in_place; /* the same instead, while it is just as the document has it */
    bool failed;
    struct tp_error *err;
};

static void stop(struct builder *builder)
{
    builder->failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static const char *position(const struct builder *builder)
{
    return builder->document + XML_GetCurrentByteIndex(builder->parser);
}

static struct tp_node *add_node(struct builder *builder, const char *name)
{
    const char *copy = tp_arena_text(&builder->tree->arena, name, strlen(name), builder->err);
    struct tp_node *node =
        copy ? tp_tree_add(builder->tree, builder->open, copy, builder->err) : NULL;
    if (node) {
        node->source = position(builder);
        node->source_size = (size_t)XML_GetCurrentByteCount(builder->parser);
        node->line = (int)XML_GetCurrentLineNumber(builder->parser) + builder->lines_skipped;
        node->column = (int)XML_GetCurrentColumnNumber(builder->parser) + 1;
    }
    return node;
}

static void XMLCALL open_element(void *context, const char *name, const char **attributes)
{
    struct builder *builder = context;
    if (builder->failed)
        return;
    struct tp_node *node = add_node(builder, name);
    bool sound = node && (++builder->depth <= TP_MAX_TREE_DEPTH ||
                          tp_fail(builder->err, "elements are nested past the limit of %d deep",
                                  TP_MAX_TREE_DEPTH));
    for (; sound && *attributes; attributes += 2)
        sound = tp_tree_add_attr(builder->tree, node, attributes[0], attributes[1], builder->err);
    builder->open = node;
    builder->text.size = builder->in_place.size = 0;
    if (!sound)
        stop(builder);
}

/* The cells of a layer are most of a file, so they are left where they lie. */
static bool take_text(struct builder *builder, struct tp_node *node)
{
    struct tp_text text = builder->in_place;
    if (builder->text.size > 0)
        text = (struct tp_text){ builder->text.bytes, builder->text.size };
    const bool stays = builder->text.size == 0 && text.size > 0 && text.bytes[text.size] == '<' &&
                       node->parent && strcmp(node->name, "data") == 0 &&
                       strcmp(node->parent->name, "layer") == 0;
    builder->text.size = builder->in_place.size = 0;
    if (stays) {
        node->text = text.bytes;
        node->text_size = text.size;
    }
    return tp_output_flush(&builder->text, builder->err) &&
           (stays || text.size == 0 ||
            tp_tree_set_text(builder->tree, node, text.bytes, text.size, builder->err));
}

static void XMLCALL close_element(void *context, const char *name)
{
    (void)name;
    struct builder *builder = context;
    struct tp_node *node = builder->open;
    if (builder->failed)
        return;
    const size_t size = (size_t)XML_GetCurrentByteCount(builder->parser);
    if (size > 0)
        node->source_size = (size_t)(position(builder) - node->source) + size;
    if (!take_text(builder, node))
        stop(builder);
    builder->open = node->parent;
    builder->depth--;
}

static void XMLCALL add_text(void *context, const char *text, int size)
{
    struct builder *builder = context;
    struct tp_text *in_place = &builder->in_place;
    const char *source = position(builder);
    if (builder->text.size == 0 && size == XML_GetCurrentByteCount(builder->parser) &&
        (in_place->size == 0 || in_place->bytes + in_place->size == source) &&
        memcmp(source, text, (size_t)size) == 0) {
        *in_place = (struct tp_text){ source - in_place->size, in_place->size + (size_t)size };
        return;
    }
    tp_put_bytes(&builder->text, in_place->bytes, in_place->size);
    tp_put_bytes(&builder->text, text, (size_t)size);
    in_place->size = 0;
}

/* A comment is a node that no reader knows, so it is kept like an unknown element. */
static void XMLCALL add_comment(void *context, const char *text)
{
    (void)text;
    struct builder *builder = context;
    if (!builder->failed && builder->open && !add_node(builder, "!"))
        stop(builder);
}

static void refuse_entity(struct builder *builder, const char *name)
{
    tp_error_set(builder->err, "the XML uses the entity \"%s\", and entities are never expanded",
                 name);
    stop(builder);
}

static void XMLCALL declare_entity(void *context, const char *name, int is_parameter,
                                   const char *value, int size, const char *base,
                                   const char *system, const char *public, const char *notation)
{
    (void)is_parameter, (void)value, (void)size, (void)base, (void)system, (void)public;
    (void)notation;
    refuse_entity(context, name);
}

static void XMLCALL skip_entity(void *context, const char *name, int is_parameter)
{
    (void)is_parameter;
    refuse_entity(context, name);
}

static bool parse(struct builder *builder, size_t size)
{
    XML_Parser parser = builder->parser;
    XML_SetUserData(parser, builder);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetCommentHandler(parser, add_comment);
    XML_SetEntityDeclHandler(parser, declare_entity);
    XML_SetSkippedEntityHandler(parser, skip_entity);
    /* Expat copies what it is given. A piece that it could not finish is parsed again with the
     * next, so the pieces double until it moves on. */
    enum XML_Status status = XML_STATUS_OK;
    for (size_t done = 0; status == XML_STATUS_OK;) {
        const size_t unfinished = done - (size_t)TP_MAX(XML_GetCurrentByteIndex(parser), 0);
        const size_t piece =
            TP_MIN(size - done, TP_MIN(TP_MAX(unfinished, PARSED_AT_ONCE), TP_MAX_LINE));
        status = XML_Parse(parser, builder->document + done, (int)piece, done + piece == size);
        done += piece;
        if (status == XML_STATUS_OK && done == size)
            return true;
    }

    const enum XML_Error code = XML_GetErrorCode(parser);
    const bool cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    if (!builder->failed && cut_short && builder->open)
        tp_error_set(builder->err, "the XML is cut short: the <%s> of line %d is never closed",
                     builder->open->name, builder->open->line);
    else if (!builder->failed)
        tp_error_set(builder->err, "the XML is malformed: %s", XML_ErrorString(code));
    tp_error_at(builder->err, (int)XML_GetCurrentLineNumber(parser) + builder->lines_skipped,
                (int)XML_GetCurrentColumnNumber(parser) + 1);
    return false;
}

bool tp_tree_read_xml(struct tp_tree *tree, struct tp_input *in, struct tp_error *err)
{
    if (!tp_input_fill(in, SIZE_MAX, err))
        return false;
    /* XML allows no space before its declaration, but scripts often leave some. */
    struct builder builder = { .document = tp_skip_space(in->next), .tree = tree, .err = err };
    for (const char *at = in->next; at < builder.document; at++)
        builder.lines_skipped += *at == '\n';
    builder.parser = XML_ParserCreate(in->converted ? "UTF-8" : NULL);
    if (!builder.parser)
        return tp_fail_memory(err);
    const bool sound = parse(&builder, in->available - (size_t)(builder.document - in->next));
    XML_ParserFree(builder.parser);
    tp_output_release(&builder.text);
    return sound;
}
