/* A prompt at which to walk a world and read it. */
#include <strings.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/input.h"
#include "cli/report.h"
#include "verbs/tools.h"
#include "verbs/world.h"
#include "world/route.h"
#include "world/walk.h"

struct explorer {
    struct atlas *atlas;
    struct tp_plots *plots;
    struct tp_xy at; /* always somewhere that one can stand */
    bool has_left;
    struct tp_output *out;
    struct tp_error *err;
};

/* A description keeps its line ends, but cannot steer the terminal. */
static bool say(const struct explorer *explorer, const char *text)
{
    char *lines = tp_copy_text(text, strlen(text), explorer->err);
    for (char *rest = lines; rest;) {
        tp_put_escaped(explorer->out, strsep(&rest, "\n"), "");
        tp_put(explorer->out, rest ? "\n" : "");
    }
    free(lines);
    return lines != NULL;
}

/* Whole units are enough for what is not close. */
static void say_distance(const struct explorer *explorer, double distance)
{
    tp_put_real(explorer->out, distance >= 2 ? round(distance) : world_shown(distance));
}

static void say_bearing(const struct explorer *explorer, enum tp_direction way, double distance)
{
    tp_put(explorer->out, way < TP_DIRECTIONS ? ", " : " here");
    if (way < TP_DIRECTIONS) {
        say_distance(explorer, distance);
        tp_put_format(explorer->out, " to the %s", world_direction_names[way]);
    }
    tp_put(explorer->out, ".\n");
}

static bool say_surroundings(const struct explorer *explorer)
{
    struct tp_sensations found = { 0 };
    bool sound = atlas_sense(explorer->atlas, explorer->at, &found, explorer->err);
    for (size_t i = 0; sound && i < found.list.count; i++) {
        const struct tp_sensation *sensed = &found.list.items[i];
        tp_put(explorer->out, sensed->note == TP_NOTE_NOISE ? "You hear " : "You smell ");
        sound = say(explorer, found.texts.list.items[sensed->text]);
        say_bearing(explorer, sensed->way, sensed->distance);
    }
    tp_sensations_release(&found);
    return sound;
}

static bool say_exits(const struct explorer *explorer)
{
    tp_put(explorer->out, "Ways on:");
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++) {
        struct tp_step step;
        if (!tp_world_step(explorer->plots, explorer->at, way, &step, explorer->err))
            return false;
        if (step.length > 0)
            tp_put_format(explorer->out, " %s", tp_direction_names[way]);
    }
    tp_put_char(explorer->out, '\n');
    return true;
}

static bool look(struct explorer *explorer, const char *rest)
{
    (void)rest;
    const struct tp_square *square = tp_world_at(&explorer->atlas->world, explorer->at);
    const char *description = atlas_describe(explorer->atlas, square, explorer->err);
    const char *title = tp_square_note(square, TP_NOTE_NAME);
    if (!description ||
        (!title && !(title = atlas_tile_name(explorer->atlas, square->tile, explorer->err))) ||
        !say(explorer, title))
        return false;
    char x[TP_LENGTH_SIZE], y[TP_LENGTH_SIZE];
    tp_format_length(x, explorer->at.on[0]);
    tp_format_length(y, explorer->at.on[1]);
    tp_put_format(explorer->out, " (%s,%s)\n", x, y);
    if (description != title && !(say(explorer, description) && say(explorer, "\n")))
        return false;
    return say_surroundings(explorer) && say_exits(explorer);
}

static bool say_bar(const struct explorer *explorer, const struct tp_square *bar)
{
    if (!bar)
        return say(explorer, "The world ends there.\n");
    const char *name = atlas_tile_name(explorer->atlas, bar->tile, explorer->err);
    return name && say(explorer, "The way is barred by ") && say(explorer, name) &&
           say(explorer, ".\n");
}

static bool walk(struct explorer *explorer, enum tp_direction way, const char *rest)
{
    int64_t steps = 1;
    if (*rest && !tp_parse_int(rest, 1, WORLD_MAX_STEPS, &steps))
        return tp_fail(explorer->err, "found \"%s\", expected a number of steps from 1 to %d", rest,
                       WORLD_MAX_STEPS);
    struct tp_step step;
    double length = 0;
    do {
        if (!tp_world_step(explorer->plots, explorer->at, way, &step, explorer->err))
            return false;
        explorer->at = step.end;
        length += step.length;
    } while (step.length > 0 && --steps > 0);
    if (length > 0) {
        tp_put(explorer->out, "You walk ");
        say_distance(explorer, length);
        tp_put_format(explorer->out, " %s.\n", world_direction_names[way]);
    }
    return (step.length > 0 || say_bar(explorer, step.bar)) && (length == 0 || look(explorer, ""));
}

static bool go(struct explorer *explorer, const char *rest)
{
    enum tp_direction way;
    if (world_parse_direction(rest, &way))
        return walk(explorer, way, "");
    struct tp_xy goal;
    tp_route route = { 0 };
    double length = 0;
    const bool sound =
        tp_world_parse_position(&explorer->atlas->world, rest, &goal, explorer->err) &&
        tp_world_route(explorer->plots, explorer->at, goal, &route, explorer->err);
    for (size_t i = 1; i < route.count; i++)
        length += tp_xy_norm(tp_xy_minus(route.items[i].spot, route.items[i - 1].spot));
    free(route.items);
    if (!sound || route.count == 0)
        return sound && say(explorer, "There is no way there.\n");
    explorer->at = goal;
    tp_put(explorer->out, "You travel ");
    say_distance(explorer, length);
    tp_put(explorer->out, ".\n");
    return look(explorer, "");
}

