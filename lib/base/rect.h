/* Points, sizes and rectangles. y grows downward. */
#ifndef TP_BASE_RECT_H
#define TP_BASE_RECT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

struct tp_point {
    int32_t x, y;
};

struct tp_vector {
    double x, y;
};

struct tp_size {
    int32_t width, height;
};

struct tp_rect {
    int32_t x, y, width, height;
};

/* A cell's outline: its box, less a right triangle of the size `cut` at each corner. That makes
 * a rectangle, a diamond or a hexagon. */
struct tp_footprint {
    struct tp_size size;
    struct tp_vector cut;
};

/* For a place measured from the centre: positive inside the outline, and negative outside. */
static inline double tp_footprint_depth(struct tp_footprint footprint, struct tp_vector place)
{
    const double in_x = footprint.size.width / 2.0 - fabs(place.x);
    const double in_y = footprint.size.height / 2.0 - fabs(place.y);
    const bool is_cut = footprint.cut.x > 0 && footprint.cut.y > 0;
    return fmin(fmin(in_x, in_y), is_cut ? in_x / footprint.cut.x + in_y / footprint.cut.y - 1 : 1);
}

/* The cosine and the sine of an angle in degrees, exact at the quarter turns. */
static inline struct tp_vector tp_turn_by(double degrees)
{
    const double radians = fmod(degrees, 360) * M_PI / 180;
    const struct tp_vector turn = { cos(radians), sin(radians) };
    return fmod(degrees, 90) == 0 ? (struct tp_vector){ round(turn.x), round(turn.y) } : turn;
}

static inline bool tp_same_point(struct tp_point a, struct tp_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool tp_same_size(struct tp_size a, struct tp_size b)
{
    return a.width == b.width && a.height == b.height;
}

static inline bool tp_same_rect(struct tp_rect a, struct tp_rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline struct tp_rect tp_rect_of_size(struct tp_size size)
{
    return (struct tp_rect){ 0, 0, size.width, size.height };
}

static inline struct tp_rect tp_rect_of_point(struct tp_point point)
{
    return (struct tp_rect){ point.x, point.y, 1, 1 };
}

static inline struct tp_size tp_rect_size(struct tp_rect rect)
{
    return (struct tp_size){ rect.width, rect.height };
}

static inline bool tp_rect_is_empty(struct tp_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline size_t tp_rect_count(struct tp_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

static inline bool tp_rect_holds(struct tp_rect rect, struct tp_point point)
{
    return (uint32_t)point.x - (uint32_t)rect.x < (uint32_t)rect.width &&
           (uint32_t)point.y - (uint32_t)rect.y < (uint32_t)rect.height;
}

/* Where a point that it holds comes in an array of the rectangle's rows. */
static inline size_t tp_rect_index(struct tp_rect rect, int32_t x, int32_t y)
{
    return (size_t)(y - rect.y) * (size_t)rect.width + (size_t)(x - rect.x);
}

static inline struct tp_point tp_rect_point(struct tp_rect rect, size_t index)
{
    return (struct tp_point){ rect.x + (int32_t)(index % (size_t)rect.width),
                              rect.y + (int32_t)(index / (size_t)rect.width) };
}

/* All zeros if they do not meet. */
static inline struct tp_rect tp_rect_overlap(struct tp_rect a, struct tp_rect b)
{
    const int32_t x = TP_MAX(a.x, b.x), y = TP_MAX(a.y, b.y);
    const int64_t width = TP_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    const int64_t height = TP_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    if (width <= 0 || height <= 0)
        return (struct tp_rect){ 0 };
    return (struct tp_rect){ x, y, (int32_t)width, (int32_t)height };
}

static inline struct tp_rect tp_rect_grown(struct tp_rect rect, int32_t by)
{
    return (struct tp_rect){ rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by };
}

static inline bool tp_rect_contains(struct tp_rect outer, struct tp_rect inner)
{
    return tp_same_rect(tp_rect_overlap(outer, inner), inner);
}

/* The least rectangle around both. A side too long to state comes out as the longest there is. */
static inline struct tp_rect tp_rect_union(struct tp_rect a, struct tp_rect b)
{
    if (tp_rect_is_empty(a) || tp_rect_is_empty(b))
        return tp_rect_is_empty(a) ? b : a;
    const int32_t x = TP_MIN(a.x, b.x), y = TP_MIN(a.y, b.y);
    const int64_t width = TP_MAX((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    const int64_t height = TP_MAX((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return (struct tp_rect){ x, y, (int32_t)TP_MIN(width, INT32_MAX),
                             (int32_t)TP_MIN(height, INT32_MAX) };
}

#endif
