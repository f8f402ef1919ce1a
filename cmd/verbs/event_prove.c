/* Proves a quest, and shows the evidence. */
#include "base/path.h"
#include "cli/input.h"
#include "cli/output.h"
#include "event/proof.h"
#include "model/action.h"
#include "verbs/event.h"

bool event_begin_quest(struct tp_quest *quest, const struct event_args *args, struct tp_error *err)
{
    *quest = (struct tp_quest){ .load = tp_map_load };
    bool sound = walker_of(&args->walker, &quest->walker, err);
    for (size_t i = 0; sound && i < args->externals.count; i++)
        sound = tp_add_externals(&quest->externals, args->externals.items[i], err);
    return sound;
}

void record_whereabouts(struct record *record, const struct tp_quest *quest,
                        struct tp_whereabouts at)
{
    record_text(record, "map", quest->stages.items[at.stage]->name);
    record_int(record, "x", at.cell.x);
    record_int(record, "y", at.cell.y);
}

static void record_line(struct record *record, const char *kind, const struct tp_quest *quest,
                        struct tp_whereabouts at, const char *event, const char *note)
{
    record_text(record, "kind", kind);
    record_whereabouts(record, quest, at);
    record_text(record, "event", event);
    record_text(record, "note", note);
    record_end_row(record);
}

static void record_event(struct record *record, const char *kind, const struct tp_quest *quest,
                         size_t index, const char *note)
{
    const struct tp_quest_event *event = &quest->events.items[index];
    record_line(record, kind, quest,
                (struct tp_whereabouts){ event->stage, event->written.cover.middle },
                event->written.name, note);
}

static void record_trail(struct record *record, const struct tp_proof *proof)
{
    const struct tp_plan *plan = &proof->plan;
    const struct tp_move *move = NULL;
    for (size_t i = 0; i < proof->trail.count; i++) {
        move = &plan->moves.items[proof->trail.items[i]];
        if (move->event != TP_ABSENT)
            record_event(record, "step", plan->quest, move->event,
                         plan->quest->events.items[move->event].written.actions);
    }
    if (move && proof->verdict == TP_SOFTLOCK)
        record_line(record, "stuck", plan->quest,
                    (struct tp_whereabouts){ plan->nodes.items[move->to].stage, move->landing }, "",
                    "from here there is no way to win");
}

static bool record_fates(struct record *record, const struct tp_quest *quest,
                         enum tp_verdict verdict, struct tp_error *err)
{
    enum tp_prospect *fates = tp_find_fates(quest, verdict, err);
    struct tp_output note = { 0 };
    bool sound = fates != NULL;
    for (size_t i = 0; sound && i < quest->events.count; i++) {
        const char *when = quest->events.items[i].written.when;
        if (fates[i] == TP_FIRES)
            continue;
        note.size = 0;
        if (fates[i] == TP_OUT_OF_REACH)
            tp_put(&note, "out of reach");
        else
            tp_put_format(&note, *when ? "condition never met: %s" : "never gets its turn%s", when);
        if ((sound = tp_output_text(&note, err)))
            record_event(record, "never", quest, i, note.bytes);
    }
    tp_output_release(&note);
    free(fates);
    return sound;
}

static bool show(const struct tp_quest *quest, const struct tp_proof *proof,
                 const struct cli_reply *reply, struct tp_error *err)
{
    tp_put_format(reply->out, reply->json ? "{\"verdict\":\"%s\",\"evidence\":" : "%s\n",
                  tp_verdict_names[proof->verdict]);
    struct record record = record_begin(reply);
    if (proof->verdict == TP_UNDECIDED)
        record_line(&record, "limit", quest, quest->start, "", proof->limit.message);
    if (proof->verdict == TP_UNWINNABLE && !tp_quest_has_win(quest))
        record_line(&record, "never", quest, quest->start, "", "no event has the action win");
    record_trail(&record, proof);
    const bool sound = record_fates(&record, quest, proof->verdict, err);
    record_end(&record);
    tp_put(reply->out, reply->json ? "}\n" : "");
    return sound;
}

static void put_act(struct tp_output *out, const struct tp_quest *quest, size_t index)
{
    const struct tp_stage *stage = quest->stages.items[quest->events.items[index].stage];
    const char *name = quest->events.items[index].written.name;
    bool serves = *name && !strchr("@#", *name) && !strpbrk(name, "\r\n");
    for (size_t i = stage->first_event; serves && i < index; i++)
        serves = strcmp(quest->events.items[i].written.name, name) != 0;
    tp_put(out, "act ");
    if (serves)
        tp_put_word(out, name);
    else
        tp_put_format(out, "@%zu", index - stage->first_event + 1);
    tp_put_char(out, '\n');
}

static bool save_moves(const struct tp_quest *quest, const struct tp_proof *proof, const char *path,
                       struct tp_error *err)
{
    tp_order_list orders = { 0 };
    struct tp_output out = { 0 };
    bool sound = tp_proof_orders(proof, &orders, err);
    tp_put_format(&out, "# %s\n", tp_verdict_names[proof->verdict]);
    for (size_t i = 0; sound && i < orders.count; i++) {
        const struct tp_order order = orders.items[i];
        if (order.kind == TP_ORDER_ACT)
            put_act(&out, quest, order.subject);
        else if (order.kind == TP_ORDER_SET)
            tp_put_format(&out, "set %s %d\n", quest->variables.list.items[order.subject],
                          order.amount);
        else
            tp_put_format(&out, "%s %d\n", tp_direction_names[order.subject], order.amount);
    }
    sound = sound && tp_output_flush(&out, err) && cli_send(&out, path, err);
    tp_output_release(&out);
    free(orders.items);
    return sound;
}

static bool check_not_a_stage(const struct tp_quest *quest, const char *path, struct tp_error *err)
{
    char *real = realpath(path, NULL);
    bool is_stage = false;
    for (size_t i = 0; real && i < quest->stages.count; i++)
        is_stage |= tp_same_text(quest->stages.items[i]->path, real);
    free(real);
    return !is_stage ||
           tp_fail(err, "\"%s\" is one of the maps, and the moves would take its place", path);
}

bool event_prove(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct event_args *args = command->parsed;
    struct tp_quest quest;
    struct tp_proof proof = { 0 };
    bool sound = event_begin_quest(&quest, args, err);
    for (size_t i = 0; sound && i < TP_MAX(command->files.count, 1); i++) {
        const char *path = command->files.count > 0 ? command->files.items[i] : NULL;
        struct tp_map *map = cli_read_map(command, path, err);
        sound = map && tp_quest_add(&quest, map, args->as && i == 0 ? args->as : cli_path_of(path),
                                    false, err);
    }
    sound = sound && tp_quest_link(&quest, args->from, err) &&
            (!args->moves_out || check_not_a_stage(&quest, args->moves_out, err)) &&
            tp_prove(&quest, args->effort, &proof, err) && show(&quest, &proof, reply, err) &&
            (!args->moves_out || save_moves(&quest, &proof, args->moves_out, err));
    reply->no = proof.verdict != TP_WINNABLE;
    tp_proof_release(&proof);
    tp_quest_release(&quest);
    return sound;
}
