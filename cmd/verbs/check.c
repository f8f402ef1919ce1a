/* Checks many maps at once. */
#include "check/check.h"

#include <errno.h>
#include <stdio.h>

#include "base/parallel.h"
#include "cli/input.h"
#include "cli/report.h"
#include "event/proof.h"
#include "verbs/check_report.h"
#include "verbs/rulebook.h"
#include "verbs/tools.h"
#include "verbs/walker.h"

struct check_args {
    const char *rules;
    struct tp_strings entries;
    int format;
    bool strict;
    struct walker_args walker;
    struct tp_strings externals;
    int64_t effort;
};

struct level_case {
    char *level; /* NULL in a file of one map */
    struct tp_dossier dossier;
};

struct file_case {
    const char *path;
    TP_LIST(struct level_case) levels;
};

struct audit {
    const struct cli_command *command;
    struct tp_checker checker;
    TP_LIST(struct file_case) files;
    struct tp_shelf shelves[TP_MAX_THREADS];
    TP_LIST(struct tp_dossier *) dossiers;
    struct tp_names entries; /* absolute and free of links */
};

/* `fault` is filled if there is no `input`. */
static bool check_level(struct audit *audit, struct tp_turn turn, struct cli_input *input,
                        size_t level, struct tp_error *fault, struct tp_error *err)
{
    struct file_case *file = &audit->files.items[turn.index];
    struct level_case *found = tp_list_add(&file->levels, err);
    const bool is_level = input && input->source.levels.count > 0;
    if (!found ||
        (is_level && !tp_set_text(&found->level, input->source.levels.items[level].name, err)))
        return false;
    struct tp_map *map = input ? cli_input_read(input, level, fault) : NULL;
    found->dossier.path = is_level ? NULL : realpath(cli_path_of(file->path), NULL);
    if (!map)
        return tp_report_error(&found->dossier.findings, TP_RULE_UNREADABLE, (struct tp_site){ 0 },
                               fault) ||
               tp_fail_memory(err);
    const bool sound =
        tp_check_map(&audit->checker, &audit->shelves[turn.thread], map, &found->dossier, err);
    tp_map_free(map);
    return sound;
}

static bool check_file(void *context, struct tp_turn turn, struct tp_error *err)
{
    struct audit *audit = context;
    const char *path = audit->files.items[turn.index].path, *name = audit->command->shared.level;
    struct cli_input input;
    struct tp_error fault;
    size_t first = 0;
    const bool is_open = cli_input_open(&input, audit->command, path, &fault) &&
                         (!name || tp_source_find(&input.source, name, &first, &fault));
    const size_t count = is_open && !name ? TP_MAX(input.source.levels.count, 1) : 1;
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++)
        sound = check_level(audit, turn, is_open ? &input : NULL, first + i, &fault, err);
    cli_input_close(&input);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    return sound;
}

static bool list_file(struct audit *audit, const char *path, struct tp_names *listed,
                      struct tp_error *err)
{
    char *real = listed ? realpath(cli_path_of(path), NULL) : NULL;
    const bool sound = (!real || tp_names_add(listed, tp_text_of(real), &(uint32_t){ 0 }, err)) &&
                       tp_list_push(&audit->files, (struct file_case){ .path = path }, err);
    free(real);
    return sound;
}

/* An entry map is checked too, if it is not among the files. */
static bool list_entry(struct audit *audit, const char *path, struct tp_names *listed,
                       struct tp_error *err)
{
    char *real = realpath(path, NULL);
    const bool sound =
        (real || tp_fail_system(err, errno, "cannot open the entry map \"%s\"", path)) &&
        tp_names_add(&audit->entries, tp_text_of(real), &(uint32_t){ 0 }, err) &&
        (tp_names_find(listed, tp_text_of(real)) != TP_ABSENT ||
         list_file(audit, path, listed, err));
    free(real);
    return sound;
}

static bool list_files(struct audit *audit, struct tp_strings entries, struct tp_error *err)
{
    const struct cli_command *command = audit->command;
    struct tp_names listed = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < command->files.count; i++)
        sound = list_file(audit, command->files.items[i], entries.count > 0 ? &listed : NULL, err);
    for (size_t i = 0; sound && i < entries.count; i++)
        sound = list_entry(audit, entries.items[i], &listed, err);
    tp_names_release(&listed);
    return sound && (audit->files.count > 0 || list_file(audit, "-", NULL, err));
}

static bool mark_entries(const struct audit *audit, struct tp_error *err)
{
    for (size_t i = 0; i < audit->entries.list.count; i++) {
        const char *path = audit->entries.list.items[i];
        size_t place = 0;
        while (place < audit->dossiers.count &&
               !tp_same_text(audit->dossiers.items[place]->path, path))
            place++;
        if (place == audit->dossiers.count)
            return tp_fail(err, "the entry \"%s\" must be a file of one map", path);
        audit->dossiers.items[place]->is_entry = true;
    }
    return true;
}

static bool check_all(struct audit *audit, struct tp_error *err)
{
    const struct tp_loop loop = { audit->files.count, tp_threads_for(audit->files.count), audit,
                                  check_file, NULL };
    audit->checker.has_one_map = audit->files.count == 1 && audit->entries.list.count == 0;
    bool sound = tp_loop_run(&loop, err);
    for (size_t i = 0; i < audit->files.count; i++)
        for (size_t j = 0; sound && j < audit->files.items[i].levels.count; j++)
            sound =
                tp_list_push(&audit->dossiers, &audit->files.items[i].levels.items[j].dossier, err);
    return sound && mark_entries(audit, err) &&
           tp_check_together(&audit->checker, audit->dossiers.items, audit->dossiers.count, err);
}

