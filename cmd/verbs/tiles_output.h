/* What maptiles writes. A sheet and the maps that need it are all written aside first, so that a
 * failure replaces none of them. */
#ifndef VERBS_TILES_OUTPUT_H
#define VERBS_TILES_OUTPUT_H

#include "cli/output.h"
#include "verbs/tiles.h"

/* Start as { .command = command }; add files, call tiles_commit if all went well, and in every case
 * tiles_close. They appear in the order that they were added, so a tool that reads the map from a
 * pipe finds the sheet there. */
struct tiles_batch {
    const struct cli_command *command;
    TP_LIST(struct cli_sink *) sinks;
    struct tp_table targets; /* the files that those replace */
};

/* To the file that --sheet names. */
TP_MUST_CHECK bool tiles_add_sheet(struct tiles_batch *batch, const struct tp_picture *sheet,
                                   struct tp_error *err);

TP_MUST_CHECK bool tiles_add_map(struct tiles_batch *batch, struct tp_map *map,
                                 const struct tp_format *format, const char *path,
                                 struct tp_error *err);

TP_MUST_CHECK bool tiles_commit(struct tiles_batch *batch, struct tp_error *err);

void tiles_close(struct tiles_batch *batch);

/* All those steps, for a map and the sheet of one of its tilesets, which is made to name the file.
 * There may be no tileset, and then there is no sheet. */
TP_MUST_CHECK bool tiles_save(const struct cli_command *command, struct tp_map *map,
                              struct tp_tileset *tileset, const struct tp_image *sheet,
                              struct tp_error *err);

/* Writes one picture, at once. */
TP_MUST_CHECK bool tiles_send_picture(const struct cli_command *command, const char *path,
                                      const struct tp_image *picture, struct tp_error *err);

/* The format for a map, as -i, -t, -o and the input's format choose. That may be NULL. */
TP_MUST_CHECK const struct tp_format *tiles_map_format(const struct cli_command *command,
                                                       const struct tp_format *read_as,
                                                       struct tp_error *err);

/* Makes a tileset of the map take its image from a path that the user typed. */
TP_MUST_CHECK bool tiles_name_sheet(const struct tp_map *map, struct tp_tileset *tileset,
                                    const char *path, struct tp_error *err);

/* Refuses to write over a file that the map draws on. */
TP_MUST_CHECK bool tiles_check_unneeded(struct tp_map *map, const char *path, struct tp_error *err);

/* Refuses to write over a file that is being read. */
TP_MUST_CHECK bool tiles_check_unread(const struct cli_command *command, const char *path,
                                      struct tp_error *err);

#endif
