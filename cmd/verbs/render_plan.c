/* From maprender's options to those of a shot. */
#include <strings.h>

#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "cli/report.h"
#include "verbs/render.h"

enum overlay_style { AS_MARKED, AS_HEAT, AS_PATH, AS_SIGHT };

const char *const render_overlay_styles[] = { "marked", "heat", "path", "sight", NULL };

struct rule { /* options that must not be given together, or of which the first needs the second */
    bool is_broken;
    const char *complaint;
};

static bool check_together(const struct render_args *args, size_t map_count, struct tp_error *err)
{
    const bool moves = args->animates || args->streams, inside = args->first_person != NULL,
               has_view = args->camera || args->view.width > 0;
    const int outputs =
        moves + args->as_text + !!args->pyramid + !!args->per_layer + (args->split > 0);
    const struct rule rules[] = {
        { args->layer && args->showing.shown.count > 0, "give either --layer or --show-layer" },
        { !!args->region + (args->bounds != TP_BOUNDS_MAP) + has_view > 1,
          "give only one of --region, --bounds and --camera or --view" },
        { outputs > 1, "give only one of --animate, --text, --per-layer, --split and --pyramid" },
        { !moves && (args->pan || args->speed > 0 || args->duration > 0 || args->rate > 0),
          "--pan, --speed, --duration and --fps need --animate or --frames" },
        { !inside && (args->wire || args->flat || args->minimap),
          "--wire, --flat and --minimap need --first-person" },
        { args->wire && args->flat, "give either --wire or --flat" },
        { inside && (args->camera || args->region || args->pan || args->notes.count > 0 ||
                     args->as_text || args->pyramid || args->per_layer),
          "--first-person cannot go with --camera, --region, --pan, --show, --text, --pyramid or "
          "--per-layer" },
        { args->as_text && (has_view || args->notes.count > 0 || args->path),
          "--text cannot go with --camera, --view, --show or --path" },
        { args->pan && !args->camera, "--pan needs a --camera to start from" },
        { args->overlay_style != AS_MARKED && !args->overlay, "--overlay-as needs --overlay" },
        { args->fade_to && args->fade == 0, "--fade-to needs --fade" },
        { map_count > 1 && (args->region || has_view || args->overlay || args->path ||
                            args->actors.count > 0 || inside || args->as_text || args->per_layer),
          "this needs the cells of one map, so choose a level with --level NAME" },
    };
    for (size_t i = 0; i < TP_COUNT(rules); i++)
        if (rules[i].is_broken)
            return tp_fail(err, "%s", rules[i].complaint);
    return true;
}

static bool plan_showing(struct render_plan *plan, const struct render_args *args, bool is_lenient,
                         struct tp_error *err)
{
    struct tp_showing *showing = &plan->options.scene.showing;
    *showing = args->showing;
    if (args->layer)
        showing->shown = (struct tp_strings){ &args->layer, 1 };
    if (!tp_check_layer_names(plan->maps, showing->hidden, err) ||
        !tp_check_object_names(plan->maps, showing->hidden_objects, err)) {
        if (!is_lenient)
            return false;
        cli_report_note("maprender", "%s; %s", err->message,
                        *err->hint ? err->hint : "there are none");
    }
    return tp_check_layer_names(plan->maps, showing->shown, err) &&
           tp_check_object_names(plan->maps, showing->shown_objects, err);
}

static bool parse_color(const char *option, const char *text, struct tp_color *color,
                        struct tp_error *err)
{
    static const char *const names[][2] = {
        { "black", "#000" },   { "white", "#fff" },   { "gray", "#808080" },
        { "grey", "#808080" }, { "red", "#f00" },     { "green", "#008000" },
        { "blue", "#00f" },    { "magenta", "#f0f" }, { "night", "#7484cc" },
        { "dusk", "#f0a888" }, { "none", "" },        { "transparent", "" },
    };
    const char *spelled = tp_or_empty(text);
    for (size_t i = 0; i < TP_COUNT(names); i++)
        spelled = strcasecmp(spelled, names[i][0]) == 0 ? names[i][1] : spelled;
    return tp_parse_color(spelled, color) || tp_fail(err,
                                                     "--%s: found \"%s\", expected a colour as "
                                                     "#rrggbb or #aarrggbb, or one such as black",
                                                     option, text);
}

