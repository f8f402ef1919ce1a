#include "render/shot.h"

#include "image/scale.h"
#include "render/outlines.h"
#include "render/scene.h"

enum { MOST_FRAMES = 100000 };

struct tp_shot {
    struct tp_shot_options options;
    const struct tp_map *map;
    struct tp_vector camera; /* where it starts */
    struct tp_scene *scene;
    struct tp_maze *maze;
    struct tp_scaling scaling;
    struct tp_notes *notes;
    struct tp_toner toner;
    struct tp_picture picture;
    TP_LIST(int64_t) times; /* at which each frame begins, and then at which the last ends */
};

static struct tp_vector between(struct tp_vector from, struct tp_vector to, double share)
{
    return (struct tp_vector){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

static struct tp_vector center_of(const struct tp_shot *shot, struct tp_point cell)
{
    return shot->options.eye ? (struct tp_vector){ cell.x + 0.5, cell.y + 0.5 }
                             : tp_seen_center(shot->map, (struct tp_vector){ cell.x, cell.y });
}

/* Where the walker is after so many steps. */
static struct tp_vector walked(const struct tp_shot *shot, double steps)
{
    const tp_point_list *walk = shot->options.tour.walk;
    steps = fmin(fmax(steps, 0), (double)walk->count - 1);
    const size_t done = (size_t)steps;
    const struct tp_point from = walk->items[done],
                          to = walk->items[TP_MIN(done + 1, walk->count - 1)];
    const double share = steps - (double)done;
    return between(center_of(shot, from), center_of(shot, to),
                   tp_is_a_step(from, to) ? share : round(share));
}

/* It rounds corners, and turns from where it first looked to where it is going. With no walk, it
 * looks all round. */
static struct tp_eye eye_at(const struct tp_shot *shot, double share)
{
    const struct tp_eye first = *shot->options.eye;
    const tp_point_list *walk = shot->options.tour.walk;
    if (!walk || walk->count < 2)
        return (struct tp_eye){ first.place, first.heading + 360 * share };
    const double steps = share * ((double)walk->count - 1),
                 reach = fmin(0.4, fmin(steps, (double)walk->count - 1 - steps));
    const struct tp_vector behind = walked(shot, steps - 0.4), ahead = walked(shot, steps + 0.9);
    const double heading = atan2(ahead.x - behind.x, behind.y - ahead.y) * 180 / M_PI;
    return (struct tp_eye){
        between(walked(shot, steps),
                between(walked(shot, steps - reach), walked(shot, steps + reach), 0.5), 0.5),
        heading + remainder(first.heading - heading, 360) * fmax(1 - steps, 0)
    };
}

static struct tp_film_frame turn_to(void *subject, size_t frame)
{
    struct tp_shot *shot = subject;
    const struct tp_tour *tour = &shot->options.tour;
    const struct tp_render_options *options = &shot->options.scene;
    const int64_t *times = shot->times.items;
    /* A walk or a pan arrives in the last frame, and a look all round in the first again. */
    const size_t count = shot->times.count - 1;
    const double share = (double)frame / (double)TP_MAX(count - (tour->walk || tour->pans), 1);
    struct tp_film_frame turned = { tp_rect_of_size(shot->picture.size),
                                    (int32_t)TP_MIN(times[frame + 1] - times[frame], INT32_MAX) };
    if (shot->maze) {
        tp_maze_aim(shot->maze, eye_at(shot, share));
    } else if (options->is_animated) {
        struct tp_moment moment = { .milliseconds = options->milliseconds + times[frame] };
        if (options->actor_count > 0)
            moment.walker = tour->walk ? walked(shot, share * ((double)tour->walk->count - 1))
                                       : options->actors[0].place;
        moment.camera = tour->follows ? moment.walker
                                      : between(shot->camera, tour->goal, tour->pans ? share : 0);
        turned.stale = tp_scaled_rect(shot->scaling.scale, tp_scene_turn_to(shot->scene, moment));
    }
    return turned;
}

static void take_in(struct tp_framing *framing, struct tp_vector camera)
{
    framing->low =
        (struct tp_vector){ fmin(framing->low.x, camera.x), fmin(framing->low.y, camera.y) };
    framing->high =
        (struct tp_vector){ fmax(framing->high.x, camera.x), fmax(framing->high.y, camera.y) };
}

static bool open_scene(struct tp_shot *shot, struct tp_maps maps, struct tp_error *err)
{
    struct tp_framing *framing = &shot->options.scene.framing;
    const struct tp_tour *tour = &shot->options.tour;
    shot->camera = framing->high = framing->low;
    if (tour->pans)
        take_in(framing, tour->goal);
    for (size_t i = 0; tour->follows && tour->walk && i < tour->walk->count; i++)
        take_in(framing, center_of(shot, tour->walk->items[i]));
    if (!(shot->scene = tp_scene_of_maps(maps, &shot->options.scene, err)))
        return false;
    shot->scaling.source = tp_scene_picture(shot->scene);
    return true;
}

static bool open_maze(struct tp_shot *shot, struct tp_map *map, struct tp_error *err)
{
    const struct tp_eye eye = *shot->options.eye;
    const struct tp_point cell = { (int32_t)floor(eye.place.x), (int32_t)floor(eye.place.y) };
    const tp_point_list *walk = shot->options.tour.walk;
    struct tp_maze_options options = shot->options.maze;
    options.range = tp_rect_of_point(cell);
    for (size_t i = 0; walk && i < walk->count; i++)
        options.range = tp_rect_union(options.range, tp_rect_of_point(walk->items[i]));
    if (!(shot->maze = tp_maze_new(map, options, &shot->options.scene, err)))
        return false;
    tp_maze_aim(shot->maze, eye);
    shot->scaling.source = tp_maze_picture(shot->maze);
    return !tp_maze_is_wall(shot->maze, cell) ||
           tp_fail(err, "the eye at %d,%d is inside a wall", cell.x, cell.y);
}

static struct tp_vector choose_scale(struct tp_sizing sizing, struct tp_size picture,
                                     struct tp_size tile)
{
    double scale = sizing.scale > 0 ? sizing.scale : 1;
    if (sizing.longest_side > 0) {
        scale = fmin((double)sizing.longest_side / TP_MAX(picture.width, picture.height), 1);
    } else if (sizing.tile_side > 0) {
        return (struct tp_vector){ (double)sizing.tile_side / tile.width,
                                   (double)sizing.tile_side / tile.height };
    } else if (sizing.scale == 0 && sizing.window.width > 0) {
        scale = fmin((double)sizing.window.width / picture.width,
                     (double)sizing.window.height / picture.height);
        scale = scale < 1 ? scale : fmin(floor(scale), TP_MAX(sizing.most_enlarged, 1));
    }
    return (struct tp_vector){ scale, scale };
}

/* How long the motion takes at its speed, in milliseconds; 0 if nothing moves. */
static double motion_length(const struct tp_shot *shot)
{
    const struct tp_tour *tour = &shot->options.tour;
    const double speed = tour->speed > 0 ? tour->speed : shot->maze ? 2.5 : 4;
    if (tour->walk && tour->walk->count > 1)
        return ((double)tour->walk->count - 1) * 1000 / speed;
    if (shot->maze)
        return 4000;
    return tour->pans ? hypot(tour->goal.x - shot->camera.x, tour->goal.y - shot->camera.y) * 1000 /
                            (speed * shot->map->grid.tile_size.width)
                      : 0;
}

/* Without motion, there is a frame only when some tile changes. */
static bool plan_frames(struct tp_shot *shot, struct tp_error *err)
{
    const struct tp_tour *tour = &shot->options.tour;
    const int64_t start = shot->options.scene.milliseconds;
    const double motion = motion_length(shot),
                 interval = 1000 / (tour->rate > 0 ? tour->rate : TP_USUAL_RATE);
    const bool is_steady = shot->options.scene.is_animated && (motion > 0 || tour->is_steady);
    double length = motion > 0 ? motion + interval : (double)tp_scene_loop(shot->scene);
    length = fmax(tour->milliseconds > 0 ? (double)tour->milliseconds : length, 1);
    bool sound = tp_list_push(&shot->times, 0, err);
    for (double time = 0; sound && time < length;) {
        if (is_steady)
            time = round((double)shot->times.count * interval);
        else
            time = fmin(
                shot->maze
                    ? length
                    : (double)(tp_scene_next_change(shot->scene, start + (int64_t)time) - start),
                length);
        sound =
            (shot->times.count <= MOST_FRAMES ||
             tp_fail(err, "the animation lasts %.0f seconds, and is past the limit of %d frames",
                     length / 1000, MOST_FRAMES) ||
             tp_hint(err, "give a --duration")) &&
            tp_list_push(&shot->times, (int64_t)time, err);
    }
    return sound;
}

static bool finish(struct tp_shot *shot, struct tp_error *err)
{
    const struct tp_shot_options *options = &shot->options;
    shot->scaling.scale =
        choose_scale(options->sizing, shot->scaling.source.size, shot->map->grid.tile_size);
    shot->scaling.is_rough = options->sizing.is_rough;
    if (!tp_picture_scale(&shot->scaling, &shot->picture, err) ||
        (shot->scene && !(shot->notes = tp_notes_new(shot->scene, options->noting,
                                                     shot->scaling.scale, &shot->picture, err))))
        return false;
    shot->picture = tp_picture_tone(&shot->toner, shot->picture, options->effects);
    return plan_frames(shot, err);
}

struct tp_shot *tp_shot_new(struct tp_maps maps, const struct tp_shot_options *options,
                            struct tp_error *err)
{
    struct tp_shot *shot = tp_alloc(1, sizeof *shot, err);
    if (!shot)
        return NULL;
    shot->options = *options;
    shot->map = maps.items[0].map;
    if ((options->eye ? open_maze(shot, maps.items[0].map, err) : open_scene(shot, maps, err)) &&
        finish(shot, err))
        return shot;
    tp_shot_free(shot);
    return NULL;
}

struct tp_film tp_shot_film(struct tp_shot *shot)
{
    return (struct tp_film){ shot->picture, shot->times.count - 1, turn_to, shot };
}

struct tp_vector tp_shot_find(const struct tp_shot *shot, struct tp_vector place)
{
    const struct tp_pixel shift = tp_scene_shift(shot->scene, tp_layer_parallax(NULL));
    return (struct tp_vector){ (place.x + (double)shift.x) * shot->scaling.scale.x,
                               (place.y + (double)shift.y) * shot->scaling.scale.y };
}

void tp_shot_free(struct tp_shot *shot)
{
    if (!shot)
        return;
    tp_notes_free(shot->notes);
    tp_scene_free(shot->scene);
    tp_maze_free(shot->maze);
    free(shot->times.items);
    free(shot);
}
