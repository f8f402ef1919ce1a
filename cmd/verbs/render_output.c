/* Where maprender's pictures go: a file, many files, or the terminal. */
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "base/nearest.h"
#include "base/path.h"
#include "cli/level_files.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/terminal.h"
#include "image/terminal.h"
#include "model/usage.h"
#include "render/glimpse.h"
#include "render/pyramid.h"
#include "verbs/render.h"

enum medium { PNG, APNG, GIF, BLOCKS, KITTY, SIXEL, ANSI, TEXT, RAW };

const char *const render_media[] = { "png",   "apng", "gif",  "blocks", "kitty",
                                     "sixel", "ansi", "text", NULL };

static bool choose_medium(const struct render_args *args, const struct cli_reply *reply,
                          enum medium *medium, struct tp_error *err)
{
    const bool in_many = args->per_layer || args->pyramid || args->split > 0;
    for (*medium = PNG; render_media[*medium] &&
                        strcasecmp(render_media[*medium], tp_or_empty(reply->format)) != 0;)
        ++*medium;
    const bool is_named = *medium != RAW;
    if (args->as_text) {
        *medium =
            *medium == ANSI || (!is_named && reply->to_terminal && cli_wants_color()) ? ANSI : TEXT;
    } else if (!reply->format && !args->streams) {
        *medium = PNG;
        if (reply->to_terminal && !in_many && !args->animates) {
            const enum cli_graphics graphics =
                cli_wants_color() ? cli_ask_for_graphics() : CLI_NO_GRAPHICS;
            const bool has_glyphs =
                !cli_wants_color() && !args->first_person && reply->world.count == 0;
            *medium = graphics == CLI_KITTY   ? KITTY
                      : graphics == CLI_SIXEL ? SIXEL
                      : has_glyphs            ? TEXT
                                              : BLOCKS;
        }
    } else if (is_named == args->streams) {
        return args->streams ? tp_fail(err, "--frames writes raw pixels, not %s", reply->format)
                             : tp_fail(err, "pictures are written as PNG or GIF, not as \"%s\"",
                                       reply->format);
    }
    if (in_many && *medium != PNG)
        return tp_fail(err, "pieces, layers and pyramids are written as PNG");
    if (args->animates && *medium > GIF && *medium != RAW)
        return tp_fail(err, "an animation is written as PNG or GIF");
    return in_many || !reply->to_terminal || (*medium > GIF && *medium != RAW) ||
           tp_fail(err, "%s not for a terminal",
                   args->streams ? "raw frames are" : "a picture's file is") ||
           tp_hint(err, "add -o FILE, or send it down a pipe");
}

/* A line is left for the prompt. */
static void fit_window(struct tp_sizing *sizing, enum medium medium)
{
    const struct cli_window window = cli_measure_window();
    const int32_t rows = TP_MAX(window.characters.height - 1, 1);
    sizing->window =
        medium == BLOCKS
            ? (struct tp_size){ window.characters.width, 2 * rows }
            : (struct tp_size){ window.pixels.width,
                                TP_MAX(window.pixels.height / window.characters.height * (rows - 1),
                                       1) };
    sizing->most_enlarged = 3;
}

static bool put_film(const struct tp_film *film, enum medium medium, const struct render_args *args,
                     const struct cli_reply *reply, struct tp_error *err)
{
    const struct tp_png_manner manner = { (enum tp_png_effort)args->effort, reply->progress };
    const struct tp_size size = film->picture.size;
    switch (medium) {
    case RAW:
        cli_report_note(
            "maprender", "%zu frames, for ffmpeg -f rawvideo -pix_fmt rgba -s %dx%d -r %g -i -",
            film->count, size.width, size.height, args->rate > 0 ? args->rate : TP_USUAL_RATE);
        return tp_film_write_raw(film, reply->progress, reply->out, err);
    case GIF:
        return tp_film_write_gif(film, reply->progress, reply->out, err);
    case BLOCKS:
        return tp_picture_write_blocks(&film->picture, reply->out, err);
    case KITTY:
        return tp_picture_write_kitty(&film->picture, reply->out, err);
    case SIXEL:
        return tp_picture_write_sixel(&film->picture, reply->out, err);
    default:
        return args->animates ? tp_film_write_png(film, manner, reply->out, err)
                              : tp_picture_write_png(&film->picture, manner, reply->out, err);
    }
}

