/* The verbs that change events, and mapevent's tables. */
#include "verbs/event.h"

#include "base/path.h"
#include "edit/events.h"
#include "event/proof.h"
#include "verbs/tools.h"

static bool check_name_is_free(struct tp_map *map, const char *name, struct tp_error *err)
{
    const bool may_clash = tp_map_may_have_object(map, name);
    for (size_t i = 0; may_clash && i < map->layers.count; i++) {
        for (size_t j = 0; j < map->layers.items[i]->objects.count; j++) {
            const struct tp_object *object = &map->layers.items[i]->objects.items[j];
            if (tp_same_text(object->name, name) && tp_object_is_event(object))
                return tp_fail(err, "there is already an event named \"%s\"", name) ||
                       tp_hint(err, "change it with \"set\", or choose another name");
        }
    }
    return *name || tp_fail(err, "an event needs a name");
}

static bool revise(struct tp_map *map, const struct event_args *args, struct tp_found_object found,
                   struct tp_event_draft draft, struct tp_error *err)
{
    if (args->once && args->always)
        return tp_fail(err, "give either --once or --always");
    char *folder = tp_folder_named(".", err);
    struct tp_found_object other;
    draft.on = args->on;
    draft.when = args->when;
    draft.actions = args->actions;
    draft.once = args->once ? "true" : args->always ? "false" : NULL;
    draft.folder = folder;
    const bool sound = folder && tp_revise_event(map, found, &draft, err) &&
                       tp_check_event(map, found, err) &&
                       (!args->before || (tp_find_event(map, args->before, &other, err) &&
                                          tp_put_event_before(map, found, other, err)));
    free(folder);
    return sound;
}

static bool add(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct event_args *args = parsed;
    struct tp_event_draft draft = { .name = args->name };
    struct tp_found_object added;
    if (!args->at && !tp_same_text(args->on, tp_trigger_names[TP_ON_START]))
        return tp_fail(err, "the event needs its cells") ||
               tp_hint(err, "give --at X,Y or --at X,Y,W,H");
    return check_name_is_free(map, args->name, err) &&
           tp_map_parse_cells(map, args->at ? args->at : "0,0", &draft.cells, err) &&
           tp_add_event(map, args->layer, &added, err) && revise(map, args, added, draft, err);
}

static bool set(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct event_args *args = parsed;
    struct tp_event_draft draft = { .name = args->new_name };
    struct tp_found_object found;
    return tp_find_event(map, args->name, &found, err) &&
           (!args->new_name || check_name_is_free(map, args->new_name, err)) &&
           (!args->at || tp_map_parse_cells(map, args->at, &draft.cells, err)) &&
           revise(map, args, found, draft, err);
}

static bool remove_event(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    struct tp_found_object found;
    return tp_find_event(map, ((const struct event_args *)parsed)->name, &found, err) &&
           tp_retire_object(map, found, err);
}

/* clang-format off */
#define NAME CLI_TEXT(struct event_args, name, "NAME")

#define DRAFT_OPTIONS \
    { .name = "at", .help = "its cells", .value = CLI_TEXT(struct event_args, at, "X,Y[,W,H]") }, \
    { .name = "on", .help = "what sets it off: step, action or start", \
      .value = CLI_TEXT(struct event_args, on, "TRIGGER") }, \
    { .name = "when", .help = "such as \"asked and keys >= 1\"", \
      .value = CLI_TEXT(struct event_args, when, "CONDITION") }, \
    { .name = "do", .help = "such as \"say 'Hello'; set met\"", \
      .value = CLI_TEXT(struct event_args, actions, "ACTIONS") }, \
    { .name = "once", .help = "it fires only once", .value = CLI_FLAG(struct event_args, once) }, \
    { .name = "before", .help = "put it before this event in the table", \
      .value = CLI_TEXT(struct event_args, before, "NAME") }

#define PLAY_OPTIONS \
    { .name = "from", .help = "where the player starts (default the object \"start\")", \
      .value = CLI_TEXT(struct event_args, from, "X,Y") }, \
    { .name = "as", .help = "the file that the first map stands for, to warps", \
      .value = CLI_TEXT(struct event_args, as, "FILE") }, \
    WALKER_OPTIONS(struct event_args)

static const struct cli_option add_options[] = { DRAFT_OPTIONS, { 0 } };

static const struct cli_option set_options[] = {
    DRAFT_OPTIONS,
    { .name = "always", .help = "undo --once", .value = CLI_FLAG(struct event_args, always) },
    { .name = "rename", .help = "its new name",
      .value = CLI_TEXT(struct event_args, new_name, "NAME") },
    { 0 }
};

static const struct cli_option import_options[] = {
    { .name = "replace", .help = "also remove the events that the table does not have",
      .value = CLI_FLAG(struct event_args, replace) },
    { 0 }
};

static const struct cli_option run_options[] = { PLAY_OPTIONS, { 0 } };

static const struct cli_option prove_options[] = {
    PLAY_OPTIONS,
    PROVER_OPTIONS(struct event_args),
    { .name = "moves-out", .help = "write the evidence as moves for \"run\"",
      .value = CLI_TEXT(struct event_args, moves_out, "FILE") },
    { 0 }
};

static const struct cli_verb verbs[] = {
    { .name = "list", .ask = event_list, .marks = true,
      .help = "\"name x y w h on when do once number\" for each event; this is the default" },
    { .name = "add", .run = add, .args = { NAME }, .options = add_options, .batches = true,
      .help = "add an event" },
    { .name = "set", .run = set, .args = { NAME }, .options = set_options, .batches = true,
      .help = "change an event" },
    { .name = "remove", .run = remove_event, .args = { NAME }, .batches = true,
      .help = "remove an event" },
    { .name = "import", .run = event_import, .options = import_options,
      .args = { CLI_TEXT(struct event_args, file, "TABLE") },
      .help = "add or change events from a table in CSV or JSON" },
    { .name = "export", .ask = event_export, .marks = true, .exports = true,
      .formats = (const char *const[]){ "csv", "json", NULL },
      .help = "write the events as CSV, or as JSON" },
    { .name = "run", .ask = event_run, .passes = true, .options = run_options,
      .args = { CLI_TEXT(struct event_args, file, "MOVES") },
      .help = "play a file of moves, and print what happens" },
    { .name = "prove", .survey = event_prove, .options = prove_options,
      .help = "whether the quest can be won, and never got stuck in" },
    { .name = "graph", .ask = event_graph, .help = "which event enables which, for Graphviz" },
    { 0 }
};

static const struct cli_option options[] = {
    { .name = "layer", .letter = 'l', .help = "object layer for new events",
      .value = CLI_TEXT(struct event_args, layer, "LAYER") },
    { 0 }
};

const struct cli_tool event_tool = {
    .name = "mapevent", .summary = "edit events, and play and prove quests",
    .example = "mapnew 9x3 --fill floor |\n"
               "  mapevent add key --at 0,2 --do \"say 'A key!'; set key\" --once |\n"
               "  mapevent add exit --at 8,1 --when key --do win > hall.map\n"
               "mapevent prove --from 4,1 hall.map",
    .options = options, .verbs = verbs, .first_verb_is_default = true,
    .args_size = sizeof(struct event_args),
};
/* clang-format on */
