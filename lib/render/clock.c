/* From one frame of an animation to the next. */
#include "render/scene.h"

struct haunting {
    struct tp_box *haunts;
    struct tp_pixel shift;
};

static void note_haunt(void *context, const struct tp_sprite *sprite, struct tp_box box)
{
    const struct haunting *haunting = context;
    if (sprite->animation)
        haunting->haunts[sprite->number] =
            tp_box_union(haunting->haunts[sprite->number], tp_box_moved(box, haunting->shift));
}

/* They are in the picture, and so only of use while the camera is still. */
bool tp_scene_find_haunts(struct tp_scene *scene, struct tp_error *err)
{
    if (!scene->options.is_animated)
        return true;
    scene->haunts = tp_alloc(scene->art.sprites.count, sizeof *scene->haunts, err);
    tp_scene_aim(scene, scene->options.framing.low);
    for (size_t i = 0;
         scene->haunts && tp_scene_next_change(scene, 0) < INT64_MAX && i < scene->passes.count;
         i++)
        tp_pass_visit(&scene->passes.items[i], note_haunt,
                      &(struct haunting){ scene->haunts, scene->passes.items[i].shift });
    return scene->haunts != NULL;
}

void tp_player_put(struct tp_player *player, struct tp_vector place)
{
    player->anchor = (struct tp_pixel){ tp_nearest_pixel(place.x + player->hold.x),
                                        tp_nearest_pixel(place.y + player->hold.y) };
}

static struct tp_box box_of(const struct tp_scene *scene, const struct tp_player *player)
{
    return tp_box_moved(tp_box_at(player->sprite->reach, player->anchor),
                        tp_scene_shift(scene, tp_layer_parallax(NULL)));
}

struct tp_rect tp_scene_turn_to(struct tp_scene *scene, struct tp_moment moment)
{
    const struct tp_framing *framing = &scene->options.framing;
    struct tp_box stale = framing->low.x != framing->high.x || framing->low.y != framing->high.y
                              ? TP_EVERYWHERE
                              : (struct tp_box){ 0 };
    tp_scene_aim(scene, moment.camera);
    tp_art_turn_to(&scene->art, moment.milliseconds, scene->haunts, &stale);
    for (size_t i = 0; i < scene->players.count; i++) {
        struct tp_player *player = &scene->players.items[i];
        const struct tp_box was = box_of(scene, player);
        if (i == 0)
            tp_player_put(player, moment.walker);
        const struct tp_box now = box_of(scene, player);
        if (player->sprite->animation || now.left != was.left || now.top != was.top)
            stale = tp_box_union(stale, tp_box_union(was, now));
    }
    return tp_box_within(stale, tp_rect_of_size(tp_scene_size(scene)));
}

static int64_t greatest_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : greatest_divisor(b, a % b);
}

int64_t tp_scene_loop(const struct tp_scene *scene)
{
    int64_t loop = 0;
    for (size_t i = 0; i < scene->art.sprites.count; i++) {
        const struct tp_entry *animation = scene->art.sprites.items[i]->animation;
        const int64_t own = animation ? tp_animation_length(animation) : 0;
        if (own > 0 && loop == 0)
            loop = own;
        else if (own > 0 && __builtin_mul_overflow(own / greatest_divisor(loop, own), loop, &loop))
            return INT64_MAX;
    }
    return loop;
}

int64_t tp_scene_next_change(const struct tp_scene *scene, int64_t milliseconds)
{
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < scene->art.sprites.count; i++) {
        const struct tp_entry *animation = scene->art.sprites.items[i]->animation;
        const int64_t end = animation ? tp_animation_at(animation, milliseconds).end : INT64_MAX;
        next = TP_MIN(next, end);
    }
    return next;
}
