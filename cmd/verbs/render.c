/* maprender's tables. */
#include "verbs/render.h"

#include "base/limits.h"
#include "verbs/tools.h"

static bool render(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                   struct tp_error *err)
{
    const struct tp_placed_map alone = { .map = map };
    struct render_plan plan = { .maps = reply->world.count > 0 ? reply->world
                                                               : (struct tp_maps){ &alone, 1 } };
    const bool sound = render_plan_make(&plan, parsed, reply->is_named_as_file, err) &&
                       render_output(&plan, parsed, reply, err);
    render_plan_release(&plan);
    return sound;
}

static const char *const bounds[] = { "map", "content", NULL }, *const efforts[] = { "fast",
                                                                                     "small",
                                                                                     NULL };

/* clang-format off */
#define TEXT(member, label) CLI_TEXT(struct render_args, member, label)
#define TEXTS(member, label) CLI_TEXTS(struct render_args, member, label)
#define FLAG(member) CLI_FLAG(struct render_args, member)
#define INT(member, label, low, high) CLI_INT(struct render_args, member, label, low, high, NULL)
#define REAL(member, label, low, high) CLI_REAL(struct render_args, member, label, low, high)
#define CHOICE(member, label, words) CLI_CHOICE(struct render_args, member, label, words, NULL)

static const struct cli_verb verbs[] = {
    { .ask = render, .draws = true, .formats = render_media }, { 0 }
};

static const struct cli_option options[] = {
    { .name = "layer", .letter = 'l', .help = "draw only this layer or group", .value = TEXT(layer, "NAME") },
    { .name = "show-layer", .help = "the same; may be repeated", .value = TEXTS(showing.shown, "NAME") },
    { .name = "hide-layer", .help = "leave one out; may be repeated", .value = TEXTS(showing.hidden, "NAME") },
    { .name = "show-object", .help = "draw only the objects so named", .value = TEXTS(showing.shown_objects, "NAME") },
    { .name = "hide-object", .help = "leave those out", .value = TEXTS(showing.hidden_objects, "NAME") },
    { .name = "hide-tile-layers", .help = "leave out tile layers", .value = FLAG(showing.hide_tiles) },
    { .name = "hide-object-layers", .help = "leave out objects", .value = FLAG(showing.hide_objects) },
    { .name = "hide-image-layers", .help = "leave out image layers", .value = FLAG(showing.hide_images) },
    { .name = "ignore-visibility", .help = "draw hidden layers too", .value = FLAG(showing.ignore_visibility) },
    { .name = "background", .help = "fill in behind", .value = TEXT(background, "COLOR|map") },
    { .name = "actor", .help = "put a character among the layers", .value = TEXTS(actors, "TILE@X,Y") },
    { .name = "advance-animations", .help = "as tiles are after so long", .value = INT(advance, "MS", 0, INT32_MAX) },

    { .name = "region", .help = "draw only these cells", .value = TEXT(region, "X,Y,W,H") },
    { .name = "bounds", .help = "fit the picture to the", .value = CHOICE(bounds, "WHAT", bounds) },
    { .name = "camera", .help = "see from here, with parallax", .value = TEXT(camera, "X,Y") },
    { .name = "view", .help = "so many pixels (default 640x480)", .value = CLI_SIZE(struct render_args, view) },
    { .name = "scale", .help = "enlarge or shrink", .value = REAL(scale, "N", 1e-7, 4096) },
    { .name = "tilesize", .help = "to cells of so many pixels", .value = INT(tile_side, "N", 1, TP_MAX_SIDE) },
    { .name = "size", .help = "shrink to at most so many a side", .value = INT(longest_side, "N", 1, INT32_MAX) },
    { .name = "no-smoothing", .help = "shrink without averaging", .value = FLAG(is_rough) },
    { .name = "pixel-scale", .help = "of squares: a pixel's side is 2^S", .value = TEXT(pixel_scale, "S") },

    { .name = "show", .help = "any of grid,coords,objects,events,solid,cost", .value = TEXTS(notes, "WHAT,...") },
    { .name = "overlay", .help = "lay a data layer over the map", .value = TEXT(overlay, "LAYER") },
    { .name = "overlay-as", .help = "as", .value = CHOICE(overlay_style, "STYLE", render_overlay_styles) },
    { .name = "no-legend", .help = "leave out a heat map's legend", .value = FLAG(no_legend) },
    { .name = "tint", .help = "multiply all by a colour", .value = TEXT(tint, "COLOR|night") },
    { .name = "fade", .help = "fade all by a share from 0 to 1", .value = REAL(fade, "SHARE", 0, 1) },
    { .name = "fade-to", .help = "toward this (default black)", .value = TEXT(fade_to, "COLOR") },

    { .name = "animate", .help = "write an animated PNG or GIF", .value = FLAG(animates) },
    { .name = "frames", .help = "or stream raw RGBA frames", .value = FLAG(streams) },
    { .name = "pan", .help = "move the camera to here", .value = TEXT(pan, "X,Y") },
    { .name = "path", .help = "walk or draw what \"mapcost path\" gave", .value = TEXT(path, "FILE|LAYER") },
    { .name = "speed", .help = "cells a second", .value = REAL(speed, "N", 0.001, 1e6) },
    { .name = "duration", .help = "or the whole length", .value = INT(duration, "MS", 1, INT32_MAX) },
    { .name = "fps", .help = "frames a second (default 25)", .value = REAL(rate, "N", 0.01, 1000) },

    { .name = "first-person", .help = "see from inside; 0 is north and 90 east", .value = TEXT(first_person, "X,Y,ANGLE") },
    { .name = "wire", .help = "with walls as outlines", .value = FLAG(wire) },
    { .name = "flat", .help = "or in flat colours", .value = FLAG(flat) },
    { .name = "minimap", .help = "and the plan in a corner", .value = FLAG(minimap) },

    { .name = "text", .help = "write glyphs, with rulers and a legend", .value = FLAG(as_text) },
    { .name = "compress", .help = "make a PNG", .value = CHOICE(effort, "HOW", efforts) },
    { .name = "per-layer", .help = "write a picture for each layer", .value = TEXT(per_layer, "DIR") },
    { .name = "split", .help = "write pieces of at most N pixels a side", .value = INT(split, "N", 16, INT32_MAX) },
    { .name = "pyramid", .help = "write zoomable tiles, and a page for them", .value = TEXT(pyramid, "DIR") },
    { 0 }
};

const struct cli_tool render_tool = {
    .name = "maprender", .summary = "draw a map as a picture or an animation, or on the terminal",
    .example = "mapnew 20x10 --fill grass > field.map\n"
               "maprender field.map field.png --scale 2 --show grid --actor hero@4,4\n"
               "mapcost range 4,4 8 --mark reach field.map | maprender --overlay reach > r.png",
    .options = options, .verbs = verbs, .args_size = sizeof(struct render_args),
};
/* clang-format on */
