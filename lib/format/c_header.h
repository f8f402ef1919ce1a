/* A level as a C header that needs no other file:
 *   c_header.c   its entry in the registry, names, and the tables of cells
 *   c_tiles.c    the tables by tile: attributes and animation
 *   c_objects.c  objects and events
 * Text from the map appears only in string literals and, as letters and digits, in names. */
#ifndef TP_FORMAT_C_HEADER_H
#define TP_FORMAT_C_HEADER_H

#include "base/table.h"
#include "format/format.h"

struct tp_header {
    struct tp_map *map;
    struct tp_rect bounds;
    char *prefix, *macro_prefix; /* in lower and upper case */
    struct tp_table names;       /* those that came from the map */
    struct tp_output draft;
};

/* The numbers that a table holds, which decide its type. All zeros is none as yet. */
struct tp_c_range {
    double low, high;
    bool has_fraction;
};

/* NaN is "no value". */
void tp_c_range_widen(struct tp_c_range *range, const double *values, size_t count);
const char *tp_c_type(struct tp_c_range range);

/* Both put a comma after each item. */
void tp_c_put_row(struct tp_output *out, const double *values, size_t count);
void tp_c_put_string(struct tp_output *out, const char *text);

struct tp_c_list { /* initialisers of structs; all zeros is none */
    struct tp_output rows;
    size_t count;
};

/* Adds a struct, whose members are then written to the result. */
struct tp_output *tp_c_list_add(struct tp_c_list *list);

#define TP_C_PUT_NUMBERS(out, ...) \
    tp_c_put_row(out, (const double[]){ __VA_ARGS__ }, TP_COUNT(((const double[]){ __VA_ARGS__ })))

void tp_header_define(struct tp_header *header, const char *name, int64_t value);

/* Begins the definition of PREFIX_KIND, or with a name of PREFIX_KIND_NAME, up to its brackets. */
void tp_header_declare(struct tp_header *header, const char *type, const char *kind);
TP_MUST_CHECK bool tp_header_declare_named(struct tp_header *header, const char *type,
                                           const char *kind, const char *name,
                                           struct tp_error *err);

/* Defines the macro `count_name` and an array of structs, whose initialisers have been collected.
 */
TP_MUST_CHECK bool tp_header_put_list(struct tp_header *header, const char *type, const char *kind,
                                      const char *count_name, struct tp_c_list *list,
                                      struct tp_error *err);

TP_MUST_CHECK bool tp_header_put_tiles(struct tp_header *header, struct tp_error *err);
TP_MUST_CHECK bool tp_header_put_objects(struct tp_header *header, struct tp_error *err);

#endif