static bool plan_colors(struct tp_shot_options *options, const struct render_args *args,
                        struct tp_error *err)
{
    struct tp_color end = { 0 };
    options->scene.has_map_background = tp_same_text(args->background, "map");
    const bool sound =
        (options->scene.has_map_background ||
         parse_color("background", args->background, &options->scene.background, err)) &&
        parse_color("tint", args->tint, &options->effects.tint, err) &&
        parse_color("fade-to", args->fade_to, &end, err);
    options->effects.fade = args->fade;
    options->effects.fade_color = end.rgba;
    return sound;
}

/* A position that may have fractions. */
static bool parse_place(struct tp_map *map, const char *text, struct tp_vector *place,
                        struct tp_error *err)
{
    const char *end = tp_scan_real(text, &place->x);
    if (end && *end == ',' && tp_parse_real(end + 1, &place->y) &&
        fmax(fabs(place->x), fabs(place->y)) < TP_MAX_COORDINATE)
        return true;
    struct tp_point cell = { 0 };
    const bool sound = tp_map_parse_position(map, text, &cell, err);
    *place = (struct tp_vector){ cell.x, cell.y };
    return sound;
}

static bool parse_seen(struct tp_map *map, const char *text, struct tp_vector *place,
                       struct tp_error *err)
{
    if (!parse_place(map, text, place, err))
        return false;
    *place = tp_seen_center(map, *place);
    return true;
}

static bool parse_eye(struct tp_map *map, const char *text, struct tp_eye *eye,
                      struct tp_error *err)
{
    const char *comma = strrchr(text, ',');
    const int way = comma ? tp_word_index(tp_direction_names, comma + 1) : -1;
    eye->heading = 45 * way;
    if (!comma || tp_parse_ints(text, ',', (int32_t[2]){ 0 }, 2) ||
        ((way < 0 || way >= TP_DIRECTIONS) && !tp_parse_real(comma + 1, &eye->heading)))
        return tp_fail(err,
                       "found \"%s\", expected a position and an angle, such as 3,4,90 or start,ne",
                       text);
    char *position = tp_copy_text(text, (size_t)(comma - text), err);
    const bool sound = position && parse_place(map, position, &eye->place, err);
    eye->place = (struct tp_vector){ eye->place.x + 0.5, eye->place.y + 0.5 };
    free(position);
    return sound;
}

/* One that has a path to walk needs no position. */
static bool add_actor(struct render_plan *plan, const char *text, struct tp_error *err)
{
    struct tp_map *map = plan->maps.items[0].map;
    const char *at = *text ? strrchr(text + 1, '@') : NULL;
    char *tile = tp_copy_text(text, at ? (size_t)(at - text) : strlen(text), err);
    struct tp_actor *actor = tile ? tp_list_add(&plan->actors, err) : NULL;
    bool sound = actor && tp_map_parse_tile(map, tile, &actor->tile, err);
    if (sound && at)
        sound = parse_seen(map, at + 1, &actor->place, err);
    else if (sound && (sound = plan->path.count > 0 ||
                               tp_fail(err, "found \"%s\", expected TILE@X,Y", text)))
        actor->place =
            tp_seen_center(map, (struct tp_vector){ plan->path.items[0].x, plan->path.items[0].y });
    free(tile);
    return sound;
}

