/* Lists a sheet's colours, and swaps them. */
#include <strings.h>

#include "base/nearest.h"
#include "base/path.h"
#include "cli/job.h"
#include "cli/report.h"
#include "image/swatches.h"
#include "verbs/record.h"
#include "verbs/tiles_output.h"
#include "verbs/tiles_project.h"

enum { AS_ANSWER = -1 }; /* in place of a format */

static int format_of_file(const char *path)
{
    const char *extension = tp_path_extension(tp_or_empty(path));
    for (int i = 0; *extension && tp_swatch_format_names[i]; i++)
        if (strcasecmp(extension + 1, tp_swatch_format_names[i]) == 0)
            return i;
    return AS_ANSWER;
}

/* The colours of the tileset in hand: as they lie on its sheet, or else tile by tile. */
static bool count_colors(struct tiles_document *document, struct tp_swatches *colors,
                         struct tp_error *err)
{
    const struct tp_image_ref *image = &document->link->tileset->image;
    if (document->is_picture || tp_image_is_given(image))
        return tiles_load_sheet(document, err) &&
               tp_swatches_count(colors, &document->sheet, image->transparent, err);
    struct tp_gallery gallery = { 0 };
    bool sound = tiles_gather(document, &gallery, err);
    for (size_t i = 0; sound && i < gallery.exhibits.count; i++)
        sound = tp_swatches_count(colors, &gallery.exhibits.items[i].picture,
                                  (struct tp_color){ 0 }, err);
    tp_gallery_release(&gallery);
    return sound;
}

/* From a palette's file, or from anything that has tiles. `name` chooses among tilesets. */
static bool read_colors(const struct cli_command *command, const char *path, const char *name,
                        struct tp_swatches *colors, struct tp_error *err)
{
    struct tiles_document document = { .path = path };
    struct cli_input input = { .bytes = tp_input_from(-1) };
    const bool is_builtin = tiles_names_builtin(path);
    /* A palette is in no map's format, or passes for a column of numbers, so it is asked first. */
    const bool is_map = !is_builtin && cli_input_open(&input, command, path, err);
    bool sound;
    if (input.bytes.next &&
        (tp_looks_like_swatches(input.bytes.next) || format_of_file(path) != AS_ANSWER))
        sound = tp_swatches_read(colors, &input.bytes, err);
    else
        sound = (is_builtin ? tiles_open(&document, command, path, err)
                            : is_map && tiles_read(&document, command, &input, err)) &&
                tiles_choose(&document, name, err) && count_colors(&document, colors, err);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    cli_input_close(&input);
    tiles_release(&document);
    return sound;
}

static void put_answer(const struct tp_swatches *colors, const struct cli_reply *reply)
{
    struct record record = record_begin(reply);
    for (size_t i = 0; i < colors->list.count; i++) {
        const struct tp_swatch *swatch = &colors->list.items[i];
        char spelling[TP_COLOR_SIZE];
        tp_format_color(spelling,
                        (struct tp_color){ tp_rgba_of_argb(0xff000000 | swatch->rgb), true });
        record_text(&record, "color", spelling);
        record_int(&record, "pixels", (int64_t)swatch->pixels);
        record_text(&record, "name", swatch->name);
        record_end_row(&record);
    }
    record_end(&record);
}

static bool list(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    const struct cli_shared *shared = &command->shared;
    const char *path = tiles_file(command, 0);
    int format = format_of_file(shared->output);
    if (args->sheet || strcasecmp(tp_path_extension(tp_or_empty(shared->output)), ".png") == 0)
        return tp_fail(err, "there is no new sheet to write") ||
               tp_hint(err, "add --swap PALETTE or --replace OLD=NEW");
    if (shared->to && !tp_parse_word(shared->to, tp_swatch_format_names, &format, err))
        return tp_while(err, "--to");
    struct tp_swatches colors = { 0 };
    char *title = NULL;
    const bool sound = tiles_check_usage(command, format == AS_ANSWER ? TILES_JSON : 0, err) &&
                       (format == AS_ANSWER ? cli_check_answering(command, err)
                                            : tiles_check_unread(command, shared->output, err)) &&
                       read_colors(command, path, args->tileset, &colors, err) &&
                       (title = tiles_stem(shared->output ? shared->output : path, err));
    if (sound && format == AS_ANSWER)
        put_answer(&colors, reply);
    else if (sound)
        tp_swatches_write(&colors, (enum tp_swatch_format)format, title, reply->out);
    free(title);
    tp_swatches_release(&colors);
    return sound && tp_output_flush(reply->out, err) && cli_send(reply->out, shared->output, err);
}

