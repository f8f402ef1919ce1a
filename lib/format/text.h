/* The native text format, which tilepipe(5) specifies. Its parts share this header:
 *   text.c                               its entry in the registry
 *   text_read.c, text_write.c            statements
 *   text_syntax.c                        words and key=value pairs
 *   text_rows_read.c, text_rows_write.c  the cells of a layer
 *   text_glyphs.c                        which glyph stands for which tile */
#ifndef TP_FORMAT_TEXT_H
#define TP_FORMAT_TEXT_H

#include "format/format.h"
#include "model/field.h"
#include "model/tile_index.h"

enum { TP_NATIVE_VERSION = 1 };

TP_MUST_CHECK bool tp_check_native_version(int64_t version, struct tp_error *err);

/* The binary format holds all but its cells as text: the map's outline. */
enum tp_text_extent { TP_TEXT_WHOLE, TP_TEXT_OUTLINE };

TP_MUST_CHECK bool tp_text_read(struct tp_map *map, struct tp_input *in, enum tp_text_extent extent,
                                struct tp_error *err);

TP_MUST_CHECK bool tp_text_write(struct tp_map *map, struct tp_export *to, struct tp_error *err);

TP_MUST_CHECK bool tp_text_write_outline(const struct tp_map *map, struct tp_output *out,
                                         struct tp_error *err);

extern const char *const tp_layer_keywords[]; /* by kind */

/* Syntax. The errors of a scanner carry its line and column. */

struct tp_pair {
    const char *key, *value;
    const char *custom_type;
    enum tp_type type;
    bool
        typed; /* its type was spelled out, which makes it a property even if a field is so named */
    struct tp_properties members; /* owned, until they are moved into a property */
    const char *place;            /* in the line */
};

struct tp_scanner { /* start as all zeros */
    const char *line, *at;
    int line_number;
    struct tp_output words; /* those of this line, with their quoting undone */
    TP_LIST(struct tp_pair) pairs;
};

TP_MUST_CHECK bool tp_scanner_start(struct tp_scanner *scanner, const char *line, size_t length,
                                    int line_number, struct tp_error *err);

/* Places an error at that byte of the line. Returns false. */
bool tp_scanner_blame(const struct tp_scanner *scanner, const char *place, struct tp_error *err);

/* Passes over spaces, and says whether anything but a comment is left. */
bool tp_scanner_has_more(struct tp_scanner *scanner);

/* Whether a word comes next, and not a pair or the end. */
bool tp_scanner_has_word(struct tp_scanner *scanner);

/* The result lasts until the next line. `wanted` describes it for an error. */
TP_MUST_CHECK const char *tp_scan_word(struct tp_scanner *scanner, const char *wanted,
                                       struct tp_error *err);

/* Reads the rest of the line, up to any comment, into `pairs`. */
TP_MUST_CHECK bool tp_scan_pairs(struct tp_scanner *scanner, struct tp_error *err);

/* Appends the pair as a property, and takes over its members. */
TP_MUST_CHECK bool tp_pair_move(struct tp_pair *pair, struct tp_properties *properties,
                                struct tp_error *err);

void tp_scanner_release(struct tp_scanner *scanner);

/* Accepts NULL. Control characters are spelled out. */
void tp_text_put_comment(struct tp_output *out, const char *comment);

/* These write a space first. */
void tp_text_put_word(struct tp_output *out, const char *word);
void tp_text_put_field(struct tp_output *out, const char *key, const char *value);
void tp_text_put_property(struct tp_output *out, const struct tp_property *property,
                          bool is_field_name);

/* Glyphs */

struct tp_glyphs { /* those of the tilesets that the map holds itself; all zeros is none */
    struct tp_table tiles, glyphs; /* each by the other */
};

TP_MUST_CHECK bool tp_glyphs_gather(struct tp_glyphs *glyphs, const struct tp_map *map,
                                    struct tp_error *err);

void tp_glyphs_release(struct tp_glyphs *glyphs);

/* Whether the legend looks like nothing but the spares that the writer lends. */
bool tp_legend_is_lent(const struct tp_layer *layer);

/* How a layer's cells are to be written. */
struct tp_notation {
    int32_t digits; /* the width of a column of numbers, or 0 for glyphs */
    struct tp_tile_index tiles;
    uint32_t *glyphs;                      /* by the number that `tiles` gives */
    TP_LIST(struct tp_legend_line) legend; /* the comments are borrowed from the layer's */
};

/* Release the notation even after a failure. */
TP_MUST_CHECK bool tp_notation_choose(struct tp_notation *notation, const struct tp_layer *layer,
                                      const struct tp_glyphs *glyphs, struct tp_error *err);

void tp_notation_release(struct tp_notation *notation);

/* Rows */

/* The least width that holds each cell of the layer as a number. */
int32_t tp_rows_digits(const struct tp_layer *layer, const struct tp_tile_index *tiles);

TP_MUST_CHECK bool tp_rows_write(const struct tp_layer *layer, const struct tp_notation *notation,
                                 struct tp_output *out, struct tp_error *err);

struct tp_row_reader { /* start as all zeros */
    struct tp_layer *layer;
    const struct tp_glyphs *glyphs;
    int32_t rows; /* read so far */
    tp_tile ascii[256];
    struct tp_table legend; /* places in the layer's, by glyph */
    struct tp_spelling *spellings;
};

/* Turns to another layer, whose legend is empty as yet. */
void tp_rows_begin(struct tp_row_reader *reader, struct tp_layer *layer,
                   const struct tp_glyphs *glyphs);

TP_MUST_CHECK struct tp_legend_line *tp_rows_add_legend(struct tp_row_reader *reader,
                                                        uint32_t glyph, tp_tile tile,
                                                        struct tp_error *err);

/* Reads a line that ends at `end` and has TP_INPUT_SLACK bytes after that. `*row` is left at what
 * follows the cells or, after a failure, at the fault. */
TP_MUST_CHECK bool tp_rows_read(struct tp_row_reader *reader, const char **row, char *end,
                                struct tp_error *err);

void tp_rows_release(struct tp_row_reader *reader);

#endif