static bool add_notes(struct tp_shot_options *options, const char *list, struct tp_error *err)
{
    static const char *const names[] = { "grid",  "coords", "objects", "events",
                                         "solid", "cost",   NULL };
    bool *const flags[] = { &options->noting.grid,       &options->noting.coords,
                            &options->noting.objects,    &options->noting.events,
                            &options->scene.shows_solid, &options->scene.shows_cost };
    char *words = tp_copy_text(list, strlen(list), err);
    bool sound = words != NULL;
    int index;
    for (char *rest = words;
         rest && (sound = tp_parse_word(strsep(&rest, ","), names, &index, err));)
        *flags[index] = true;
    free(words);
    return sound;
}

static bool plan_overlay(struct render_plan *plan, const struct render_args *args,
                         struct tp_error *err)
{
    const struct tp_map *map = plan->maps.items[0].map;
    const struct tp_layer *layer =
        args->path ? tp_map_layer_named(map, TP_LAYER_DATA, args->path) : NULL;
    if (args->path && !(layer ? render_path_of_layer(map, layer, &plan->path, err)
                              : render_path_of_file(args->path, &plan->path, err)))
        return false;
    if (!args->overlay)
        return true;
    if (!(layer = tp_map_layer_named(map, TP_LAYER_DATA, args->overlay)) &&
        !(layer = tp_map_find_layer(map, args->overlay, err)))
        return false;
    if (!tp_layer_expect(layer, TP_LAYER_DATA, err))
        return tp_hint(err, "a query makes one, as in \"mapcost range 0,0 8 --mark NAME\"");
    const int style = args->overlay_style != AS_MARKED
                          ? args->overlay_style
                          : tp_word_index(render_overlay_styles, tp_or_empty(layer->class_name));
    if (style == AS_PATH && !args->as_text) {
        plan->options.noting.path = &plan->path;
        return args->path || render_path_of_layer(map, layer, &plan->path, err);
    }
    *(style == AS_SIGHT ? &plan->options.scene.sight : &plan->options.scene.overlay) = layer;
    return !args->first_person || tp_fail(err, "only a path can be laid over a first-person view");
}

static bool plan_squares(struct tp_world_view *view, const struct render_args *args,
                         struct tp_error *err)
{
    int64_t scale = 0;
    if (args->pixel_scale &&
        !tp_parse_int(args->pixel_scale, TP_MIN_PIXEL_SCALE, TP_MAX_PIXEL_SCALE, &scale))
        return tp_fail(err, "--pixel-scale: found \"%s\", expected a whole number from %d to %d",
                       args->pixel_scale, TP_MIN_PIXEL_SCALE, TP_MAX_PIXEL_SCALE);
    view->has_pixel_scale = args->pixel_scale != NULL;
    view->pixel_scale = (int)scale;
    if (args->camera || args->view.width > 0 || args->actors.count > 0 || args->notes.count > 0 ||
        args->path || args->as_text)
        return tp_fail(err, "a world of squares has no cells, so --camera, --view, --actor, "
                            "--show, --path and --text do not apply") ||
               tp_hint(err, "\"mapworld raster\" makes a map of cells from it");
    return !args->region || tp_parse_tract(args->region, &view->tract, err) ||
           tp_while(err, "--region");
}

