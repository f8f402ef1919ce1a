/* A picture that changes, and a way to find what changes from each frame to the next. */
#ifndef TP_IMAGE_FILM_H
#define TP_IMAGE_FILM_H

#include "image/picture.h"

struct tp_film_frame {
    struct tp_rect stale; /* no pixel outside this differs from the frame before */
    int32_t milliseconds;
};

struct tp_film {
    struct tp_picture picture; /* of the frame that was last turned to; any palette suits all */
    size_t count;
    struct tp_film_frame (*turn_to)(void *subject, size_t frame); /* is called in order */
    void *subject;
};

/* Call tp_projector_open, tp_projector_advance for each frame, and in every case
 * tp_projector_close. */
struct tp_projector {
    const struct tp_film *film;
    size_t next;
    struct tp_image shown;
    struct tp_image change; /* within `changed`: the new pixels, and zeros for the rest */
    struct tp_rect changed; /* is never empty */
    bool uncovers;          /* some new pixel is not opaque, so it cannot just be laid on top */
    int32_t milliseconds;
};

TP_MUST_CHECK bool tp_projector_open(struct tp_projector *projector, const struct tp_film *film,
                                     struct tp_error *err);
void tp_projector_advance(struct tp_projector *projector);
void tp_projector_close(struct tp_projector *projector);

/* Every frame whole, as four bytes a pixel with no header. */
TP_MUST_CHECK bool tp_film_write_raw(const struct tp_film *film, struct tp_progress progress,
                                     struct tp_output *out, struct tp_error *err);

/* A frame of more than 255 colours is brought down to that, and a pixel that is less than half
 * opaque is left out. */
TP_MUST_CHECK bool tp_film_write_gif(const struct tp_film *film, struct tp_progress progress,
                                     struct tp_output *out, struct tp_error *err);

#endif
