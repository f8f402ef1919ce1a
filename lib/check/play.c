#include "check/play.h"

#include "check/inspection.h"
#include "event/proof.h"

bool tp_quest_to_check(struct tp_quest *quest, const struct tp_checker *checker, struct tp_map *map,
                       const char *path, struct tp_error *err)
{
    *quest = (struct tp_quest){ .walker = checker->book->walker, .load = checker->open };
    return tp_names_add_all(&quest->externals, &checker->book->externals, err) &&
           tp_quest_add(quest, map, path, true, err) && tp_quest_link(quest, NULL, err);
}

static bool attribute(struct tp_finding *finding, const struct tp_quest *quest, size_t stage,
                      struct tp_error *err)
{
    return !finding || stage == 0 ||
           tp_set_text(&finding->file, quest->stages.items[stage]->name, err);
}

static bool report_softlock(const struct tp_proof *proof, struct tp_findings *findings,
                            struct tp_error *err)
{
    const struct tp_plan *plan = &proof->plan;
    size_t last = proof->trail.count - 1;
    while (last > 0 &&
           plan->nodes.items[plan->moves.items[proof->trail.items[last]].from].is_passing)
        last--;
    const struct tp_move *move = &plan->moves.items[proof->trail.items[last]];
    const struct tp_event *event =
        move->event == TP_ABSENT ? NULL : &plan->quest->events.items[move->event].written;
    return attribute(
        tp_report(findings, TP_RULE_SOFTLOCK,
                  event ? tp_site_of_event(event) : tp_site_of_cell(NULL, move->landing),
                  "the player can be left with no way to win, after %s; mapevent prove shows how",
                  event ? tp_title_of(event->object).text : "coming here"),
        plan->quest, plan->nodes.items[move->from].stage, err);
}

bool tp_check_play(const struct tp_quest *quest, const struct tp_checker *checker,
                   bool is_to_be_won, struct tp_findings *findings, struct tp_error *err)
{
    struct tp_proof proof = { .verdict = TP_UNDECIDED };
    enum tp_prospect *fates = NULL;
    bool sound = (!is_to_be_won || tp_prove(quest, checker->book->effort, &proof, err)) &&
                 (proof.verdict != TP_SOFTLOCK || report_softlock(&proof, findings, err)) &&
                 (fates = tp_find_fates(quest, proof.verdict, err));
    if (sound && proof.verdict == TP_UNWINNABLE)
        tp_report(findings, TP_RULE_UNWINNABLE, (struct tp_site){ 0 },
                  "the quest cannot be won; mapevent prove shows why");
    if (sound && is_to_be_won && proof.verdict == TP_UNDECIDED)
        tp_report(findings, TP_RULE_UNDECIDED, (struct tp_site){ 0 }, "the quest is not proved: %s",
                  proof.limit.message);
    for (size_t i = 0; sound && i < quest->events.count; i++) {
        const struct tp_quest_event *event = &quest->events.items[i];
        sound =
            fates[i] != TP_OUT_OF_REACH ||
            attribute(tp_report(findings, TP_RULE_OUT_OF_REACH, tp_site_of_event(&event->written),
                                "%s is out of the player's reach",
                                tp_title_of(event->written.object).text),
                      quest, event->stage, err);
    }
    tp_proof_release(&proof);
    free(fates);
    return sound;
}
