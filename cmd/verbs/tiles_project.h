/* The files that share a tileset which is to change: maps, and perhaps the tileset's own file. */
#ifndef VERBS_TILES_PROJECT_H
#define VERBS_TILES_PROJECT_H

#include "verbs/tiles_input.h"

/* Start as { .command = command }; call tiles_project_open, change each document's tileset in hand,
 * call tiles_project_save, and in every case tiles_project_release. */
struct tiles_project {
    const struct cli_command *command;
    TP_LIST(struct tiles_document) documents; /* one that lacks the tileset has no link */
    struct tiles_document *lead;              /* the one that the tileset was chosen in */
};

/* Opens the files, and finds the tileset in each. */
TP_MUST_CHECK bool tiles_project_open(struct tiles_project *project, struct tp_error *err);

/* Whether the document refers to a tileset file that is being rewritten too. */
bool tiles_project_holds_tileset(const struct tiles_project *project,
                                 const struct tiles_document *document);

/* Writes the new sheet, if there is one, and the documents. Without --sheet it is the sheet alone
 * that goes to the output. */
TP_MUST_CHECK bool tiles_project_save(struct tiles_project *project, const struct tp_image *sheet,
                                      struct tp_error *err);

void tiles_project_release(struct tiles_project *project);

#endif
