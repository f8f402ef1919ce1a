/* Works out which things in two or three lists are versions of one another, and in what order a
 * merge would have them. It takes time in step with the lists' lengths. */
#ifndef TP_EDIT_DIFF_MATCH_H
#define TP_EDIT_DIFF_MATCH_H

#include "base/memory.h"
#include "base/table.h"

/* A diff has only the first two. */
enum tp_side { TP_BASE, TP_OURS, TP_THEIRS, TP_SIDES, TP_BEFORE = TP_BASE, TP_AFTER = TP_OURS };

struct tp_match {
    void *of[TP_SIDES];        /* NULL on a side that lacks it */
    uint32_t places[TP_SIDES]; /* in each side's list, or TP_ABSENT */

    /* Set by tp_order_matches */
    bool moved[TP_SIDES]; /* out of the base's order */
    bool is_torn;         /* no place for it suits both sides */
    uint64_t rank;
};

typedef TP_LIST(struct tp_match) tp_match_list;

struct tp_lineup { /* borrowed */
    void *items;
    size_t count, size;
};

#define TP_LINEUP(list) ((struct tp_lineup){ (list).items, (list).count, sizeof *(list).items })

/* A sign that two things are one. Of many with the same key, the first goes with the first. */
struct tp_clue {
    uint64_t (*key)(const void *thing);                       /* 0 if it says nothing of this one */
    bool (*confirms)(const void *earlier, const void *later); /* may be NULL */
    bool joins; /* it is enough to show that both sides added the same thing */
};

/* Tries the clues in turn on whatever is still single; they end with a row of zeros. The base's
 * things come first, then what ours added, then what theirs did. The list is emptied first. */
TP_MUST_CHECK bool tp_match_things(tp_match_list *matches, const struct tp_lineup sides[TP_SIDES],
                                   const struct tp_clue *clues, struct tp_error *err);

/* By their ranks. */
void tp_sort_matches(struct tp_match *matches, size_t count);

/* Sorts by their places so that what either side added or moved stands where that side put it. */
TP_MUST_CHECK bool tp_order_matches(struct tp_match *matches, size_t count, struct tp_error *err);

/* The side whose version speaks for it: ours if it has one, or else theirs, or else the base. */
static inline enum tp_side tp_leading_side(const struct tp_match *match)
{
    return match->of[TP_OURS] ? TP_OURS : match->of[TP_THEIRS] ? TP_THEIRS : TP_BASE;
}

static inline enum tp_side tp_other_side(enum tp_side side)
{
    return side == TP_OURS ? TP_THEIRS : TP_OURS;
}

#endif
