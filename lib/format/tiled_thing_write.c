/* What every part of a Tiled file has: fields, properties, and things that we do not know. */
#include <ctype.h>

#include "base/number.h"
#include "base/text.h"
#include "format/json.h"
#include "format/tiled_json.h"
#include "format/tiled_write.h"

struct tp_node *tp_build_node(struct tp_builder *builder, struct tp_node *parent, const char *name)
{
    struct tp_node *node =
        builder->failed ? NULL : tp_tree_add(&builder->tree, parent, name, builder->err);
    builder->failed |= !node;
    return node;
}

static struct tp_node *reach(struct tp_builder *builder, struct tp_node *node, const char *path)
{
    node = builder->failed ? NULL : tp_tree_reach(&builder->tree, node, path, builder->err);
    builder->failed |= !node;
    return node;
}

static void set(struct tp_builder *builder, struct tp_node *node, const char *name,
                const char *value, bool is_json)
{
    if (builder->failed)
        return;
    struct tp_attr *attr = tp_node_peek(node, name);
    if (attr)
        attr->value = tp_arena_text(&builder->tree.arena, value, strlen(value), builder->err);
    else
        attr = tp_tree_add_attr(&builder->tree, node, name, value, builder->err);
    builder->failed = !attr || !attr->value;
    if (attr)
        attr->is_json = is_json;
}

void tp_build_text(struct tp_builder *builder, struct tp_node *node, const char *name,
                   const char *text)
{
    set(builder, node, name, tp_or_empty(text), false);
}

void tp_build_value(struct tp_builder *builder, struct tp_node *node, const char *name,
                    bool is_text)
{
    const char *text = builder->failed ? NULL : tp_output_text(&builder->value, builder->err);
    builder->failed |= !text;
    builder->value.size = 0;
    set(builder, node, name, tp_or_empty(text), !is_text);
}

void tp_build_int(struct tp_builder *builder, struct tp_node *node, const char *name, int64_t value)
{
    tp_put_int(&builder->value, value);
    tp_build_value(builder, node, name, false);
}

void tp_build_content(struct tp_builder *builder, struct tp_node *node, const char *text)
{
    builder->failed = builder->failed ||
                      !tp_tree_set_text(&builder->tree, node, text, strlen(text), builder->err);
}

uint32_t tp_fields_named(const struct tp_schema *schema, const char *names)
{
    uint32_t bits = 0;
    for (size_t length; *names; names = tp_skip_space(names + length)) {
        length = strcspn(names, " ");
        for (const struct tp_field *field = schema->fields; field->name; field++)
            if (*field->name == *names && strncmp(field->name, names, length) == 0 &&
                !field->name[length])
                bits |= tp_field_bit(schema, field);
    }
    return bits;
}

static void build_part(struct tp_builder *builder, struct tp_node *node,
                       const struct tp_field *field, size_t part, const void *thing)
{
    const void *slot = (const char *)thing + field->offset;
    const char *name = field->tiled[part];
    if (builder->says_class && strcmp(field->name, "class") == 0)
        name = "class";
    if (field->kind == TP_FIELD_TILE)
        tp_put_int(&builder->value, *(const tp_tile *)slot);
    else if (field->kind == TP_FIELD_BOOL && !builder->json)
        tp_put_int(&builder->value, *(const bool *)slot);
    else
        tp_field_put_part(field, part, thing, &builder->value);

    /* XML has this one colour without its #. */
    if (!builder->json && strcmp(name, "trans") == 0 && builder->value.size > 0)
        memmove(builder->value.bytes, builder->value.bytes + 1, --builder->value.size);
    const bool is_bare = field->kind == TP_FIELD_BOOL || field->kind == TP_FIELD_INT ||
                         field->kind == TP_FIELD_REAL || field->kind == TP_FIELD_TILE;
    tp_build_value(builder, node, name, !is_bare);
}

/* A thing's image and its text stand after its properties. */
static void build_fields(struct tp_builder *builder, struct tp_node *node,
                         const struct tp_schema *schema, const void *thing, uint32_t forced,
                         bool late)
{
    for (const struct tp_field *field = schema->fields; field->name; field++) {
        const char *element = field->tiled_element;
        if (!field->tiled[0] ||
            late != (element && (strcmp(element, "image") == 0 || strcmp(element, "text") == 0)) ||
            !tp_field_applies(field, thing) ||
            (!(forced & tp_field_bit(schema, field)) && tp_field_is_default(schema, field, thing)))
            continue;
        for (size_t part = 0; part < field->parts; part++)
            build_part(builder, reach(builder, node, element), field, part, thing);
    }
}

