/* Draws a map. */
#include <strings.h>

#include "base/number.h"
#include "render/render.h"
#include "verbs/tools.h"

struct render_args {
    struct tp_render_options options;
    const char *overlay, *layer, *view, *pixel_scale;
};

static bool parse_view(const struct render_args *args, struct tp_world_view *view,
                       struct tp_error *err)
{
    int64_t scale = 0;
    if (args->pixel_scale &&
        !tp_parse_int(args->pixel_scale, TP_MIN_PIXEL_SCALE, TP_MAX_PIXEL_SCALE, &scale))
        return tp_fail(err, "--pixel-scale: found \"%s\", expected a whole number from %d to %d",
                       args->pixel_scale, TP_MIN_PIXEL_SCALE, TP_MAX_PIXEL_SCALE);
    view->has_pixel_scale = args->pixel_scale != NULL;
    view->pixel_scale = (int)scale;
    return !args->view || tp_parse_tract(args->view, &view->tract, err) || tp_while(err, "--view");
}

static bool render(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                   struct tp_error *err)
{
    const struct render_args *args = parsed;
    if (reply->format && strcasecmp(reply->format, "png") != 0)
        return tp_fail(err, "pictures are written as PNG, not as \"%s\"", reply->format);
    if (reply->to_terminal)
        return tp_fail(err, "a PNG picture is not for a terminal") ||
               tp_hint(err, "add -o picture.png, or send it down a pipe");

    struct tp_render_options options = args->options;
    if (!parse_view(args, &options.view, err))
        return false;
    if (args->layer && options.shown.count > 0)
        return tp_fail(err, "give either --layer or --show-layer");
    if (args->layer)
        options.shown = (struct tp_strings){ &args->layer, 1 };
    if (args->overlay &&
        !(options.overlay = tp_map_layer_named(map, TP_LAYER_DATA, args->overlay)) &&
        !(options.overlay = tp_map_find_layer(map, args->overlay, err)))
        return false;
    struct tp_scene *scene = tp_scene_new(map, &options, err);
    if (!scene)
        return false;
    const struct tp_picture picture = tp_scene_picture(scene);
    const bool sound = tp_picture_write_png(&picture, reply->progress, reply->out, err);
    tp_scene_free(scene);
    return sound;
}

/* clang-format off */
static const struct cli_verb verbs[] = { { .ask = render, .draws = true }, { 0 } };

static const struct cli_option options[] = {
    { .name = "overlay", .help = "lay this data layer over the map as a heat map",
      .value = CLI_TEXT(struct render_args, overlay, "LAYER") },
    { .name = "layer", .letter = 'l', .help = "draw only this layer or group",
      .value = CLI_TEXT(struct render_args, layer, "NAME") },
    { .name = "show-layer", .help = "draw only the layers and groups so named; may be repeated",
      .value = CLI_TEXTS(struct render_args, options.shown, "NAME") },
    { .name = "hide-layer", .help = "leave out this layer or group; may be repeated",
      .value = CLI_TEXTS(struct render_args, options.hidden, "NAME") },
    { .name = "hide-object-layers", .help = "leave out objects",
      .value = CLI_FLAG(struct render_args, options.hide_objects) },
    { .name = "hide-image-layers", .help = "leave out image layers",
      .value = CLI_FLAG(struct render_args, options.hide_images) },
    { .name = "view", .help = "draw this part of a world",
      .value = CLI_TEXT(struct render_args, view, "X,Y,W,H") },
    { .name = "pixel-scale", .help = "a pixel's side is 2^S of a world's units",
      .value = CLI_TEXT(struct render_args, pixel_scale, "S") },
    { 0 }
};

const struct cli_tool render_tool = {
    .name = "maprender", .summary = "draw a map as a PNG picture",
    .example = "mapnew 20x10 --fill grass | maprender > field.png\n"
               "mapnew 9x9 --fill grass | mapcost range 4,4 8 --mark reach |\n"
               "  maprender --overlay reach -o reach.png",
    .options = options, .verbs = verbs, .args_size = sizeof(struct render_args),
};
/* clang-format on */
