/* All that could happen from a state, and more: a node once reached stays in reach, and a value
 * once possible stays so. What is not in this future can never happen. */
#ifndef TP_EVENT_FUTURE_H
#define TP_EVENT_FUTURE_H

#include "event/sweep.h"

#define TP_SEVERAL (TP_ABSENT - 1)

struct tp_drift {            /* what may be done to a variable */
    struct tp_interval sets; /* empty if it is never set */
    int64_t down, up;        /* the most that can be added in each direction */
    uint32_t writer;         /* the event that does it, TP_ABSENT if none does, or TP_SEVERAL */
};

struct tp_future { /* all zeros is a closed one */
    const struct tp_plan *plan;
    struct tp_sweep reach;
    bool *is_possible; /* by move */
    struct tp_interval *spans;
    struct tp_drift *drifts;

    const int32_t *values;
    uint32_t barred;
    bool *has_added;   /* by event */
    uint32_t *changed; /* the variables whose readers are still to be tried again */
    uint32_t changed_count;
    bool *is_changed;
};

/* Close it even after a failure. */
TP_MUST_CHECK bool tp_future_open(struct tp_future *future, const struct tp_plan *plan,
                                  struct tp_error *err);

void tp_future_close(struct tp_future *future);

/* The moves of the `barred` event, which may be TP_ABSENT, are noted if possible but not made. */
void tp_future_foresee(struct tp_future *future, const int32_t *values, uint32_t node,
                       uint32_t barred);

/* The values that those in the span may turn into. */
static inline struct tp_interval tp_drifted(struct tp_interval span, struct tp_drift drift)
{
    return (struct tp_interval){ TP_MIN(span.low, drift.sets.low) - drift.down,
                                 TP_MAX(span.high, drift.sets.high) + drift.up };
}

static inline struct tp_interval tp_future_span(const struct tp_future *future, uint32_t variable)
{
    const int32_t value = future->values[variable];
    return tp_drifted((struct tp_interval){ value, value }, future->drifts[variable]);
}

#endif