static bool pair_up(const struct tiles_args *args, const struct tp_swatches *from,
                    const struct tp_swatches *to, struct tp_table *swaps, struct tp_error *err)
{
    const size_t count = from->list.count;
    if (count != to->list.count)
        return tp_fail(err, "%s has %zu colour%s, but %s has %zu", args->swap, to->list.count,
                       tp_plural(to->list.count), args->from ? args->from : "the sheet", count) ||
               tp_hint(err, "colours are swapped place for place; \"maptiles palette -o DAY.gpl\" "
                            "writes a list to start from");
    for (size_t i = 0; i < count; i++) {
        const uint32_t old = from->list.items[i].rgb, wanted = to->list.items[i].rgb;
        const uint32_t earlier = tp_table_get(swaps, old);
        if (earlier != TP_ABSENT && earlier != wanted)
            return tp_fail(err, "%s has #%06x twice, so it would become both #%06x and #%06x",
                           args->from, old, earlier, wanted) ||
                   tp_hint(err, "remove colour %zu from both palettes", i + 1);
        if (!tp_table_put(swaps, old, wanted, err))
            return false;
    }
    return true;
}

static bool add_palettes(const struct tiles_project *project, struct tp_table *swaps,
                         struct tp_error *err)
{
    const struct tiles_args *args = project->command->parsed;
    /* These two are only read, and the options about the input are not about them. */
    const struct cli_command plain = { .verb = project->command->verb,
                                       .parsed = project->command->parsed };
    struct tp_swatches from = { 0 }, to = { 0 };
    const bool sound = read_colors(&plain, args->swap, NULL, &to, err) &&
                       (args->from ? read_colors(&plain, args->from, NULL, &from, err)
                                   : count_colors(project->lead, &from, err)) &&
                       pair_up(args, &from, &to, swaps, err);
    tp_swatches_release(&from);
    tp_swatches_release(&to);
    return sound;
}

static bool parse_rgb(const char *text, uint32_t *rgb)
{
    struct tp_color color;
    if (!text || !tp_parse_color(text, &color) || color.rgba.alpha != UINT8_MAX)
        return false;
    *rgb = tp_rgb_of(color.rgba);
    return true;
}

static bool add_replacement(const char *pair, struct tp_table *swaps, struct tp_error *err)
{
    char *text = tp_copy_text(pair, strlen(pair), err), *rest = text;
    uint32_t old, wanted;
    const bool sound =
        text &&
        (parse_rgb(strsep(&rest, "="), &old) && parse_rgb(rest, &wanted)
             ? tp_table_put(swaps, old, wanted, err)
             : tp_fail(err, "--replace: found \"%s\", expected two colours, as in 74b450=e8f0f8",
                       pair));
    free(text);
    return sound;
}

static bool recolor(struct tiles_project *project, struct tp_table *swaps, struct tp_error *err)
{
    const struct cli_command *command = project->command;
    const struct tiles_args *args = command->parsed;
    struct tiles_document *lead = project->lead;
    bool sound = tiles_load_sheet(lead, err) && (!args->swap || add_palettes(project, swaps, err));
    for (size_t i = 0; sound && i < args->replace.count; i++)
        sound = add_replacement(args->replace.items[i], swaps, err);
    if (!sound)
        return false;
    if (tp_image_recolor(&lead->sheet, swaps, lead->link->tileset->image.transparent) == 0)
        cli_report_note(command->tool->name, "the sheet has none of the colours to swap");
    if (!lead->is_picture || !args->sheet)
        return tiles_project_save(project, &lead->sheet, err);
    return (!command->shared.output ||
            tp_fail(err, "a picture has no map to go with it, so give either --sheet or -o")) &&
           tiles_send_picture(command, args->sheet, &lead->sheet, err);
}

bool tiles_palette(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct tiles_args *args = command->parsed;
    if (args->from && !args->swap)
        return tp_fail(err, "--from needs --swap, for the colours that those become");
    if (!args->swap && args->replace.count == 0)
        return list(command, reply, err);
    struct tiles_project project = { .command = command };
    struct tp_table swaps = { 0 };
    const bool sound = tiles_check_usage(command, TILES_IN_PLACE, err) &&
                       tiles_project_open(&project, err) && recolor(&project, &swaps, err);
    tp_table_release(&swaps);
    tiles_project_release(&project);
    return sound;
}
