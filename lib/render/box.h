/* Arithmetic on boxes of pixels. One with no width or no height is empty. */
#ifndef TP_RENDER_BOX_H
#define TP_RENDER_BOX_H

#include "model/grid.h"

#define TP_FAR (INT64_C(1) << 60)
#define TP_EVERYWHERE ((struct tp_box){ -TP_FAR, -TP_FAR, TP_FAR, TP_FAR })

/* To the nearest, and halves upward. Whatever is absurdly far is merely far. */
static inline int64_t tp_nearest_pixel(double place)
{
    return (int64_t)floor(fmax(fmin(place + 0.5, 1e18), -1e18));
}

static inline bool tp_box_is_empty(struct tp_box box)
{
    return box.right <= box.left || box.bottom <= box.top;
}

static inline struct tp_box tp_box_moved(struct tp_box box, struct tp_pixel by)
{
    return (struct tp_box){ box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y };
}

static inline struct tp_box tp_box_at(struct tp_rect rect, struct tp_pixel at)
{
    return tp_box_moved((struct tp_box){ rect.x, rect.y, (int64_t)rect.x + rect.width,
                                         (int64_t)rect.y + rect.height },
                        at);
}

static inline struct tp_box tp_box_union(struct tp_box a, struct tp_box b)
{
    if (tp_box_is_empty(a) || tp_box_is_empty(b))
        return tp_box_is_empty(a) ? b : a;
    return (struct tp_box){ TP_MIN(a.left, b.left), TP_MIN(a.top, b.top), TP_MAX(a.right, b.right),
                            TP_MAX(a.bottom, b.bottom) };
}

static inline bool tp_boxes_meet(struct tp_box a, struct tp_box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* What lies within the rectangle. */
static inline struct tp_rect tp_box_within(struct tp_box box, struct tp_rect rect)
{
    const int64_t left = tp_clamp(box.left, rect.x, rect.x + rect.width),
                  top = tp_clamp(box.top, rect.y, rect.y + rect.height);
    return (struct tp_rect){ (int32_t)left, (int32_t)top,
                             (int32_t)(tp_clamp(box.right, left, rect.x + rect.width) - left),
                             (int32_t)(tp_clamp(box.bottom, top, rect.y + rect.height) - top) };
}

#endif