static bool save_picture(const struct tp_picture *picture, const struct render_args *args,
                         const char *path, struct tp_error *err)
{
    struct cli_sink sink;
    const bool sound =
        cli_sink_open(&sink, path, err) &&
        tp_picture_write_png(picture,
                             (struct tp_png_manner){ .effort = (enum tp_png_effort)args->effort },
                             &sink.out, err) &&
        cli_sink_commit(&sink, false, err);
    cli_sink_close(&sink);
    return sound;
}

/* They are named by column and row, after a picture's name or within a folder. */
static bool save_pieces(const struct tp_picture *whole, const struct render_args *args,
                        const struct cli_reply *reply, struct tp_error *err)
{
    const char *name = reply->output;
    if (!name)
        return tp_fail(err, "--split writes many files, so it needs -o NAME.png or -o DIR");
    const char *extension = tp_path_extension(name);
    const int32_t side =
        (int32_t)TP_MIN(args->split, TP_MAX(whole->size.width, whole->size.height));
    const struct tp_rect pieces = { 0, 0, (whole->size.width - 1) / side + 1,
                                    (whole->size.height - 1) / side + 1 };
    struct tp_output path = { 0 };
    bool sound = *extension || tp_make_folder(name, err);
    for (size_t i = 0; sound && i < tp_rect_count(pieces); i++) {
        const struct tp_point piece = tp_rect_point(pieces, i);
        const struct tp_clipping clipping = {
            whole, tp_rect_overlap((struct tp_rect){ piece.x * side, piece.y * side, side, side },
                                   tp_rect_of_size(whole->size))
        };
        const struct tp_picture picture = tp_picture_of_part(&clipping);
        path.size = 0;
        tp_put_format(&path, "%.*s%c%d-%d.png", (int)(extension - name), name,
                      *extension ? '-' : '/', piece.x, piece.y);
        sound = tp_output_text(&path, err) && save_picture(&picture, args, path.bytes, err);
        tp_progress_report(reply->progress, i + 1, tp_rect_count(pieces));
    }
    tp_output_release(&path);
    return sound;
}

static bool draws_something(const struct tp_layer *layer)
{
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].tile != TP_EMPTY || layer->objects.items[i].template_path ||
            layer->objects.items[i].shape == TP_SHAPE_TEXT)
            return true;
    return layer->kind == TP_LAYER_TILES || layer->kind == TP_LAYER_IMAGE;
}

/* They are numbered from the lowest. */
static bool save_layers(const struct render_plan *plan, const struct render_args *args,
                        struct tp_error *err)
{
    const struct tp_map *map = plan->maps.items[0].map;
    struct cli_level_files files = { .folder = args->per_layer };
    struct tp_shot_options options = plan->options;
    bool sound = true;
    for (size_t i = 0, count = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = options.scene.showing.only = map->layers.items[i];
        if (!draws_something(layer) || !tp_shows_layer(&options.scene.showing, layer))
            continue;
        char name[256];
        snprintf(name, sizeof name, "%02zu-%.*s", ++count,
                 (int)tp_utf8_prefix(tp_or_empty(layer->name), 200), tp_or_empty(layer->name));
        struct tp_shot *shot = tp_shot_new(plan->maps, &options, err);
        const char *path = shot ? cli_level_file(&files, name, ".png", err) : NULL;
        const struct tp_picture picture =
            path ? tp_shot_film(shot).picture : (struct tp_picture){ 0 };
        sound = path && save_picture(&picture, args, path, err);
        tp_shot_free(shot);
    }
    cli_level_files_release(&files);
    return sound;
}

/* A sink is not for many threads. */
static bool save_bytes(const char *path, const struct tp_output *bytes, struct tp_error *err)
{
    struct tp_replacement file = { .descriptor = -1 };
    bool sound = tp_replacement_begin(&file, path, err);
    struct tp_output out = tp_output_to(file.descriptor);
    if (sound)
        tp_put_bytes(&out, bytes->bytes, bytes->size);
    sound = sound && tp_output_flush(&out, err) && tp_replacement_commit(&file, false, err);
    if (!sound)
        tp_error_in_file(err, path);
    tp_output_release(&out);
    tp_replacement_end(&file);
    return sound;
}

