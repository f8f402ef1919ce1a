/* Writing a map back over the file that it came from. */
#ifndef TP_FORMAT_REWRITE_H
#define TP_FORMAT_REWRITE_H

#include "format/format.h"

/* Writes the edited map in the original's format and, as far as it can, in its layout. It fails
 * rather than drop anything, of the map or of the original. The original's text ends with a NUL. */
TP_MUST_CHECK bool tp_map_rewrite(struct tp_map *map, const struct tp_format *format,
                                  struct tp_text original, struct tp_export *to,
                                  struct tp_error *err);

#endif
