/* What the parts of the judge share. */
#ifndef TP_EVENT_JUDGE_H
#define TP_EVENT_JUDGE_H

#include "event/shortcut.h"

/* In a survey, these turn to a move and back to the idle one. Of the spans and trends, they touch
 * only those of the move's own variables. */
void tp_judge_take_up(struct tp_judge *judge, const struct tp_move *move);
void tp_judge_put_down(struct tp_judge *judge);

/* Whether the move can surely be made, and does nothing, once the judged one is made. The context
 * is the judge. */
bool tp_is_free_after(const struct tp_move *move, const void *context);

/* Whether the player can get back to the judged move from anywhere in its future. */
bool tp_judge_all_recoverable(struct tp_judge *judge);

/* Whether it is one of the future's moves, of some other event. */
static inline bool tp_may_happen(const struct tp_judge *judge, const struct tp_move *move)
{
    return judge->future.is_possible[move - judge->plan->moves.items] &&
           move->event != judge->move->event;
}

static inline void tp_apply_to_spans(const struct tp_plan *plan, const struct tp_move *move,
                                     struct tp_interval *spans)
{
    for (uint32_t i = move->effects.first; i < move->effects.end; i++) {
        const struct tp_effect effect = plan->effects.items[i];
        const struct tp_interval base =
            effect.adds ? spans[effect.variable] : (struct tp_interval){ 0 };
        spans[effect.variable] =
            (struct tp_interval){ base.low + effect.amount, base.high + effect.amount };
    }
}

static inline unsigned tp_trend_of(struct tp_effect effect, struct tp_interval span)
{
    const struct tp_interval from = effect.adds ? (struct tp_interval){ 0 } : span;
    return (effect.amount > from.low ? TP_MAY_RISE : 0U) |
           (effect.amount < from.high ? TP_MAY_FALL : 0U);
}

#endif
