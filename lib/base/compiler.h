/* What we ask of the compiler beyond C11, and a few arithmetic helpers. */
#ifndef TP_BASE_COMPILER_H
#define TP_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#define TP_MUST_CHECK __attribute__((warn_unused_result))
#define TP_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Compiles a function for AVX2 as well, chosen at start-up, so one build suits every x86-64. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define TP_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define TP_VECTORISED
#endif

#define TP_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TP_QUOTED(text) #text
#define TP_SPELLED(macro) TP_QUOTED(macro)
#define TP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TP_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For arguments that must be worked out only once. */
static inline size_t tp_larger(size_t a, size_t b)
{
    return TP_MAX(a, b);
}

/* Division that rounds down, where C's rounds toward zero. `divisor` is positive. */
static inline int64_t tp_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t tp_floor_mod(int64_t value, int64_t divisor)
{
    return value - tp_floor_div(value, divisor) * divisor;
}

static inline int64_t tp_clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : TP_MIN(value, high);
}

#endif
