/* The shared runner. A tool is tables plus a few library calls: from the tables the runner derives
 * its parsing and its help. It reads the map, fills a fresh argument struct for each verb that it
 * runs, writes only on success, and prints any error. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/output.h"
#include "base/text.h"
#include "image/picture.h"
#include "model/map.h"

struct cli_command;
struct cli_value;

struct cli_type {
    const char *label; /* as help shows it */
    bool needs_map;    /* otherwise it is checked before any input is read */
    /* Gives the form of an argument of which there may be many, so FILE is not in doubt. */
    bool (*is_extra)(const char *text);
    /* NULL for a list, which takes every value that was given. */
    bool (*parse)(const struct cli_value *value, const char *text, struct tp_map *map, void *slot,
                  struct tp_error *err);
};

/* An argument's or an option's value, and the member of the argument struct that receives it. */
struct cli_value {
    const struct cli_type *type;
    size_t offset;
    const char *label;        /* in place of the type's */
    const char *fallback;     /* is parsed when an option is absent; otherwise the member is 0 */
    const char *const *words; /* of a choice */
    bool may_be_none;         /* of arguments of which there may be many */
    double low, high;         /* of a number */
};

extern const struct cli_type cli_flag, cli_text, cli_brush, cli_texts, cli_pairs, cli_int, cli_real,
    cli_size, cli_choice, cli_rect, cli_position, cli_tile, cli_layer;

/* Does not compile unless the member has that C type. */
#define CLI_MEMBER(kind, args, member, c_type) \
    .type = &(kind), .offset = _Generic(((args *)0)->member, c_type : offsetof(args, member))

/* clang-format off */
#define CLI_FLAG(args, member) { CLI_MEMBER(cli_flag, args, member, bool) }
#define CLI_TEXT(args, member, name) \
    { CLI_MEMBER(cli_text, args, member, const char *), .label = (name) }
#define CLI_TEXT_OR(args, member, name, usual) \
    { CLI_MEMBER(cli_text, args, member, const char *), .label = (name), .fallback = (usual) }
#define CLI_TEXTS(args, member, name) \
    { CLI_MEMBER(cli_texts, args, member, struct tp_strings), .label = (name) }
#define CLI_PAIRS(args, member) { CLI_MEMBER(cli_pairs, args, member, struct tp_strings) }
#define CLI_ANY_PAIRS(args, member, name) \
    { CLI_MEMBER(cli_pairs, args, member, struct tp_strings), .label = (name), .may_be_none = true }
#define CLI_INT(args, member, name, least, most, usual) \
    { CLI_MEMBER(cli_int, args, member, int64_t), .label = (name), .low = (least), .high = (most), \
      .fallback = (usual) }
#define CLI_REAL(args, member, name, least, most) \
    { CLI_MEMBER(cli_real, args, member, double), .label = (name), .low = (least), .high = (most) }
#define CLI_SIZE(args, member) { CLI_MEMBER(cli_size, args, member, struct tp_size) }
#define CLI_CHOICE(args, member, name, choices, usual) \
    { CLI_MEMBER(cli_choice, args, member, int), .label = (name), .words = (choices), \
      .fallback = (usual) }
#define CLI_RECT(args, member) { CLI_MEMBER(cli_rect, args, member, struct tp_rect) }
#define CLI_POSITION(args, member) { CLI_MEMBER(cli_position, args, member, struct tp_point) }
#define CLI_TILE(args, member) { CLI_MEMBER(cli_tile, args, member, tp_tile) }
/* Without the option, this is the lowest tile layer. */
#define CLI_LAYER(args, member) { CLI_MEMBER(cli_layer, args, member, struct tp_layer *) }
/* clang-format on */

struct cli_option {
    const char *name;
    char letter; /* may be left out */
    const char *help;
    struct cli_value value;
};

/* What a query answers with. */
struct cli_reply {
    struct tp_output *out;
    bool json;
    const char *mark; /* if set, the answer goes into a data layer of this name, not to `out` */
    bool passes;      /* the map is passed on, and nothing goes to `out` */
    bool no;          /* set it to exit with 1 */
    bool troubled;    /* set it to answer in full, and then exit with 2 */
    const char *file; /* of the map, or "-" */

    /* For a picture or a table */
    const char *format; /* from -t or the extension of -o, or NULL */
    bool to_terminal;
    struct tp_progress progress;

    /* For a picture */
    struct tp_maps world;  /* all the levels, if the file has many and none was chosen */
    const char *output;    /* the file that `out` goes to, or NULL */
    bool is_named_as_file; /* that was given after the map's, as to tmxrasterizer */
    bool went_elsewhere;   /* set it to leave that file alone */

    /* For a verb that gathers */
    const char *level; /* of this map; may be NULL */
    bool several;      /* more than one FILE was given */

    /* The verb's own: from one map to the next if it gathers, and otherwise from one line of a
     * script to the next, until the map changes. */
    void *state;
    void (*free_state)(void *state);
};

static inline void cli_reply_drop_state(struct cli_reply *reply)
{
    if (reply->state)
        reply->free_state(reply->state);
    reply->state = NULL;
}

enum { CLI_MAX_ARGS = 4 };

/* A verb has one of `run`, `ask` and `survey`. */
struct cli_verb {
    const char *name; /* one word or two; NULL for the one verb of a tool that has no others */
    const char *help;
    struct cli_value args[CLI_MAX_ARGS];
    const struct cli_option *options; /* beyond the tool's; may be NULL */

    /* Changes the map, which is then written. */
    bool (*run)(struct tp_map *map, const void *parsed, struct tp_error *err);
    bool creates;  /* no input is read, and `run` is given a blank map */
    bool is_local; /* it touches only the cells that it names, so a layer may have slack */
    bool batches;  /* it keeps the rules of model/batch.h, as any local verb does */

    bool (*ask)(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err);
    bool marks;                 /* it takes --mark */
    bool passes;                /* it takes --pass */
    bool draws;                 /* its answer is a picture, whose name may follow FILE */
    bool exports;               /* its answer is a table, in the format that -t or -o says */
    const char *const *formats; /* that -t may name for either of those; ends with NULL */
    bool gathers;               /* it is asked of every level of many files, and gives one answer */
    bool (*finish)(const void *parsed, struct cli_reply *reply,
                   struct tp_error *err); /* optional */

    /* Reads all the files itself, and gives one answer. */
    bool (*survey)(const struct cli_command *command, struct cli_reply *reply,
                   struct tp_error *err);
    bool saves;        /* it is a survey that writes its own results, heeding -o, -t and -i */
    const char *files; /* that a survey takes, as help shows them, if not any number */
};

struct cli_tool {
    const char *name, *summary;
    const char *example;              /* command lines, one to a line */
    const struct cli_option *options; /* each table ends with a row of zeros */
    const struct cli_verb *verbs;
    size_t args_size;
    bool first_verb_is_default;
    bool lists_formats; /* its help has the options of every format */
};

/* The whole of a tool's main. */
int cli_run(const struct cli_tool *tool, int argc, char **argv);

#endif
