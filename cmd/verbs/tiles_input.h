/* What maptiles reads: a map, a tileset, a plain sheet or "basic", each as a map with tilesets. */
#ifndef VERBS_TILES_INPUT_H
#define VERBS_TILES_INPUT_H

#include "cli/input.h"
#include "image/catalog.h"
#include "model/lookup.h"
#include "verbs/tiles.h"

struct tiles_document { /* all zeros is an empty one */
    const char *path;
    const struct tp_format *format;
    struct tp_map *map;
    struct tp_link *link;  /* to the tileset in hand, if any, which is loaded */
    struct tp_image sheet; /* that tileset's, once it is needed */
    bool is_picture;       /* so it has the sheet, and a tileset that names no image */
};

/* A file that is named "basic" wins. */
bool tiles_names_builtin(const char *path);

/* Release the document even after a failure. */
TP_MUST_CHECK bool tiles_open(struct tiles_document *document, const struct cli_command *command,
                              const char *path, struct tp_error *err);

/* The same, for an input that is open. */
TP_MUST_CHECK bool tiles_read(struct tiles_document *document, const struct cli_command *command,
                              struct cli_input *input, struct tp_error *err);

void tiles_release(struct tiles_document *document);

/* Puts the document's name on an error. Returns false. */
bool tiles_blame(const struct tiles_document *document, struct tp_error *err);

/* Takes in hand the tileset of this name or, given NULL, the only one. The built-in one counts only
 * when there is no other. */
TP_MUST_CHECK bool tiles_choose(struct tiles_document *document, const char *name,
                                struct tp_error *err);

/* Loads the sheet of the tileset in hand, which must have one. */
TP_MUST_CHECK bool tiles_load_sheet(struct tiles_document *document, struct tp_error *err);

/* Copies the picture of each tile of the tileset in hand, by id. */
TP_MUST_CHECK bool tiles_gather(const struct tiles_document *document, struct tp_gallery *gallery,
                                struct tp_error *err);

/* Cuts a plain sheet, whose size is known, into tiles with the margin and spacing that were given.
 */
TP_MUST_CHECK bool tiles_cut(struct tp_tileset *tileset, struct tp_size tile,
                             const struct tiles_args *args, struct tp_error *err);

TP_MUST_CHECK bool tiles_read_picture(const char *path, struct tp_image *picture,
                                      struct tp_error *err);

/* An empty map, whose paths start from the working directory. */
TP_MUST_CHECK struct tp_map *tiles_new_map(struct tp_error *err);

/* Appends a tileset with no tiles, named after a file. */
TP_MUST_CHECK struct tp_link *tiles_add_tileset(struct tp_map *map, const char *path,
                                                struct tp_error *err);

/* A file's name less its folder and extension, if that is UTF-8. The caller frees it. */
TP_MUST_CHECK char *tiles_stem(const char *path, struct tp_error *err);

#endif
