/* Which event enables which, in Graphviz's language. */
#include "cli/input.h"
#include "verbs/event.h"

struct reading {
    uint32_t event;
    uint32_t next; /* of the same variable, plus 1 */
};

struct readers {
    uint32_t *firsts; /* by variable, plus 1 */
    TP_LIST(struct reading) list;
};

/* Labels take backslashes as commands, and ampersands as the start of an entity. */
static void put_label(struct tp_output *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '&')
            tp_put(out, "&amp;");
        else if (*text == '"' || *text == '\\')
            tp_put_format(out, "\\%c", *text);
        else
            tp_put_char(out, (uint8_t)*text < ' ' || *text == 0x7f ? ' ' : *text);
    }
}

static void put_node(struct tp_output *out, const struct tp_quest_event *event, size_t index)
{
    const char *look = "";
    for (size_t i = event->program.deeds.count; i-- > 0;)
        if (tp_deed_ends(&event->program.deeds.items[i]))
            look =
                event->program.deeds.items[i].kind == TP_WIN ? ", peripheries=2" : ", style=dashed";
    tp_put_format(out, "    e%zu [label=\"", index);
    put_label(out, event->written.name);
    tp_put(out, *event->written.when ? "\\nwhen " : "");
    put_label(out, event->written.when);
    tp_put_format(out, "\"%s];\n", look);
}

static bool list_readers(const struct tp_quest *quest, struct readers *readers,
                         struct tp_error *err)
{
    if (!(readers->firsts = tp_alloc(quest->variables.list.count, sizeof *readers->firsts, err)))
        return false;
    for (uint32_t i = (uint32_t)quest->events.count; i-- > 0;) {
        const tp_condition *when = &quest->events.items[i].program.when;
        for (size_t j = 0; j < when->count; j++) {
            uint32_t *first =
                when->items[j].op == TP_VARIABLE ? &readers->firsts[when->items[j].a] : NULL;
            if (!first || (*first && readers->list.items[*first - 1].event == i))
                continue;
            if (!tp_list_push(&readers->list, ((struct reading){ i, *first }), err))
                return false;
            *first = (uint32_t)readers->list.count;
        }
    }
    return true;
}

static void put_edges(struct tp_output *out, const struct tp_quest *quest,
                      const struct readers *readers, size_t from)
{
    const struct tp_program *program = &quest->events.items[from].program;
    for (size_t i = 0; i < program->deeds.count; i++) {
        const struct tp_deed *deed = &program->deeds.items[i];
        const bool writes = deed->kind == TP_SET || deed->kind == TP_ADD;
        for (uint32_t at = writes && readers->list.items ? readers->firsts[deed->variable] : 0; at;
             at = readers->list.items[at - 1].next) {
            const uint32_t to = readers->list.items[at - 1].event;
            if (tp_deed_favours(deed, &quest->events.items[to].program.when))
                tp_put_format(out, "  e%zu -> e%u [label=\"%s\"];\n", from, to,
                              quest->variables.list.items[deed->variable]);
        }
    }
}

bool event_graph(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                 struct tp_error *err)
{
    (void)parsed;
    struct tp_quest quest = { .load = tp_map_load, .is_unplayed = true };
    struct readers readers = { 0 };
    const bool sound = (!reply->json || tp_fail(err, "--json does not apply to graph")) &&
                       tp_quest_add(&quest, map, cli_path_of(reply->file), true, err) &&
                       tp_quest_link(&quest, NULL, err) && list_readers(&quest, &readers, err);
    tp_put(reply->out, sound ? "digraph events {\n  rankdir=LR;\n  node [shape=box];\n" : "");
    for (size_t i = 0; sound && i < quest.stages.count; i++) {
        const struct tp_stage *stage = quest.stages.items[i];
        tp_put_format(reply->out, "  subgraph cluster_%zu {\n    label=\"", i);
        put_label(reply->out, stage->name);
        tp_put(reply->out, "\";\n");
        for (size_t j = stage->first_event; j < stage->event_end; j++)
            put_node(reply->out, &quest.events.items[j], j);
        tp_put(reply->out, "  }\n");
    }
    for (size_t i = 0; sound && i < quest.events.count; i++)
        put_edges(reply->out, &quest, &readers, i);
    tp_put(reply->out, sound ? "}\n" : "");
    tp_free_all(readers.firsts, readers.list.items);
    tp_quest_release(&quest);
    return sound;
}
