/* Seeded chance that is the same on every machine. */
#ifndef TP_BASE_RANDOM_H
#define TP_BASE_RANDOM_H

#include "base/rect.h"

/* The finishing steps of SplitMix64: every bit of the result depends on every bit given. */
static inline uint64_t tp_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* A seed for one purpose, so that two choices in one cell are unrelated. */
static inline uint64_t tp_seed_for(uint64_t seed, uint64_t purpose)
{
    return tp_scramble(tp_scramble(seed) + (purpose + 1) * 0x9e3779b97f4a7c15U);
}

/* Bits that depend on nothing but the seed and the cell, so an edit reshuffles no other cell. */
static inline uint64_t tp_chance_at(uint64_t seed, struct tp_point cell)
{
    return tp_scramble(seed +
                       ((uint64_t)(uint32_t)cell.y << 32 | (uint32_t)cell.x) * 0x9e3779b97f4a7c15U);
}

/* From 0 up to, but never, 1. */
static inline double tp_chance_share(uint64_t chance)
{
    return (double)(int64_t)(chance >> 11) * 0x1p-53;
}

static inline uint32_t tp_chance_below(uint64_t chance, uint32_t limit)
{
    return (uint32_t)((chance >> 32) * limit >> 32);
}

#endif
