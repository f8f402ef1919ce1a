/* Reads versions of one map, which may be git's temporary copies of it. */
#ifndef VERBS_DIFF_VERSIONS_H
#define VERBS_DIFF_VERSIONS_H

#include "cli/input.h"
#include "edit/diff_match.h"

/* Set the first four members; call versions_open, versions_read for each level that is wanted, and
 * in every case versions_close. */
struct versions {
    const struct cli_command *command;
    const char *paths[TP_SIDES]; /* NULL for a side that there is not */
    bool is_absent[TP_SIDES];    /* the map did not exist then, and a blank one stands for it */
    const char *homes[TP_SIDES]; /* where the map belongs, if its path is only a copy's; or NULL */

    struct cli_input inputs[TP_SIDES];
    bool is_open[TP_SIDES];
    struct tp_map *maps[TP_SIDES];
};

TP_MUST_CHECK bool versions_open(struct versions *versions, struct tp_error *err);

/* Sets `maps`, reading them all at once. In a file of many levels that lacks this one, the map is
 * blank unless `is_required`. With no `level`, each file must hold just one. */
TP_MUST_CHECK bool versions_read(struct versions *versions, const char *level, bool is_required,
                                 struct tp_error *err);

void versions_close(struct versions *versions);

#endif