static void report_level(struct report *report, const struct audit *audit, const char *path,
                         const struct level_case *found, struct cli_reply *reply)
{
    const struct check_args *args = audit->command->parsed;
    const struct tp_findings *findings = &found->dossier.findings;
    const enum tp_severity *severities = audit->checker.book->severities;
    if (found->dossier.has_win && !found->dossier.is_proved)
        cli_report_note("mapcheck",
                        "%s: its win is not proved; name its quest's first map with --entry", path);
    for (size_t i = 0; i < findings->list.count; i++) {
        const struct tp_finding *finding = &findings->list.items[i];
        if (severities[finding->rule] != TP_OFF)
            report_finding(report, finding->file ? finding->file : path, found->level, finding,
                           severities[finding->rule]);
    }
    for (enum tp_rule rule = 0; rule < TP_RULES; rule++) {
        char rest[64];
        if (findings->counts[rule] == 0 || severities[rule] == TP_OFF)
            continue;
        snprintf(rest, sizeof rest, "and %zu more", findings->counts[rule] - TP_MAX_FINDINGS);
        if (findings->counts[rule] > TP_MAX_FINDINGS)
            report_finding(report, path, found->level,
                           &(struct tp_finding){ .rule = rule, .message = rest }, severities[rule]);
        reply->no |= severities[rule] >= (args->strict ? TP_WARNING : TP_ERROR);
        reply->troubled |= rule == TP_RULE_UNREADABLE && severities[rule] == TP_ERROR;
    }
}

static bool prepare_rules(struct rules_file *rules, const struct check_args *args,
                          struct tp_error *err)
{
    *rules = (struct rules_file){ .book = { .orientation = -1, .effort = args->effort } };
    for (enum tp_rule rule = 0; rule < TP_RULES; rule++)
        rules->book.severities[rule] = tp_usual_severity(rule);
    bool sound = walker_of(&args->walker, &rules->book.walker, err);
    for (size_t i = 0; sound && i < args->externals.count; i++)
        sound = tp_add_externals(&rules->book.externals, args->externals.items[i], err);
    return sound && (!args->rules || read_rules(rules, args->rules, err));
}

static void release_audit(struct audit *audit)
{
    for (size_t i = 0; i < audit->files.count; i++) {
        for (size_t j = 0; j < audit->files.items[i].levels.count; j++) {
            tp_dossier_release(&audit->files.items[i].levels.items[j].dossier);
            free(audit->files.items[i].levels.items[j].level);
        }
        free(audit->files.items[i].levels.items);
    }
    for (size_t i = 0; i < TP_MAX_THREADS; i++)
        tp_shelf_release(&audit->shelves[i]);
    tp_names_release(&audit->entries);
    tp_free_all(audit->files.items, audit->dossiers.items);
}

static bool check(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    const struct check_args *args = command->parsed;
    struct rules_file rules;
    struct audit audit = { .command = command, .checker = { &rules.book, tp_map_load, false } };
    bool sound = prepare_rules(&rules, args, err);
    const struct tp_strings entries =
        args->entries.count > 0 || !rules.entry
            ? args->entries
            : (struct tp_strings){ (const char *[]){ rules.entry }, 1 };
    sound = sound && list_files(&audit, entries, err) && check_all(&audit, err);

    struct report report =
        report_begin(reply->json ? AS_JSON : (enum report_style)args->format, reply->out);
    for (size_t i = 0; sound && i < audit.files.count; i++)
        for (size_t j = 0; j < audit.files.items[i].levels.count; j++)
            report_level(&report, &audit, audit.files.items[i].path,
                         &audit.files.items[i].levels.items[j], reply);
    struct tp_error slip;
    if (sound && !check_tiles_were_known(&rules.book, &slip))
        report_finding(
            &report, args->rules, NULL,
            &(struct tp_finding){ .rule = TP_RULE_UNKNOWN_TILE, .message = slip.message },
            TP_WARNING);
    report_end(&report);
    release_audit(&audit);
    release_rules(&rules);

    return sound;
}

/* clang-format off */
static const struct cli_verb verbs[] = { { .survey = check }, { 0 } };

static const struct cli_option options[] = {
    { .name = "rules", .help = "the project's own demands, in JSON",
      .value = CLI_TEXT(struct check_args, rules, "FILE") },
    { .name = "entry", .help = "prove the quest that begins on this map; may be repeated",
      .value = CLI_TEXTS(struct check_args, entries, "FILE") },
    { .name = "format", .help = "how to report",
      .value = CLI_CHOICE(struct check_args, format, "STYLE", report_styles, "text") },
    { .name = "strict", .help = "exit with 1 on warnings too",
      .value = CLI_FLAG(struct check_args, strict) },
    PROVER_OPTIONS(struct check_args),
    WALKER_OPTIONS(struct check_args),
    { 0 }
};

const struct cli_tool check_tool = {
    .name = "mapcheck", .summary = "validate maps, for CI",
    .example = "mapnew 9x9 --fill wall | mappaint rect 1,1,7,7 floor > room.map\n"
               "echo '{ \"sealed-border\": true, \"tile-size\": \"16x16\" }' > rules.json\n"
               "mapcheck --rules rules.json room.map",
    .options = options, .verbs = verbs, .args_size = sizeof(struct check_args),
};
/* clang-format on */