static bool list_places(struct explorer *explorer, const char *rest)
{
    (void)rest;
    const struct tp_world *world = &explorer->atlas->world;
    struct tp_names names = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < world->layer->squares.count; i++) {
        const struct tp_square *square = &world->layer->squares.items[i];
        const char *name = tp_square_note(square, TP_NOTE_NAME);
        if (!name || tp_names_find(&names, tp_text_of(name)) != TP_ABSENT)
            continue;
        const struct tp_xy offset =
            tp_world_offset(world, explorer->at, tp_square_center(world, square));
        sound = tp_names_add(&names, tp_text_of(name), &(uint32_t){ 0 }, explorer->err) &&
                say(explorer, name);
        say_bearing(explorer, tp_direction_of(offset), tp_xy_norm(offset));
    }
    tp_put(explorer->out, names.list.count > 0 ? "" : "No place has a name.\n");
    tp_names_release(&names);
    return sound;
}

static bool help(struct explorer *explorer, const char *rest)
{
    (void)rest;
    return say(explorer, "n, ne, east ... [STEPS]  walk\n"
                         "go NAME, or go X,Y       travel by a cheap way\n"
                         "look                     describe where you are\n"
                         "places                   list those that have names\n"
                         "quit                     leave\n");
}

static bool quit(struct explorer *explorer, const char *rest)
{
    (void)rest;
    explorer->has_left = true;
    return true;
}

static bool obey(struct explorer *explorer, char *line)
{
    static const struct {
        const char *name, *other_name;
        bool (*run)(struct explorer *explorer, const char *rest);
    } commands[] = {
        { "look", "l", look }, { "go", "walk", go },  { "places", "p", list_places },
        { "help", "?", help }, { "quit", "q", quit }, { "exit", "bye", quit },
    };
    line += strspn(line, " \t");
    const char *word = strsep(&line, " \t"), *rest = tp_skip_space(tp_or_empty(line));
    enum tp_direction way;
    if (!*word || *word == '#')
        return true;
    if (world_parse_direction(word, &way))
        return walk(explorer, way, rest);
    for (size_t i = 0; i < TP_COUNT(commands); i++)
        if (!strcasecmp(word, commands[i].name) || !strcasecmp(word, commands[i].other_name))
            return commands[i].run(explorer, rest);
    return tp_fail(explorer->err, "there is no command \"%s\"", word) ||
           tp_hint(explorer->err, "the commands are directions, go, look, places, help and quit");
}

/* A mistake does not end the visit, but where nobody is typing it does make the exit status 2. */
static bool converse(struct explorer *explorer, struct cli_reply *reply)
{
    const bool is_typed = isatty(STDIN_FILENO);
    struct tp_input in = tp_input_from(STDIN_FILENO);
    bool sound = is_typed || tp_input_heed_mark(&in, explorer->err);
    while (sound && !explorer->has_left) {
        char *line = NULL;
        tp_put(explorer->out, is_typed ? "\n> " : "");
        sound = tp_output_flush(explorer->out, explorer->err) &&
                tp_input_line(&in, &line, &(size_t){ 0 }, explorer->err);
        if (!sound || !line) {
            tp_put(explorer->out, is_typed ? "\n" : "");
            break;
        }
        if (obey(explorer, line))
            continue;
        if (!is_typed) {
            tp_error_at(explorer->err, in.line, 0);
            tp_error_in_file(explorer->err, cli_input_name(NULL));
            reply->troubled = true;
        }
        cli_report_error(world_tool.name, explorer->err);
    }
    tp_input_release(&in);
    return sound;
}

static bool find_start(struct explorer *explorer, const char *start)
{
    const struct tp_world *world = &explorer->atlas->world;
    struct tp_plot plot;
    if (!tp_world_parse_position(world, start ? start : "start", &explorer->at, explorer->err)) {
        if (start)
            return false;
        explorer->at = (struct tp_xy){ 0 };
    }
    return tp_plot_to_start_in(explorer->plots, explorer->at, &plot, explorer->err) ||
           tp_hint(explorer->err, "begin elsewhere with --from X,Y");
}

bool world_explore(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                   struct tp_error *err)
{
    const struct world_args *args = parsed;
    struct explorer explorer = { .out = reply->out, .err = err };
    if (cli_is_standard(reply->file))
        return tp_fail(err, "explore reads its commands from standard input") ||
               tp_hint(err, "give the world as a FILE");
    if (reply->json || !reply->out->drains)
        return tp_fail(err, "explore is a prompt, so it cannot go with --json or be in a script");
    return (explorer.atlas = atlas_for(map, args, reply, err)) &&
           (explorer.plots = atlas_plots(explorer.atlas, err)) &&
           find_start(&explorer, args->start) && look(&explorer, "") && converse(&explorer, reply);
}
