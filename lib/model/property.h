/* Typed properties, and the other things that any part of a map may carry. */
#ifndef TP_MODEL_PROPERTY_H
#define TP_MODEL_PROPERTY_H

#include "base/memory.h"
#include "base/table.h"

enum tp_type {
    TP_TYPE_STRING,
    TP_TYPE_INT,
    TP_TYPE_FLOAT,
    TP_TYPE_BOOL,
    TP_TYPE_COLOR,
    TP_TYPE_FILE,
    TP_TYPE_OBJECT,
    TP_TYPE_CLASS,
    TP_TYPE_LIST,
};

extern const char *const tp_type_names[]; /* ends with NULL, as all lists of names do */

struct tp_properties { /* a TP_LIST. Of two with one name, the later counts */
    struct tp_property *items;
    size_t count, capacity;
    /* Once they are many: by a name's hash, the place to search down from. Removing one only moves
     * others down, so that needs no upkeep. */
    struct tp_table *places;
};

struct tp_property {
    char *name; /* NULL for an item of a list */
    enum tp_type type;
    bool inherited;               /* from the built-in tileset, and so not saved */
    char *custom_type;            /* the name of an enum or class of the user's */
    char *value;                  /* as it was spelled, so that 1.50 is saved as 1.50 */
    struct tp_properties members; /* of a class or a list */
};

/* Something in a Tiled file that we do not know, kept to be written back. */
struct tp_extra {
    enum tp_extra_kind {
        TP_EXTRA_STRING,  /* an XML attribute, or a JSON member that is a string */
        TP_EXTRA_JSON,    /* any other JSON member */
        TP_EXTRA_ELEMENT, /* an XML element */
    } kind;
    char *path;  /* its name, after those of the elements that lead to it: "data/chunk[2]/name" */
    char *value; /* for the last two kinds, source text */
};

extern const char *const tp_extra_kind_names[];

/* The first member of every part of a map. */
struct tp_meta {
    char *comment; /* whole lines, each with its # and its line end */
    struct tp_properties properties;
    TP_LIST(struct tp_extra) extras;
    uint32_t stated; /* a bit for each field that was given a value, by its place in the schema */
};

static inline bool tp_type_has_members(enum tp_type type)
{
    return type == TP_TYPE_CLASS || type == TP_TYPE_LIST;
}

/* The type that a value has when nobody states one: 4 is an int, but 007 is a string. */
enum tp_type tp_type_of_spelling(const char *text);

bool tp_type_accepts(enum tp_type type, const char *text);

TP_MUST_CHECK bool tp_parse_type(const char *name, enum tp_type *type, struct tp_error *err);

/* The result is borrowed, until the list next changes; NULL if there is none. */
struct tp_property *tp_properties_find(const struct tp_properties *properties, const char *name);

/* The value of that property, or NULL. */
const char *tp_properties_text(const struct tp_properties *properties, const char *name);

/* Appends, whatever is there already. */
TP_MUST_CHECK struct tp_property *tp_properties_add(struct tp_properties *properties,
                                                    const char *name, enum tp_type type,
                                                    const char *value, struct tp_error *err);

/* Changes the property of that name, or else appends one. */
TP_MUST_CHECK struct tp_property *tp_properties_set(struct tp_properties *properties,
                                                    const char *name, enum tp_type type,
                                                    const char *value, struct tp_error *err);

/* Appends a copy, members and all. */
TP_MUST_CHECK bool tp_properties_add_copy(struct tp_properties *properties,
                                          const struct tp_property *original, struct tp_error *err);

/* Makes the last two change places. */
TP_MUST_CHECK bool tp_properties_swap_last(struct tp_properties *properties, struct tp_error *err);

/* `property` is one of the list's. */
void tp_properties_remove(struct tp_properties *properties, struct tp_property *property);

/* Whether any of them, at any depth, is an object's id. */
bool tp_properties_refer_to_objects(const struct tp_properties *properties);

/* A number, or 1 and 0 for true and false. Maps from before Tiled had types hold these as
 * strings, so the spelling decides. */
bool tp_parse_quantity(const char *text, double *value);

void tp_property_release(struct tp_property *property);
void tp_properties_release(struct tp_properties *properties);

TP_MUST_CHECK bool tp_meta_add_extra(struct tp_meta *meta, enum tp_extra_kind kind,
                                     const char *path, const char *value, struct tp_error *err);

void tp_meta_release(struct tp_meta *meta);

#endif
