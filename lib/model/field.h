/* The built-in fields of each part of a map, described in tables. The text format, the Tiled
 * formats and mapattr all walk these, so a new field is a struct member and one row in schema.c.
 * A "thing" below is the address of the struct that the schema describes. */
#ifndef TP_MODEL_FIELD_H
#define TP_MODEL_FIELD_H

#include "base/output.h"
#include "model/property.h"

enum tp_field_kind {
    TP_FIELD_BOOL,
    TP_FIELD_INT,  /* int32_t */
    TP_FIELD_REAL, /* double */
    TP_FIELD_ENUM,
    TP_FIELD_COLOR,
    TP_FIELD_TILE,
    TP_FIELD_STRING,
    TP_FIELD_PATH, /* a string that is rebased when the map moves */
};

enum { TP_MAX_PARTS = 4 };

/* What it says about two things that a field of theirs differs. */
enum tp_weight {
    TP_MEANT,    /* they differ */
    TP_DECLARED, /* they differ, unless one of them leaves it out */
    TP_CLERICAL, /* only how they are stored differs */
};

struct tp_field {
    const char *name;
    size_t offset;
    enum tp_field_kind kind;
    uint8_t parts;  /* how many values stand side by side, as in "3,4" */
    char separator; /* between those; a comma if left out */
    bool repeats;   /* the member is a TP_LIST of such groups, as in "0,0;16,0" */
    bool headed;    /* the text format has a place for it other than a key=value pair */
    bool fixed;     /* other data depends on it, so it is set only as the thing is made */
    enum tp_weight weight;
    double low, high;                   /* for numbers; both 0 when any will do */
    const char *const *words;           /* for an enum */
    bool (*applies)(const void *thing); /* NULL when every thing of the schema has it */
    const char *tiled_element;          /* the child element that holds it, if any */
    const char *tiled[TP_MAX_PARTS];    /* the attribute for each part; none if it needs code */
};

struct tp_schema {
    const char *noun;
    const struct tp_field *fields; /* ends with a nameless one */
    const void *defaults;          /* a thing as it starts out */
};

extern const struct tp_schema tp_map_schema, tp_link_schema, tp_tileset_schema, tp_entry_schema,
    tp_terrain_set_schema, tp_terrain_schema, tp_layer_schema, tp_object_schema, tp_square_schema;

static inline bool tp_field_applies(const struct tp_field *field, const void *thing)
{
    return !field->applies || field->applies(thing);
}

/* NULL if this thing has no such field. */
const struct tp_field *tp_field_find(const struct tp_schema *schema, const void *thing,
                                     const char *name);

/* The field's bit in `stated`. */
static inline uint32_t tp_field_bit(const struct tp_schema *schema, const struct tp_field *field)
{
    return 1U << (field - schema->fields);
}

/* Both mark the field as stated. The message of a failure does not name it. */
TP_MUST_CHECK bool tp_field_parse(const struct tp_schema *schema, const struct tp_field *field,
                                  void *thing, const char *text, struct tp_error *err);
TP_MUST_CHECK bool tp_field_parse_part(const struct tp_schema *schema, const struct tp_field *field,
                                       size_t part, void *thing, const char *text,
                                       struct tp_error *err);

void tp_field_put(const struct tp_field *field, const void *thing, struct tp_output *out);
void tp_field_put_part(const struct tp_field *field, size_t part, const void *thing,
                       struct tp_output *out);

bool tp_field_is_default(const struct tp_schema *schema, const struct tp_field *field,
                         const void *thing);

/* Whether every field is at its default, but for those that the text format has in a heading. */
bool tp_thing_is_plain(const struct tp_schema *schema, const void *thing);

/* A key for the field's value. */
uint64_t tp_field_hash(const struct tp_field *field, const void *thing);

/* The two things exchange the field's value, and whether it was stated. */
void tp_field_swap(const struct tp_schema *schema, const struct tp_field *field, void *thing,
                   void *other);

/* Makes one thing's field share the other's value, strings and lists included. */
void tp_field_borrow(const struct tp_field *field, void *thing, const void *lender);

/* Makes a shared value the thing's own, by copying it. After a failure it is empty. */
TP_MUST_CHECK bool tp_field_own(const struct tp_field *field, void *thing, struct tp_error *err);

/* Frees what the fields and the meta own. */
void tp_thing_release(const struct tp_schema *schema, void *thing);

#endif
