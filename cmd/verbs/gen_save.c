/* Makes the maps on all cores, notes in each the command for it alone, and writes them in order. */
#include <inttypes.h>

#include "base/number.h"
#include "base/parallel.h"
#include "cli/job.h"
#include "cli/output.h"
#include "cli/report.h"
#include "model/embed.h"
#include "verbs/gen.h"

const char *gen_given(const struct cli_command *command, const char *name)
{
    for (size_t i = command->options.count; i-- > 0;)
        if (strcmp(command->options.items[i].option->name, name) == 0)
            return command->options.items[i].value;
    return NULL;
}

/* The command */

/* Whatever is not printable UTF-8 needs the quotes that allow escapes. */
static void put_shell_word(struct tp_output *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    bool has_escapes = tp_utf8_fault(word) != NULL;
    for (const char *c = word; *c; c++)
        has_escapes |= (uint8_t)*c < ' ' || *c == '\x7f';
    if (*word && !word[strspn(word, plain)]) {
        tp_put_format(out, " %s", word);
        return;
    }
    tp_put(out, has_escapes ? " $'" : " '");
    for (; *word; word++) {
        if (has_escapes && !strchr(plain, *word))
            tp_put_format(out, "\\%03o", (uint8_t)*word);
        else if (*word == '\'')
            tp_put(out, "'\\''");
        else
            tp_put_char(out, *word);
    }
    tp_put_char(out, '\'');
}

/* Where the map went, and in what format, has no bearing on what it holds. */
static bool shapes_the_map(const char *name)
{
    static const char *const others[] = { "output", "to", "layer", "count", "seed", NULL };
    return tp_word_index(others, name) < 0;
}

static bool record_command(const struct cli_command *command, uint64_t seed, struct tp_map *map,
                           struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct tp_output line = { 0 };
    tp_put_format(&line, "%s %s %dx%d", command->tool->name, command->verb->name, args->size.width,
                  args->size.height);
    for (size_t i = 0; i < command->options.count; i++) {
        const struct cli_given given = command->options.items[i];
        if (shapes_the_map(given.option->name))
            tp_put_format(&line, " --%s", given.option->name);
        if (shapes_the_map(given.option->name) && given.option->value.type != &cli_flag)
            put_shell_word(&line, given.value);
    }
    tp_put_format(&line, " --seed %" PRIu64, seed);
    const char *text = tp_output_text(&line, err);
    const bool sound =
        text && tp_properties_set(&map->meta.properties, "command", TP_TYPE_STRING, text, err);
    tp_output_release(&line);
    return sound;
}

/* The files */

/* Only "%d", "%3d" and "%03d" are understood, so nothing that was typed reaches printf. */
static const char *name_file(const char *pattern, uint64_t seed, struct tp_output *name,
                             struct tp_error *err)
{
    size_t numbers = 0;
    for (const char *c = pattern; *c; c++) {
        const size_t digits = *c == '%' ? strspn(c + 1, "0123456789") : 0;
        if (*c != '%' || c[1] == '%') {
            tp_put_char(name, *c);
            c += *c == '%';
        } else if (digits <= 3 && c[1 + digits] == 'd') {
            const int width = (int)strtol(c + 1, NULL, 10);
            tp_put_format(name, c[1] == '0' ? "%0*" PRIu64 : "%*" PRIu64, width, seed);
            c += 1 + digits;
            numbers++;
        } else {
            numbers = 0;
            break;
        }
    }
    if (numbers > 0)
        return tp_output_text(name, err);
    tp_error_set(err, "--count writes a file for each map, so -o needs a %%d for its seed");
    tp_error_hint(err, "as in -o 'level-%%03d.map'; write %%%% for a %% itself");
    return NULL;
}

struct batch {
    const struct cli_command *command;
    const struct gen_args *args;
    gen_maker *make;
    const struct tp_format *format;
    struct tp_progress progress;
    struct tp_map *maps[TP_MAX_THREADS * TP_SLOTS_PER_THREAD]; /* by slot */
};

static bool make_one(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct batch *batch = context;
    const uint64_t seed = (uint64_t)batch->args->seed + turn.index;
    struct tp_map *map = batch->maps[turn.slot] = batch->make(batch->command, seed, err);
    return (map && record_command(batch->command, seed, map, err) &&
            (!batch->command->shared.embed || tp_map_embed(map, err))) ||
           (turn.index > 0 && tp_while(err, "seed %" PRIu64, seed));
}

static bool write_one(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct batch *batch = context;
    const struct gen_args *args = batch->args;
    const char *path = batch->command->shared.output;
    struct tp_output name = { 0 };
    const bool sound =
        (args->count == 0 ||
         (path = name_file(path, (uint64_t)args->seed + turn.index, &name, err))) &&
        cli_write_map(batch->command, batch->maps[turn.slot], batch->format, path, err);
    tp_output_release(&name);
    tp_map_free(batch->maps[turn.slot]);
    batch->maps[turn.slot] = NULL;
    if (args->count > 1 && batch->progress.report)
        batch->progress.report(batch->progress.listener,
                               (double)(turn.index + 1) / (double)args->count);
    return sound;
}

static bool check_count(const struct cli_command *command, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct tp_output name = { 0 };
    const bool sound =
        args->count == 0 ||
        (name_file(tp_or_empty(command->shared.output), 0, &name, err) &&
         (args->seed <= INT64_MAX - (args->count - 1) ||
          tp_fail(err, "--count would go past the last seed, which is %" PRId64, INT64_MAX)));
    tp_output_release(&name);
    return sound;
}

bool gen_save_all(const struct cli_command *command, gen_maker *make, struct tp_error *err)
{
    const struct gen_args *args = command->parsed;
    struct cli_job job = { .command = *command, .format = &tp_format_text };
    if (!tp_check_size(args->size, err) || !check_count(command, err) ||
        !cli_choose_format(&job, err) || !cli_check_choices(command, NULL, job.format, err))
        return false;
    struct cli_meter meter;
    struct batch batch = { command, args, make, job.format,
                           .progress = cli_meter_start(&meter, command->tool->name) };
    const size_t count = (size_t)TP_MAX(args->count, 1);
    const bool sound = tp_loop_run(
        &(struct tp_loop){ count, tp_threads_for(count), &batch, make_one, write_one }, err);
    cli_meter_stop(&meter);
    for (size_t slot = 0; slot < TP_COUNT(batch.maps); slot++)
        tp_map_free(batch.maps[slot]);
    return sound;
}
