/* time_view MAP above|inside: the microseconds that the library takes for 640x480 pixels of a map
 * that is already loaded. From above, each is a new scene, of the map's middle. From inside, each
 * is a frame of one look all round. */
#include <stdio.h>
#include <time.h>

#include "format/source.h"
#include "render/shot.h"

enum { ROUNDS = 500, WIDTH = 640, HEIGHT = 480 };

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int argc, char **argv)
{
    static struct tp_rgba pixels[WIDTH * HEIGHT];
    if (argc != 3)
        return 2;
    struct tp_error err;
    struct tp_map *map = tp_map_load(argv[1], &err);
    if (!map) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    const bool is_inside = strcmp(argv[2], "inside") == 0;
    const struct tp_vector middle = { map->grid.size.width / 2.0 + 0.5,
                                      map->grid.size.height / 2.0 + 0.5 };
    const struct tp_shot_options options = {
        .scene = { .framing = { .bounds = TP_BOUNDS_CAMERA,
                                .view = { WIDTH, HEIGHT },
                                .low = tp_seen_center(map, middle) },
                   .is_animated = is_inside },
        .eye = is_inside ? &(struct tp_eye){ middle, 0 } : NULL,
        .maze = { .view = { WIDTH, HEIGHT } },
        .tour = { .milliseconds = ROUNDS * 1000 / TP_USUAL_RATE },
    };
    const struct tp_band band =
        tp_band_on(pixels, TP_RGBA, (struct tp_rect){ 0, 0, WIDTH, HEIGHT });
    const double start = microseconds();
    struct tp_shot *shot = NULL;
    for (size_t i = 0; i < ROUNDS; i++) {
        if (i == 0 || !is_inside) {
            tp_shot_free(shot);
            if (!(shot = tp_shot_new((struct tp_maps){ &(struct tp_placed_map){ .map = map }, 1 },
                                     &options, &err)))
                break;
        }
        const struct tp_film film = tp_shot_film(shot);
        film.turn_to(film.subject, i % film.count);
        tp_picture_paint_large(&film.picture, &band);
    }
    if (shot)
        printf("%.0f\n", (microseconds() - start) / ROUNDS);
    else
        fprintf(stderr, "%s\n", err.message);
    tp_shot_free(shot);
    tp_map_free(map);
    return shot ? 0 : 2;
}
