/* What the files of maprender share. */
#ifndef VERBS_RENDER_H
#define VERBS_RENDER_H

#include "cli/cli.h"
#include "render/shot.h"

struct render_args {
    struct tp_showing showing;
    const char *layer, *background, *region, *pixel_scale, *camera, *overlay, *tint, *fade_to;
    struct tp_strings actors, notes;
    int bounds, overlay_style, effort;
    struct tp_size view;
    double scale, fade;
    int64_t tile_side, longest_side, advance;
    bool is_rough, no_legend;

    bool animates, streams;
    const char *pan, *path;
    double speed, rate;
    int64_t duration;

    const char *first_person;
    bool wire, flat, minimap;

    bool as_text;
    const char *pyramid, *per_layer;
    int64_t split;
};

extern const char *const render_overlay_styles[];

/* The options of a shot, with what they borrow. */
struct render_plan {
    struct tp_maps maps;
    struct tp_shot_options options;
    TP_LIST(struct tp_actor) actors;
    tp_point_list path;
    struct tp_eye eye;
};

/* Set `maps` first, and release it even after a failure. If it `is_lenient`, as tmxrasterizer is, a
 * name to hide that nothing has is only a warning. */
TP_MUST_CHECK bool render_plan_make(struct render_plan *plan, const struct render_args *args,
                                    bool is_lenient, struct tp_error *err);
void render_plan_release(struct render_plan *plan);

/* From a data layer that "mapcost path" marked, or from a file of what it printed. */
TP_MUST_CHECK bool render_path_of_layer(const struct tp_map *map, const struct tp_layer *layer,
                                        tp_point_list *path, struct tp_error *err);
TP_MUST_CHECK bool render_path_of_file(const char *file, tp_point_list *path, struct tp_error *err);

extern const char *const render_media[]; /* what -t may name */

TP_MUST_CHECK bool render_output(struct render_plan *plan, const struct render_args *args,
                                 struct cli_reply *reply, struct tp_error *err);

#endif
