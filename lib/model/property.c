#include "model/property.h"

#include "base/color.h"
#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"

enum { FEW = 16 }; /* properties, which are searched sooner than hashed */

const char *const tp_type_names[] = { "string", "int",    "float", "bool", "color",
                                      "file",   "object", "class", "list", NULL };

const char *const tp_extra_kind_names[] = { "string", "json", "element", NULL };

enum tp_type tp_type_of_spelling(const char *text)
{
    const char *digits = text + (*text == '-');
    if (tp_is_digit(digits[0]) && (digits[0] != '0' || !tp_is_digit(digits[1]))) {
        if (tp_type_accepts(TP_TYPE_INT, text))
            return TP_TYPE_INT;
        if (strchr(text, '.') && tp_type_accepts(TP_TYPE_FLOAT, text))
            return TP_TYPE_FLOAT;
    }
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return TP_TYPE_BOOL;
    if (*text == '#' && strlen(text) >= strlen("#rrggbb") && tp_type_accepts(TP_TYPE_COLOR, text))
        return TP_TYPE_COLOR;
    return TP_TYPE_STRING;
}

bool tp_type_accepts(enum tp_type type, const char *text)
{
    switch (type) {
    case TP_TYPE_INT: /* Tiled would wrap a wider one */
        return tp_parse_int(text, INT32_MIN, INT32_MAX, &(int64_t){ 0 });
    case TP_TYPE_OBJECT:
        return tp_parse_int(text, 0, INT32_MAX, &(int64_t){ 0 });
    case TP_TYPE_FLOAT:
        return tp_parse_real(text, &(double){ 0 });
    case TP_TYPE_BOOL:
        return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    case TP_TYPE_COLOR:
        return (!*text || *text == '#') && tp_parse_color(text, &(struct tp_color){ 0 });
    default:
        return !tp_type_has_members(type);
    }
}

bool tp_parse_type(const char *name, enum tp_type *type, struct tp_error *err)
{
    int index;
    if (!tp_parse_word(name, tp_type_names, &index, err))
        return tp_while(err, "type");
    *type = (enum tp_type)index;
    return true;
}

struct tp_property *tp_properties_find(const struct tp_properties *properties, const char *name)
{
    size_t end = properties->count;
    if (properties->places) {
        const uint32_t place = tp_table_get(properties->places, tp_hash_text(name));
        end = place == TP_ABSENT ? 0 : TP_MIN(end, (size_t)place + 1);
    }
    for (size_t i = end; i-- > 0;)
        if (tp_same_text(properties->items[i].name, name))
            return &properties->items[i];
    return NULL;
}

const char *tp_properties_text(const struct tp_properties *properties, const char *name)
{
    const struct tp_property *property = tp_properties_find(properties, name);
    return property ? tp_or_empty(property->value) : NULL;
}

void tp_property_release(struct tp_property *property)
{
    free(property->name);
    free(property->custom_type);
    free(property->value);
    tp_properties_release(&property->members);
}

static void drop_places(struct tp_properties *properties)
{
    if (properties->places)
        tp_table_release(properties->places);
    free(properties->places);
    properties->places = NULL;
}

/* Notes the place of the last, or of all if they have just become many. */
static bool note_last(struct tp_properties *properties, struct tp_error *err)
{
    if (!properties->places && properties->count <= FEW)
        return true;
    size_t place = properties->places ? properties->count - 1 : 0;
    bool sound =
        properties->places || (properties->places = tp_alloc(1, sizeof *properties->places, err));
    for (; sound && place < properties->count; place++)
        sound = tp_table_put(properties->places, tp_hash_text(properties->items[place].name),
                             (uint32_t)place, err);
    if (!sound)
        drop_places(properties);
    return sound;
}

struct tp_property *tp_properties_add(struct tp_properties *properties, const char *name,
                                      enum tp_type type, const char *value, struct tp_error *err)
{
    struct tp_property made = { .type = type }, *property = NULL;
    if (tp_set_text(&made.name, name, err) && tp_set_text(&made.value, value, err))
        property = tp_list_add(properties, err);
    if (property)
        *property = made;
    else
        tp_property_release(&made);
    return property && note_last(properties, err) ? property : NULL;
}

struct tp_property *tp_properties_set(struct tp_properties *properties, const char *name,
                                      enum tp_type type, const char *value, struct tp_error *err)
{
    struct tp_property *property = tp_properties_find(properties, name);
    if (!property || property->inherited)
        return tp_properties_add(properties, name, type, value, err);
    if (!tp_set_text(&property->value, value, err))
        return NULL;
    if (type != property->type) {
        free(property->custom_type);
        property->custom_type = NULL;
    }
    property->type = type;
    tp_properties_release(&property->members);
    return property;
}

bool tp_properties_add_copy(struct tp_properties *properties, const struct tp_property *original,
                            struct tp_error *err)
{
    struct tp_property *copy =
        tp_properties_add(properties, original->name, original->type, original->value, err);
    if (!copy)
        return false;
    copy->inherited = original->inherited;
    for (size_t i = 0; i < original->members.count; i++)
        if (!tp_properties_add_copy(&copy->members, &original->members.items[i], err))
            return false;
    return tp_set_text(&copy->custom_type, original->custom_type, err);
}

bool tp_properties_swap_last(struct tp_properties *properties, struct tp_error *err)
{
    tp_swap(properties->items[properties->count - 2], properties->items[properties->count - 1]);
    return note_last(properties, err);
}

void tp_properties_remove(struct tp_properties *properties, struct tp_property *property)
{
    tp_property_release(property);
    properties->count--;
    memmove(property, property + 1,
            (size_t)(properties->items + properties->count - property) * sizeof *property);
}

bool tp_properties_refer_to_objects(const struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++)
        if (properties->items[i].type == TP_TYPE_OBJECT ||
            tp_properties_refer_to_objects(&properties->items[i].members))
            return true;
    return false;
}

bool tp_parse_quantity(const char *text, double *value)
{
    bool truth;
    if (!tp_parse_bool(text, &truth))
        return tp_parse_real(text, value);
    *value = truth;
    return true;
}

void tp_properties_release(struct tp_properties *properties)
{
    for (size_t i = 0; i < properties->count; i++)
        tp_property_release(&properties->items[i]);
    free(properties->items);
    drop_places(properties);
    *properties = (struct tp_properties){ 0 };
}

bool tp_meta_add_extra(struct tp_meta *meta, enum tp_extra_kind kind, const char *path,
                       const char *value, struct tp_error *err)
{
    struct tp_extra *extra = tp_list_add(&meta->extras, err);
    if (!extra)
        return false;
    extra->kind = kind;
    return tp_set_text(&extra->path, path, err) && tp_set_text(&extra->value, value, err);
}

void tp_meta_release(struct tp_meta *meta)
{
    free(meta->comment);
    tp_properties_release(&meta->properties);
    for (size_t i = 0; i < meta->extras.count; i++) {
        free(meta->extras.items[i].path);
        free(meta->extras.items[i].value);
    }
    free(meta->extras.items);
    *meta = (struct tp_meta){ 0 };
}
