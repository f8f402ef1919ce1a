/* What every part of a Tiled file has: fields, properties, and things that we do not know. */
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "format/tiled.h"

static bool read_field(struct tp_node *node, const struct tp_schema *schema,
                       const struct tp_field *field, void *thing, struct tp_error *err)
{
    struct tp_node *holder = tp_node_child(node, field->tiled_element);
    /* Tiled passes over a colour with no #, but for an image's. Left unused, it is kept. */
    const struct tp_attr *color =
        field->kind == TP_FIELD_COLOR ? tp_node_peek(holder, field->tiled[0]) : NULL;
    if (color && *color->value && *color->value != '#' && strcmp(color->name, "trans") != 0)
        return true;
    for (size_t part = 0; part < field->parts; part++) {
        const char *value = tp_node_attr(holder, field->tiled[part]);
        if (value && *value && !tp_field_parse_part(schema, field, part, thing, value, err))
            return tp_while(err, "%s", field->tiled[part]) || tp_node_blame(holder, err);
    }
    return true;
}

static bool read_properties(struct tp_node *parent, const char *name,
                            struct tp_properties *properties, size_t depth, struct tp_error *err);

static bool read_property(struct tp_node *node, struct tp_properties *properties, size_t depth,
                          struct tp_error *err)
{
    /* A type that we do not know is left unused, and so is kept. */
    struct tp_attr *type_name = tp_node_peek(node, "type");
    const int known = type_name ? tp_word_index(tp_type_names, type_name->value) : -1;
    const enum tp_type type = known < 0 ? TP_TYPE_STRING : (enum tp_type)known;
    if (known >= 0)
        type_name->used = true;

    const char *value = tp_node_attr(node, "value");
    if ((!value || !*value) && node->text && !node->first)
        value = node->text;
    struct tp_property *property =
        tp_properties_add(properties, tp_node_attr(node, "name"), type,
                          tp_type_has_members(type) ? NULL : tp_or_empty(value), err);
    const char *custom_type = tp_node_attr(node, "propertytype");
    if (!property ||
        !tp_set_text(&property->custom_type, custom_type && *custom_type ? custom_type : NULL, err))
        return false;
    if (!tp_type_has_members(type))
        return true;
    if (depth == TP_MAX_DEPTH)
        return tp_fail(err, "properties are nested past the limit of %d deep", TP_MAX_DEPTH) ||
               tp_node_blame(node, err);
    return type == TP_TYPE_LIST ? read_properties(node, "item", &property->members, depth + 1, err)
                                : read_properties(tp_node_child(node, "properties"), "property",
                                                  &property->members, depth + 1, err);
}

static bool read_properties(struct tp_node *parent, const char *name,
                            struct tp_properties *properties, size_t depth, struct tp_error *err)
{
    TP_EACH_CHILD (node, parent, name)
        if (!read_property(node, properties, depth, err))
            return false;
    return true;
}

bool tp_tiled_read_thing(struct tp_node *node, const struct tp_schema *schema, void *thing,
                         struct tp_error *err)
{
    for (const struct tp_field *field = schema->fields; field->name; field++)
        if (field->tiled[0] && tp_field_applies(field, thing) &&
            !read_field(node, schema, field, thing, err))
            return false;
    TP_EACH_CHILD (list, node, "properties")
        if (!read_properties(list, "property", &((struct tp_meta *)thing)->properties, 0, err))
            return false;
    return true;
}

struct keeper {
    struct tp_node *owner;
    struct tp_meta *meta;
    struct tp_output path;
    struct tp_error *err;
};

/* Writes the way from the owner to the node, with a slash after each step. */
static void put_path(struct keeper *keeper, const struct tp_node *node)
{
    if (node == keeper->owner)
        return;
    put_path(keeper, node->parent);
    tp_put(&keeper->path, node->name);
    if (node->index_after > 1)
        tp_put_format(&keeper->path, "[%zu]", node->index_after - 1);
    tp_put_char(&keeper->path, '/');
}

static bool keep(struct keeper *keeper, const struct tp_node *node, enum tp_extra_kind kind,
                 const char *attribute, const char *value)
{
    keeper->path.size = 0;
    put_path(keeper, node);
    tp_put(&keeper->path, attribute ? "@" : ".");
    tp_put(&keeper->path, tp_or_empty(attribute));
    const char *path = tp_output_text(&keeper->path, keeper->err);
    return path && tp_meta_add_extra(keeper->meta, kind, path, value, keeper->err);
}

static bool keep_element(struct keeper *keeper, const struct tp_node *node)
{
    char *source = tp_copy_text(node->source, node->source_size, keeper->err);
    const bool sound = source && keep(keeper, node->parent, TP_EXTRA_ELEMENT, NULL, source);
    free(source);
    return sound;
}

static bool keep_within(struct keeper *keeper, struct tp_node *node)
{
    for (const struct tp_attr *attr = node->attrs; attr; attr = attr->next)
        if (!attr->used && !keep(keeper, node, attr->is_json ? TP_EXTRA_JSON : TP_EXTRA_STRING,
                                 attr->name, attr->value))
            return false;
    const struct tp_node *previous = NULL; /* of those that were used */
    for (struct tp_node *child = node->first; child; child = child->next) {
        if (child->owned)
            continue;
        if (!child->used) {
            if (child->source && !keep_element(keeper, child))
                return false;
            continue;
        }
        const bool repeats = previous && strcmp(previous->name, child->name) == 0;
        child->index_after = repeats ? previous->index_after + 1 : 1;
        previous = child;
        if (!keep_within(keeper, child))
            return false;
    }
    return true;
}

bool tp_tiled_keep_rest(struct tp_node *node, struct tp_meta *meta, struct tp_error *err)
{
    struct keeper keeper = { .owner = node, .meta = meta, .err = err };
    node->owned = true;
    const bool sound = keep_within(&keeper, node);
    tp_output_release(&keeper.path);
    return sound;
}

bool tp_tiled_read_int(struct tp_node *node, const char *name, int32_t *value, struct tp_error *err)
{
    const char *text = tp_node_attr(node, name);
    double number;
    if (!text || !*text)
        return true;
    if (!tp_parse_real(text, &number) || !tp_is_integer_value(number))
        return tp_fail(err, "%s: found \"%s\", expected a whole number", name, text) ||
               tp_node_blame(node, err);
    *value = (int32_t)number;
    return true;
}

bool tp_tiled_read_image_data(struct tp_node *node, struct tp_image_ref *image,
                              struct tp_error *err)
{
    struct tp_node *data = tp_node_child(node, "image/data");
    if (!data || !data->text)
        return true;
    if (!tp_same_text(tp_node_attr(data, "encoding"), "base64"))
        return tp_fail(err, "an image's data must have encoding=\"base64\"") ||
               tp_node_blame(data, err);
    if (!tp_set_text(&image->data, data->text, err))
        return false;
    char *next = image->data;
    for (const char *at = data->text; *at; at++)
        if (!tp_is_space(*at))
            *next++ = *at;
    *next = '\0';
    return true;
}

bool tp_tiled_read_old_class(struct tp_node *node, char **class_name, struct tp_error *err)
{
    const char *old = tp_node_attr(node, "class");
    return !old || !*old || tp_set_text(class_name, old, err);
}
