/* What the seeded property tests share. Each takes the number of seeds to try as its argument. */
#ifndef TESTS_PROPERTY_H
#define TESTS_PROPERTY_H

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

static uint64_t seed, random_state;
static struct tp_error err;

static inline uint32_t below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random_state >> 32) * limit >> 32);
}

static inline int32_t between(int32_t low, int32_t high)
{
    return low + (int32_t)below((uint32_t)(high - low + 1));
}

static inline void fail(const char *claim, int line)
{
    fprintf(stderr, "seed %llu, line %d: %s\nthe last error was: line %d: %s\n",
            (unsigned long long)seed, line, claim, err.line, err.message);
    exit(1);
}

#define CHECK(claim) ((claim) ? (void)0 : fail(#claim, __LINE__))

static inline int try_seeds(int argc, char **argv, void (*property)(void))
{
    const uint64_t count = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    CHECK(count > 0);
    for (seed = 0; seed < count; seed++) {
        random_state = seed * 0x9e3779b97f4a7c15U + 1;
        property();
    }
    return 0;
}

#endif
