/* What the files of mapevent's verbs share. */
#ifndef VERBS_EVENT_H
#define VERBS_EVENT_H

#include "event/quest.h"
#include "verbs/record.h"
#include "verbs/walker.h"

struct event_args {
    const char *name, *file;
    const char *at, *on, *when, *actions, *new_name, *before, *layer;
    bool once, always, replace;

    struct walker_args walker;
    const char *from, *as, *moves_out;
    struct tp_strings externals;
    int64_t effort;
};

typedef bool event_query(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                         struct tp_error *err);

TP_MUST_CHECK bool event_import(struct tp_map *map, const void *parsed, struct tp_error *err);
event_query event_list, event_export, event_run, event_graph;
TP_MUST_CHECK bool event_prove(const struct cli_command *command, struct cli_reply *reply,
                               struct tp_error *err);

/* Starts a quest that has no maps yet. */
TP_MUST_CHECK bool event_begin_quest(struct tp_quest *quest, const struct event_args *args,
                                     struct tp_error *err);

/* Adds the stage's file, as it would be typed here, and a cell. */
void record_whereabouts(struct record *record, const struct tp_quest *quest,
                        struct tp_whereabouts at);

#endif
