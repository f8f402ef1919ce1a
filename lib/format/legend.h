/* The --legend option: KEY=TILE pairs with commas between. A key is one character, for ASCII art,
 * or a colour, for an image. One legend may have both, to turn the one into the other. */
#ifndef TP_FORMAT_LEGEND_H
#define TP_FORMAT_LEGEND_H

#include "format/format.h"

extern const struct tp_format_option tp_legend_options[];

struct tp_legend {                        /* all zeros is an empty one */
    TP_LIST(struct tp_legend_line) lines; /* of the glyphs, as they were given */
    struct tp_table by_glyph, by_color;   /* tiles; a colour is keyed by its ARGB */
};

/* Release the legend even after a failure. */
TP_MUST_CHECK bool tp_legend_parse(struct tp_legend *legend, struct tp_map *map,
                                   struct tp_options options, struct tp_error *err);

/* The same, from the value of some other option. */
TP_MUST_CHECK bool tp_legend_parse_pairs(struct tp_legend *legend, struct tp_map *map,
                                         const char *given, struct tp_error *err);

void tp_legend_release(struct tp_legend *legend);

#endif
