#include "image/film.h"

#include <stdlib.h>
#include <string.h>

bool tp_projector_open(struct tp_projector *projector, const struct tp_film *film,
                       struct tp_error *err)
{
    *projector = (struct tp_projector){ .film = film };
    return tp_image_allocate(&projector->shown, film->picture.size, err) &&
           tp_image_allocate(&projector->change, film->picture.size, err);
}

/* Turns to the frame, and paints what is stale of it on the image. */
static struct tp_film_frame repaint(const struct tp_film *film, size_t number,
                                    const struct tp_image *image)
{
    struct tp_film_frame frame = film->turn_to(film->subject, number);
    const struct tp_band whole = tp_band_of_image(image),
                         part = number == 0 ? whole : tp_band_part(&whole, frame.stale);
    tp_picture_paint_large(&film->picture, &part);
    frame.stale = tp_band_rect(&part);
    return frame;
}

static void compare_row(struct tp_projector *projector, struct tp_rect row)
{
    struct tp_rgba *old = tp_image_row(&projector->shown, row.y),
                   *new = tp_image_row(&projector->change, row.y);
    int32_t first = INT32_MAX, last = -1;
    for (int32_t x = row.x; x < row.x + row.width; x++) {
        const struct tp_rgba pixel = new[x].alpha ? new[x] : (struct tp_rgba){ 0 };
        if (memcmp(&pixel, &old[x], sizeof pixel) == 0) {
            new[x] = (struct tp_rgba){ 0 };
            continue;
        }
        new[x] = old[x] = pixel;
        projector->uncovers |= pixel.alpha < UINT8_MAX;
        first = TP_MIN(first, x);
        last = x;
    }
    if (last >= 0)
        projector->changed = tp_rect_union(projector->changed,
                                           (struct tp_rect){ first, row.y, last - first + 1, 1 });
}

void tp_projector_advance(struct tp_projector *projector)
{
    const bool is_first = projector->next == 0;
    const struct tp_film_frame frame =
        repaint(projector->film, projector->next++, &projector->change);
    const struct tp_rect stale = frame.stale;
    projector->milliseconds = frame.milliseconds;
    projector->changed = is_first ? stale : (struct tp_rect){ 0 };
    projector->uncovers = false;
    for (int32_t y = stale.y; y < stale.y + stale.height; y++)
        compare_row(projector, (struct tp_rect){ stale.x, y, stale.width, 1 });
    if (tp_rect_is_empty(projector->changed)) {
        projector->changed = (struct tp_rect){ 0, 0, 1, 1 };
        projector->change.pixels[0] = (struct tp_rgba){ 0 };
    }
}

void tp_projector_close(struct tp_projector *projector)
{
    free(projector->shown.pixels);
    free(projector->change.pixels);
}

bool tp_film_write_raw(const struct tp_film *film, struct tp_progress progress,
                       struct tp_output *out, struct tp_error *err)
{
    struct tp_image image;
    bool sound = tp_image_allocate(&image, film->picture.size, err);
    for (size_t i = 0; sound && i < film->count; i++) {
        repaint(film, i, &image);
        tp_put_bytes(out, image.pixels, tp_image_count(&image) * sizeof *image.pixels);
        sound = tp_output_flush(out, err);
        tp_progress_report(progress, i + 1, film->count);
    }
    free(image.pixels);
    return sound;
}