/* With no camera given, a view is of the first actor, or else of the map's middle. */
static bool plan_framing(struct render_plan *plan, const struct render_args *args,
                         struct tp_error *err)
{
    struct tp_map *map = plan->maps.items[0].map;
    struct tp_framing *framing = &plan->options.scene.framing;
    struct tp_rect cells;
    framing->view = plan->options.maze.view =
        args->view.width > 0 ? args->view : (struct tp_size){ 640, 480 };
    if (args->pixel_scale ||
        (!args->overlay && tp_world_to_draw(map, &plan->options.scene.showing, false)))
        return plan_squares(&framing->world, args, err);
    framing->bounds = args->region                           ? TP_BOUNDS_REGION
                      : args->camera || args->view.width > 0 ? TP_BOUNDS_CAMERA
                                                             : (enum tp_bounds)args->bounds;
    if (args->region)
        return tp_parse_cells(args->region, &framing->region, err) || tp_while(err, "--region");
    if (args->camera)
        return parse_seen(map, args->camera, &framing->low, err) || tp_while(err, "--camera");
    if (framing->bounds != TP_BOUNDS_CAMERA)
        return true;
    if (!tp_map_content(map, &cells, err))
        return false;
    plan->options.tour.follows = plan->actors.count > 0;
    framing->low =
        plan->actors.count > 0
            ? plan->actors.items[0].place
            : tp_seen_center(map, (struct tp_vector){ cells.x + (cells.width - 1) / 2.0,
                                                      cells.y + (cells.height - 1) / 2.0 });
    return true;
}

/* A path that nobody walks is drawn. */
static bool plan_motion(struct render_plan *plan, const struct render_args *args,
                        struct tp_error *err)
{
    struct tp_shot_options *options = &plan->options;
    const bool is_walked =
        options->scene.is_animated && (plan->actors.count > 0 || args->first_person);
    if (plan->path.count > 0)
        *(is_walked ? &options->tour.walk : &options->noting.path) = &plan->path;
    if (options->scene.is_animated && args->path && !is_walked)
        return tp_fail(err, "there is nobody to walk the path") ||
               tp_hint(err, "add --actor TILE, or --first-person");
    return !args->pan || parse_seen(plan->maps.items[0].map, args->pan, &options->tour.goal, err) ||
           tp_while(err, "--pan");
}

bool render_plan_make(struct render_plan *plan, const struct render_args *args, bool is_lenient,
                      struct tp_error *err)
{
    struct tp_shot_options *options = &plan->options;
    *options = (struct tp_shot_options){
        /* For Tiled, a frame is over only once its time has been exceeded. */
        .scene = { .milliseconds = TP_MAX(args->advance - 1, 0),
                   .is_animated = args->animates || args->streams },
        .eye = args->first_person ? &plan->eye : NULL,
        .maze = { .style = args->wire   ? TP_WALLS_WIRE
                           : args->flat ? TP_WALLS_FLAT
                                        : TP_WALLS_TEXTURED,
                  .has_minimap = args->minimap },
        .sizing = { .longest_side = (int32_t)args->longest_side,
                    .tile_side = (int32_t)args->tile_side,
                    .scale = args->scale,
                    .is_rough = args->is_rough },
        .noting = { .no_legend = args->no_legend },
        .tour = { .pans = args->pan != NULL,
                  .speed = args->speed,
                  .rate = args->rate,
                  .milliseconds = args->duration,
                  .is_steady = args->streams },
    };
    bool sound = check_together(args, plan->maps.count, err) &&
                 plan_showing(plan, args, is_lenient, err) && plan_colors(options, args, err) &&
                 plan_overlay(plan, args, err);
    for (size_t i = 0; sound && i < args->notes.count; i++)
        sound = add_notes(options, args->notes.items[i], err) || tp_while(err, "--show");
    for (size_t i = 0; sound && i < args->actors.count; i++)
        sound = add_actor(plan, args->actors.items[i], err) || tp_while(err, "--actor");
    options->scene.actors = plan->actors.items;
    options->scene.actor_count = plan->actors.count;
    return sound &&
           (!options->scene.shows_cost || (plan->maps.count == 1 && !options->scene.overlay) ||
            tp_fail(err, "--show cost is a heat map, of one level and with no other")) &&
           (!args->first_person ||
            parse_eye(plan->maps.items[0].map, args->first_person, &plan->eye, err) ||
            tp_while(err, "--first-person")) &&
           plan_framing(plan, args, err) && plan_motion(plan, args, err);
}

void render_plan_release(struct render_plan *plan)
{
    tp_free_all(plan->actors.items, plan->path.items);
}
