/* Which number stands for which tile, in a file of numbers. Unless options say otherwise, they are
 * as Tiled counts them. Flips are in the top four bits. */
#ifndef TP_FORMAT_NUMBERING_H
#define TP_FORMAT_NUMBERING_H

#include "format/format.h"

#define TP_BASE_OPTION                                \
    {                                                 \
        "base", "N", "number of the first tile", NULL \
    }

extern const struct tp_format_option tp_numbering_options[];

enum { TP_NO_NUMBER = -1 }; /* an empty cell, where 0 is a tile */

struct tp_numbering { /* all zeros counts tiles from 0 */
    int32_t base;
    bool stated;            /* by an option, so the numbers themselves have no say */
    TP_LIST(tp_tile) tiles; /* by number, if --tiles lists them */
    struct tp_table places; /* in that list, by tile */
};

/* Leaves `*value` alone if the option was not given. */
TP_MUST_CHECK bool tp_option_number(struct tp_options options, const char *name, int32_t *value,
                                    struct tp_error *err);

/* Release the numbering even after a failure. */
TP_MUST_CHECK bool tp_numbering_choose(struct tp_numbering *numbering, struct tp_map *map,
                                       struct tp_options options, struct tp_error *err);

/* Says why a number stands for no tile, if it does not. */
TP_MUST_CHECK bool tp_numbering_check(const struct tp_numbering *numbering, int64_t number,
                                      struct tp_error *err);

/* Takes the low 32 bits of a number that has passed the check. */
tp_tile tp_numbering_tile(const struct tp_numbering *numbering, uint32_t number);

/* False if the tile has no number. */
bool tp_numbering_number(const struct tp_numbering *numbering, tp_tile tile, int64_t *number);

void tp_numbering_release(struct tp_numbering *numbering);

/* Writes one layer as lines that begin with `opening` and have commas between their numbers. */
TP_MUST_CHECK bool tp_write_number_rows(struct tp_map *map, struct tp_export *to,
                                        const char *opening, struct tp_error *err);

#endif