static bool save_tile(void *context, struct tp_pyramid_tile tile, const struct tp_output *png,
                      struct tp_error *err)
{
    struct tp_output path = { 0 };
    tp_put_format(&path, "%s/%d", *(const char **)context, tile.zoom);
    bool sound = tp_output_text(&path, err) && tp_make_folder(path.bytes, err);
    tp_put_format(&path, "/%d", tile.x);
    sound = sound && tp_output_text(&path, err) && tp_make_folder(path.bytes, err);
    tp_put_format(&path, "/%d.png", tile.y);
    sound = sound && tp_output_text(&path, err) && save_bytes(path.bytes, png, err);
    tp_output_release(&path);
    return sound;
}

static bool save_pyramid(struct tp_shot *shot, const struct render_plan *plan,
                         const struct render_args *args, const struct cli_reply *reply,
                         struct tp_error *err)
{
    const struct tp_picture picture = tp_shot_film(shot).picture;
    const char *folder = args->pyramid,
               *title = tp_properties_text(&plan->maps.items[0].map->meta.properties, "title");
    if (!title || plan->maps.count > 1)
        title = strcmp(reply->file, "-") == 0 ? "map" : tp_path_name(reply->file);
    struct tp_output page = { 0 }, path = { 0 };
    tp_put_format(&path, "%s/index.html", folder);
    const bool sound =
        tp_make_folder(folder, err) &&
        tp_write_pyramid(
            &picture, (struct tp_png_manner){ (enum tp_png_effort)args->effort, reply->progress },
            save_tile, &folder, err) &&
        tp_write_pyramid_page(shot, plan->maps, &plan->options.scene.showing, title, &page, err) &&
        tp_output_flush(&page, err) && tp_output_text(&path, err) &&
        cli_send(&page, path.bytes, err);
    tp_output_release(&page);
    tp_output_release(&path);
    return sound;
}

/* A map and its sheet often share a name, and so would its preview. */
static bool spares_art(struct tp_maps maps, const char *output, struct tp_error *err)
{
    if (!output || access(output, F_OK) != 0)
        return true;
    struct tp_file_list files = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < maps.count; i++)
        sound = tp_map_list_files(maps.items[i].map, &files, err);
    char *here = sound ? tp_folder_named(".", err) : NULL;
    sound = here != NULL;
    for (size_t i = 0; sound && i < files.paths.count; i++)
        sound = !tp_same_path(here, output, "/", files.paths.items[i]) ||
                tp_fail(err, "the picture would replace %s, which the map is drawn with", output);
    free(here);
    tp_file_list_release(&files);
    return sound;
}

bool render_output(struct render_plan *plan, const struct render_args *args,
                   struct cli_reply *reply, struct tp_error *err)
{
    enum medium medium;
    if (!choose_medium(args, reply, &medium, err) || !spares_art(plan->maps, reply->output, err))
        return false;
    if (reply->output && (args->pyramid || args->per_layer))
        return tp_fail(err,
                       "--pyramid and --per-layer name their own folders, so -o does not apply");
    reply->went_elsewhere = args->split > 0;
    if (medium == ANSI || medium == TEXT)
        return tp_write_chart(plan->maps.items[0].map, &plan->options.scene, medium == ANSI,
                              reply->out, err);
    if (args->per_layer)
        return save_layers(plan, args, err);
    if (medium >= BLOCKS && medium <= SIXEL)
        fit_window(&plan->options.sizing, medium);
    struct tp_shot *shot = tp_shot_new(plan->maps, &plan->options, err);
    if (!shot)
        return false;
    const struct tp_film film = tp_shot_film(shot);
    const bool sound = args->pyramid     ? save_pyramid(shot, plan, args, reply, err)
                       : args->split > 0 ? save_pieces(&film.picture, args, reply, err)
                                         : put_film(&film, medium, args, reply, err);
    tp_shot_free(shot);
    return sound;
}
