#include "render/pyramid.h"

#include <jansson.h>

#include "base/parallel.h"
#include "image/scale.h"
#include "render/outlines.h"

enum { SIDE = 256, SHARED_ZOOM = 3 }; /* the tiles of that zoom are shared out among threads */

struct pyramid {
    const struct tp_picture *picture;
    struct tp_png_manner manner;
    tp_tile_saver *save;
    void *context;
    int32_t highest, shared;
    struct tp_image tops[1 << 2 * SHARED_ZOOM];
    bool has_tops;
};

static int32_t highest_zoom(struct tp_size size)
{
    int32_t zoom = 0;
    while (SIDE << zoom < TP_MAX(size.width, size.height))
        zoom++;
    return zoom;
}

static bool make_tile(struct pyramid *pyramid, struct tp_pyramid_tile tile, struct tp_image *image,
                      struct tp_error *err);

static bool add_quarter(struct pyramid *pyramid, struct tp_pyramid_tile tile,
                        const struct tp_band *whole, struct tp_error *err)
{
    struct tp_image image = { 0 };
    struct tp_picture half;
    bool sound = make_tile(pyramid, tile, &image, err);
    const struct tp_scaling scaling = { tp_picture_of_image(&image), { 0.5, 0.5 }, false };
    if (sound && image.pixels && (sound = tp_picture_scale(&scaling, &half, err))) {
        struct tp_band quarter =
            tp_band_part(whole, (struct tp_rect){ tile.x % 2 * SIDE / 2, tile.y % 2 * SIDE / 2,
                                                  SIDE / 2, SIDE / 2 });
        quarter.left = quarter.top = 0;
        tp_picture_paint(&half, &quarter);
    }
    free(image.pixels);
    return sound;
}

/* Saves it and all under it. One that lies beyond the picture has no pixels; otherwise the caller
 * frees them. */
static bool make_tile(struct pyramid *pyramid, struct tp_pyramid_tile tile, struct tp_image *image,
                      struct tp_error *err)
{
    const int32_t span = SIDE << (pyramid->highest - tile.zoom);
    const struct tp_rect part =
        tp_rect_overlap((struct tp_rect){ tile.x * span, tile.y * span, span, span },
                        tp_rect_of_size(pyramid->picture->size));
    if (tp_rect_is_empty(part))
        return true;
    if (pyramid->has_tops && tile.zoom == pyramid->shared) {
        struct tp_image *top = &pyramid->tops[(tile.y << tile.zoom) + tile.x];
        *image = *top;
        top->pixels = NULL;
        return true;
    }
    if (!tp_image_allocate(image, (struct tp_size){ SIDE, SIDE }, err))
        return false;
    struct tp_band band = tp_band_of_image(image);
    bool sound = true;
    for (int32_t i = 0; sound && tile.zoom < pyramid->highest && i < 4; i++)
        sound = add_quarter(
            pyramid,
            (struct tp_pyramid_tile){ tile.zoom + 1, 2 * tile.x + i % 2, 2 * tile.y + i / 2 },
            &band, err);
    if (tile.zoom == pyramid->highest) {
        band = (struct tp_band){ TP_RGBA,     part.x,      part.y,     part.width,
                                 part.height, band.pixels, band.stride };
        tp_picture_paint(pyramid->picture, &band);
    }
    struct tp_output png = { 0 };
    const struct tp_picture picture = tp_picture_of_image(image);
    sound = sound &&
            tp_picture_write_png(
                &picture, (struct tp_png_manner){ .effort = pyramid->manner.effort }, &png, err) &&
            tp_output_flush(&png, err) && pyramid->save(pyramid->context, tile, &png, err);
    tp_output_release(&png);
    return sound;
}

static bool make_top(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct pyramid *pyramid = context;
    const int32_t zoom = pyramid->shared, number = (int32_t)turn.index;
    return make_tile(pyramid,
                     (struct tp_pyramid_tile){ zoom, number % (1 << zoom), number >> zoom },
                     &pyramid->tops[number], err);
}

static bool report_top(void *context, struct tp_turn turn, struct tp_error *err)
{
    (void)err;
    const struct pyramid *pyramid = context;
    tp_progress_report(pyramid->manner.progress, turn.index + 1, (size_t)1 << 2 * pyramid->shared);
    return true;
}

bool tp_write_pyramid(const struct tp_picture *picture, struct tp_png_manner manner,
                      tp_tile_saver *save, void *context, struct tp_error *err)
{
    struct pyramid pyramid = { .picture = picture,
                               .manner = manner,
                               .save = save,
                               .context = context,
                               .highest = highest_zoom(picture->size) };
    pyramid.shared = TP_MIN(pyramid.highest, SHARED_ZOOM);
    const size_t count = (size_t)1 << 2 * pyramid.shared;
    struct tp_image whole = { 0 };
    pyramid.has_tops = tp_loop_run(
        &(struct tp_loop){ count, tp_threads_for(count), &pyramid, make_top, report_top }, err);
    const bool sound =
        pyramid.has_tops && make_tile(&pyramid, (struct tp_pyramid_tile){ 0 }, &whole, err);
    for (size_t i = 0; i < count; i++)
        free(pyramid.tops[i].pixels);
    free(whole.pixels);
    return sound;
}

/* The page's data is JSON in a script element, which only a "<" could end. */
static int put_harmless(const char *json, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++)
        tp_put_bytes(out, json[i] == '<' ? "\\u003c" : json + i,
                     json[i] == '<' ? strlen("\\u003c") : 1);
    return 0;
}

static bool list_labels(const struct tp_shot *shot, struct tp_maps maps,
                        const struct tp_showing *showing, json_t *labels, struct tp_error *err)
{
    struct tp_outlines outlines = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < maps.count; i++)
        sound = tp_outline_objects(&outlines, maps.items[i], showing,
                                   (struct tp_noting){ .objects = true }, err);
    for (size_t i = 0; sound && i < outlines.list.count; i++) {
        const struct tp_outline *outline = &outlines.list.items[i];
        const struct tp_vector at =
            tp_shot_find(shot, (struct tp_vector){ (outline->low.x + outline->high.x) / 2,
                                                   (outline->low.y + outline->high.y) / 2 });
        sound = !outline->name || !isfinite(at.x + at.y) ||
                json_array_append_new(labels, json_pack("[sff]", outline->name, at.x, at.y)) == 0 ||
                tp_fail_memory(err);
    }
    tp_free_all(outlines.list.items, outlines.points.items);
    return sound;
}

bool tp_write_pyramid_page(struct tp_shot *shot, struct tp_maps maps,
                           const struct tp_showing *showing, const char *title,
                           struct tp_output *out, struct tp_error *err)
{
    /* Made from viewer.html. */
    static const char *const lines[] = {
#include "viewer.inc"
    };
    const struct tp_size size = tp_shot_film(shot).picture.size;
    json_t *data =
        json_pack("{sssisisis[]}", "title", tp_utf8_fault(title) ? "map" : title, "width",
                  size.width, "height", size.height, "highest", highest_zoom(size), "labels");
    const bool sound = (data || tp_fail_memory(err)) &&
                       list_labels(shot, maps, showing, json_object_get(data, "labels"), err);
    for (size_t i = 0; sound && i < TP_COUNT(lines); i++) {
        if (strcmp(lines[i], "DATA") == 0)
            json_dump_callback(data, put_harmless, out, JSON_COMPACT | JSON_REAL_PRECISION(9));
        else
            tp_put(out, lines[i]);
        tp_put_char(out, '\n');
    }
    json_decref(data);
    return sound;
}
