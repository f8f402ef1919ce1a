/* Gradient noise in several octaves, a row at a time. A cell's value depends on nothing but the
 * settings and where it is, and uses only arithmetic that every processor rounds alike. */
#ifndef TP_GEN_NOISE_H
#define TP_GEN_NOISE_H

#include "base/error.h"
#include "base/rect.h"

enum { TP_MAX_OCTAVES = 10 };

struct tp_noise {
    uint64_t seed;
    int32_t longest, shortest; /* wavelengths, in cells */
    float roughness;           /* each octave's strength, beside that of the one before */
    struct tp_size period;     /* after which it repeats; all zeros for never */
};

struct tp_octave {
    uint64_t seed;
    float strength;
    struct tp_size knots, cells; /* so many of the one to so many of the other */
    int32_t *columns;            /* by x: the knot to its left, */
    float *shares;               /* and how far it is toward the next */
    float *lines[2];             /* along the knots above and below: levels, and then slopes */
    int64_t line;                /* the number of the first of those */
};

struct tp_noise_reader { /* all zeros is none */
    struct tp_noise noise;
    size_t width, count;
    struct tp_octave octaves[TP_MAX_OCTAVES];
};

/* For `width` columns, `pitch` cells apart, from `left`. Close it even after a failure. */
TP_MUST_CHECK bool tp_noise_open(struct tp_noise_reader *reader, struct tp_noise noise,
                                 int32_t left, int32_t pitch, size_t width, struct tp_error *err);

/* Gives values between -1.5 and 1.5, most of them near 0. It is quickest going down row by row. */
void tp_noise_read(struct tp_noise_reader *reader, int32_t y, float *values);

void tp_noise_close(struct tp_noise_reader *reader);

#endif
