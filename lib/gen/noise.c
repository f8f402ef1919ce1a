#include "gen/noise.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

struct position {
    int64_t knot;
    float share;
};

/* Each octave is slid along by its seed, or all their knots would fall together and show. */
static struct position locate(int64_t cell, uint64_t slide, int32_t knots, int32_t cells)
{
    const int64_t along = (cell + (int64_t)(slide % (uint32_t)cells)) * knots;
    return (struct position){ tp_floor_div(along, cells),
                              (float)tp_floor_mod(along, cells) / (float)cells };
}

static inline float eased(float share)
{
    return share * share * (3 - 2 * share);
}

struct knot {
    float level, across, down;
};

static struct knot knot_at(const struct tp_octave *octave, bool wraps, int64_t x, int64_t y)
{
    if (wraps)
        x = tp_floor_mod(x, octave->knots.width), y = tp_floor_mod(y, octave->knots.height);
    const uint64_t bits = tp_chance_at(octave->seed, (struct tp_point){ (int32_t)x, (int32_t)y });
    const float unit = octave->strength / 0x8000;
    return (struct knot){ (float)((int32_t)(bits & 0xffff) - 0x8000) * unit / 2,
                          (float)((int32_t)(bits >> 16 & 0xffff) - 0x8000) * unit,
                          (float)((int32_t)(bits >> 32 & 0xffff) - 0x8000) * unit };
}

/* Blends across between the knots of one line, so that a row has only to blend down. */
static void trace_line(const struct tp_noise_reader *reader, const struct tp_octave *octave,
                       int64_t line, float *restrict levels)
{
    const bool wraps = reader->noise.period.width > 0;
    float *slopes = levels + reader->width;
    struct knot left = { 0 }, right = { 0 };
    for (size_t x = 0; x < reader->width; x++) {
        const int32_t column = octave->columns[x];
        if (x == 0 || column != octave->columns[x - 1]) {
            left = x > 0 && column == octave->columns[x - 1] + 1
                       ? right
                       : knot_at(octave, wraps, column, line);
            right = knot_at(octave, wraps, column + 1, line);
        }
        const float share = octave->shares[x], ease = eased(share);
        const float near = left.level + left.across * share,
                    far = right.level + right.across * (share - 1);
        levels[x] = near + (far - near) * ease;
        slopes[x] = left.down + (right.down - left.down) * ease;
    }
}

TP_VECTORISED static void add_row(const float *above, const float *below, size_t width, float share,
                                  float *restrict values)
{
    const float ease = eased(share), rest = 1 - ease;
    const float falling = share * rest, rising = (share - 1) * ease;
    for (size_t x = 0; x < width; x++)
        values[x] += above[x] * rest + above[width + x] * falling + below[x] * ease +
                     below[width + x] * rising;
}

void tp_noise_read(struct tp_noise_reader *reader, int32_t y, float *values)
{
    memset(values, 0, reader->width * sizeof *values);
    for (struct tp_octave *octave = reader->octaves; octave < reader->octaves + reader->count;
         octave++) {
        const struct position at =
            locate(y, octave->seed >> 32, octave->knots.height, octave->cells.height);
        if (at.knot != octave->line) {
            float *spare = octave->lines[0];
            octave->lines[0] = octave->lines[1];
            octave->lines[1] = spare;
            if (at.knot != octave->line + 1)
                trace_line(reader, octave, at.knot, octave->lines[0]);
            trace_line(reader, octave, at.knot + 1, octave->lines[1]);
            octave->line = at.knot;
        }
        add_row(octave->lines[0], octave->lines[1], reader->width, at.share, values);
    }
}

/* A period holds a whole number of waves, and two at the least. */
static void set_wavelength(struct tp_octave *octave, int32_t wavelength, struct tp_size period)
{
    octave->knots = (struct tp_size){ 1, 1 };
    octave->cells = (struct tp_size){ wavelength, wavelength };
    if (period.width > 0) {
        octave->knots =
            (struct tp_size){ TP_MAX((period.width + wavelength / 2) / wavelength, 2),
                              TP_MAX((period.height + wavelength / 2) / wavelength, 2) };
        octave->cells = period;
    }
}

bool tp_noise_open(struct tp_noise_reader *reader, struct tp_noise noise, int32_t left,
                   int32_t pitch, size_t width, struct tp_error *err)
{
    *reader = (struct tp_noise_reader){ .noise = noise, .width = width };
    float strength = 1 - noise.roughness;
    for (int32_t wavelength = noise.longest;
         reader->count < TP_MAX_OCTAVES && (reader->count == 0 || wavelength >= noise.shortest);
         wavelength /= 2) {
        struct tp_octave *octave = &reader->octaves[reader->count++];
        *octave = (struct tp_octave){ tp_seed_for(noise.seed, reader->count), strength,
                                      .line = INT64_MIN };
        strength *= noise.roughness;
        set_wavelength(octave, wavelength, noise.period);
        if (!(octave->columns = tp_alloc(width, sizeof *octave->columns, err)) ||
            !(octave->shares = tp_alloc(5 * width, sizeof *octave->shares, err)))
            return false;
        octave->lines[0] = octave->shares + width;
        octave->lines[1] = octave->shares + 3 * width;
        for (size_t x = 0; x < width; x++) {
            const struct position at = locate(left + (int64_t)x * pitch, octave->seed,
                                              octave->knots.width, octave->cells.width);
            octave->columns[x] = (int32_t)at.knot;
            octave->shares[x] = at.share;
        }
    }
    return true;
}

void tp_noise_close(struct tp_noise_reader *reader)
{
    for (size_t i = 0; i < reader->count; i++)
        tp_free_all(reader->octaves[i].columns, reader->octaves[i].shares);
}