static void build_properties(struct tp_builder *builder, struct tp_node *owner,
                             const struct tp_properties *properties, bool are_items)
{
    struct tp_node *parent =
        are_items || properties->count == 0 ? owner : tp_build_node(builder, owner, "properties");
    for (size_t i = 0; i < properties->count; i++) {
        const struct tp_property *property = &properties->items[i];
        const char *value = tp_or_empty(property->value);
        struct tp_node *node = tp_build_node(builder, parent, are_items ? "item" : "property");
        if (!are_items)
            tp_build_text(builder, node, "name", property->name);
        if (builder->json || property->type != TP_TYPE_STRING)
            tp_build_text(builder, node, "type", tp_type_names[property->type]);
        if (property->custom_type)
            tp_build_text(builder, node, "propertytype", property->custom_type);
        if (tp_type_has_members(property->type))
            build_properties(builder, node, &property->members, property->type == TP_TYPE_LIST);
        else if (!builder->json && strchr(value, '\n') && *tp_skip_space(value))
            tp_build_content(builder, node, value);
        else
            tp_build_text(builder, node, "value", value);
    }
}

void tp_build_thing(struct tp_builder *builder, struct tp_node *node,
                    const struct tp_schema *schema, const void *thing, uint32_t forced)
{
    build_fields(builder, node, schema, thing, forced, false);
    build_properties(builder, node, &((const struct tp_meta *)thing)->properties, false);
    build_fields(builder, node, schema, thing, forced, true);
}

void tp_build_image_data(struct tp_builder *builder, struct tp_node *node,
                         const struct tp_image_ref *image)
{
    if (!image->data)
        return;
    struct tp_node *data = reach(builder, node, "image/data");
    tp_build_text(builder, data, "encoding", "base64");
    tp_build_content(builder, data, image->data);
}

/* Follows an extra's path as far as its last part, which is left in `*path`. Gives NULL if an
 * edit has removed what it belonged to. */
static struct tp_node *follow(struct tp_builder *builder, struct tp_node *node, const char **path)
{
    while (node && isalpha((uint8_t) * *path) && strchr(*path, '/')) {
        const size_t length = strspn(*path, "abcdefghijklmnopqrstuvwxyz");
        int64_t skipped = 0;
        if ((*path)[length] == '[')
            tp_scan_int(*path + length + 1, &skipped);
        struct tp_node *child = node->first;
        while (child &&
               (strncmp(child->name, *path, length) != 0 || child->name[length] || skipped-- > 0))
            child = child->next;
        node = child;
        *path = strchr(*path, '/') + 1;
    }
    return builder->failed ? NULL : node;
}

static bool is_xml_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!isalpha((uint8_t)*at) && *at != '_' &&
            (at == name || !(tp_is_digit(*at) || strchr("-.:", *at))))
            return false;
    return *name != '\0';
}

static bool is_json(const char *text)
{
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    json_decref(value);
    return value != NULL;
}

/* A native file could hold anything here, and it must not break the document around it. */
static void build_element(struct tp_builder *builder, struct tp_node *parent, const char *source)
{
    struct tp_input in = { 0 };
    struct tp_tree tree = { 0 };
    tp_put_format(&builder->value, "<extra>%s</extra>", source);
    builder->failed =
        !tp_output_flush(&builder->value, builder->err) ||
        !tp_input_from_memory(&in, builder->value.bytes, builder->value.size, builder->err) ||
        !(tp_tree_read_xml(&tree, &in, builder->err) ||
          tp_fail(builder->err, "the extra element \"%.60s\" is not well-formed XML", source));
    builder->value.size = 0;
    tp_tree_release(&tree);
    tp_input_release(&in);
    struct tp_node *node = tp_build_node(builder, parent, "");
    if (node) {
        node->source = source;
        node->source_size = strlen(source);
    }
}

/* An extra that the other syntax has no way to say is left out. */
void tp_build_extras(struct tp_builder *builder, struct tp_node *node, const struct tp_meta *meta)
{
    for (size_t i = 0; i < meta->extras.count; i++) {
        const struct tp_extra *extra = &meta->extras.items[i];
        const char *last = extra->path;
        struct tp_node *holder = follow(builder, node, &last);
        if (holder && extra->kind == TP_EXTRA_ELEMENT && !builder->json)
            build_element(builder, holder, extra->value);
        if (!holder || extra->kind == TP_EXTRA_ELEMENT || *last++ != '@' ||
            (!builder->json && !is_xml_name(last)))
            continue;
        const struct tp_attr *known = tp_node_peek(holder, last);
        set(builder, holder, last, extra->value,
            (extra->kind == TP_EXTRA_JSON || (known && known->is_json)) && is_json(extra->value));
    }
}

bool tp_build_finish(struct tp_builder *builder, struct tp_output *out)
{
    tp_build_pack_cells(builder);
    bool sound = !builder->failed;
    if (sound && builder->json)
        tp_tree_write_tiled_json(&builder->tree, out);
    else if (sound)
        sound = tp_tree_write_xml(&builder->tree, out, builder->err);
    tp_build_release_cells(builder);
    tp_tree_release(&builder->tree);
    tp_output_release(&builder->value);
    return sound;
}
