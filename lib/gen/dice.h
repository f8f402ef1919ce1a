/* A run of seeded choices, for work that goes step by step and not cell by cell.
 * C leaves open the order in which operands are worked out, so no expression may roll twice. */
#ifndef TP_GEN_DICE_H
#define TP_GEN_DICE_H

#include "base/random.h"

struct tp_dice { /* start as { seed } */
    uint64_t state;
};

static inline uint64_t tp_roll(struct tp_dice *dice)
{
    return tp_scramble(dice->state += 0x9e3779b97f4a7c15U);
}

static inline uint32_t tp_roll_below(struct tp_dice *dice, size_t limit)
{
    return tp_chance_below(tp_roll(dice), (uint32_t)limit);
}

/* Both ends are included. */
static inline int32_t tp_roll_between(struct tp_dice *dice, int32_t low, int32_t high)
{
    return low + (int32_t)tp_chance_below(tp_roll(dice), (uint32_t)(high - low + 1));
}

static inline bool tp_roll_chance(struct tp_dice *dice, double chance)
{
    return tp_chance_share(tp_roll(dice)) < chance;
}

#endif
