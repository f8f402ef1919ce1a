/* Exact lengths, and the points and rectangles that are made of them. y grows downward. */
#ifndef TP_WORLD_LENGTH_H
#define TP_WORLD_LENGTH_H

#include "base/error.h"
#include "base/rect.h"

/* A count of ticks, which are 2^-22 of a unit. The edges of the smallest squares are 32 ticks from
 * their centres, and the farthest edge of the largest is 2^125 ticks from the origin. */
__extension__ typedef __int128 tp_length;

enum { TP_TICK_SCALE = -22, TP_LENGTH_SIZE = 64 };

enum { TP_AXES = 2 }; /* x and then y, so that what is done along each is written once */

struct tp_xy {
    tp_length on[TP_AXES];
};

struct tp_tract { /* includes its low edges, and not its high ones */
    struct tp_xy low, high;
};

/* 2^scale units. */
static inline tp_length tp_side(int scale)
{
    return (tp_length)1 << (scale - TP_TICK_SCALE);
}

/* How many times 2^scale goes into the length, rounded down. */
static inline tp_length tp_sides_in(tp_length length, int scale)
{
    return length >> (scale - TP_TICK_SCALE);
}

static inline double tp_units(tp_length length)
{
    return (double)length / (double)tp_side(0);
}

static inline double tp_xy_norm(struct tp_xy offset)
{
    const double x = tp_units(offset.on[0]), y = tp_units(offset.on[1]);
    return sqrt(x * x + y * y);
}

static inline struct tp_xy tp_xy_plus(struct tp_xy a, struct tp_xy b)
{
    return (struct tp_xy){ { a.on[0] + b.on[0], a.on[1] + b.on[1] } };
}

static inline struct tp_xy tp_xy_minus(struct tp_xy a, struct tp_xy b)
{
    return (struct tp_xy){ { a.on[0] - b.on[0], a.on[1] - b.on[1] } };
}

static inline struct tp_tract tp_tract_around(struct tp_xy center, tp_length reach)
{
    const struct tp_xy corner = { { reach, reach } };
    return (struct tp_tract){ tp_xy_minus(center, corner), tp_xy_plus(center, corner) };
}

static inline struct tp_tract tp_tract_moved(struct tp_tract tract, struct tp_xy by)
{
    return (struct tp_tract){ tp_xy_plus(tract.low, by), tp_xy_plus(tract.high, by) };
}

static inline tp_length tp_tract_span(struct tp_tract tract, int axis)
{
    return tract.high.on[axis] - tract.low.on[axis];
}

static inline bool tp_tract_is_empty(struct tp_tract tract)
{
    return tract.high.on[0] <= tract.low.on[0] || tract.high.on[1] <= tract.low.on[1];
}

static inline struct tp_tract tp_tract_overlap(struct tp_tract a, struct tp_tract b)
{
    for (int axis = 0; axis < TP_AXES; axis++) {
        a.low.on[axis] = TP_MAX(a.low.on[axis], b.low.on[axis]);
        a.high.on[axis] = TP_MIN(a.high.on[axis], b.high.on[axis]);
    }
    return a;
}

/* Reads a decimal and returns where it ends, or NULL. One that falls between ticks, as 0.1 does,
 * becomes the odd tick beside it. Edges are on even ticks, so it stays on its own side of each. */
const char *tp_scan_length(const char *text, tp_length *length);

/* An even tick is written exactly, and an odd one as the shortest decimal that reads as it. */
void tp_format_length(char text[TP_LENGTH_SIZE], tp_length length);

/* "X,Y" and nothing else. */
bool tp_parse_xy(const char *text, struct tp_xy *spot);

/* "X,Y,W,H", which may not be empty. */
TP_MUST_CHECK bool tp_parse_tract(const char *text, struct tp_tract *tract, struct tp_error *err);

#endif
