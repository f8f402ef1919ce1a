#include "verbs/automap.h"

#include <errno.h>
#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "edit/automap.h"
#include "format/source.h"

enum { MOST_FILES = 4096 };

/* The first pass only counts, since a few lists that repeat one another can name billions of files.
 */
struct pass {
    struct tp_automap automap;
    bool applies;
    size_t files;
};

/* A list of rule files that is being read. */
struct list {
    const struct list *outer; /* the one that names it, or NULL */
    const char *path;
    char *folder;
    struct stat file;
    bool suits_map; /* as the latest filter has it */
};

static bool apply_file(struct pass *pass, const char *path, const struct list *outer,
                       struct tp_error *err);

static bool apply_rule_map(struct pass *pass, const char *path, struct tp_error *err)
{
    struct tp_map *rule_map = tp_map_load(path, err);
    const bool sound = rule_map && tp_automap_apply(&pass->automap, rule_map, err);
    if (rule_map && !sound)
        tp_error_in_file(err, path);
    tp_map_free(rule_map);
    return sound;
}

/* As in Tiled, a map that has no file has the empty name. */
static bool passes_filter(const struct tp_map *map, const char *glob)
{
    return fnmatch(glob, tp_path_name(tp_or_empty(map->path)), FNM_NOESCAPE) == 0;
}

static bool apply_line(struct pass *pass, struct list *list, char *line, struct tp_error *err)
{
    line += tp_skip_space(line) - line;
    if (!*line || *line == '#' || tp_starts_with(line, "//"))
        return true;
    char *last = line + strlen(line) - 1;
    if (*line == '[' && *last == ']') {
        *last = '\0';
        list->suits_map = passes_filter(pass->automap.map, line + 1);
        return true;
    }
    char *path = tp_path_resolve(list->folder, line, err);
    const bool sound = path && apply_file(pass, path, list, err);
    free(path);
    return sound;
}

static bool check_nesting(struct list *list, int descriptor, struct tp_error *err)
{
    if (fstat(descriptor, &list->file) != 0)
        return tp_fail_system(err, errno, "cannot read \"%s\"", list->path);
    int depth = 0;
    for (const struct list *outer = list->outer; outer; outer = outer->outer, depth++)
        if (outer->file.st_dev == list->file.st_dev && outer->file.st_ino == list->file.st_ino)
            return tp_fail(err, "the list \"%s\" includes itself", tp_path_name(list->path));
    return depth <= TP_MAX_DEPTH ||
           tp_fail(err, "lists are nested past the limit of %d deep", TP_MAX_DEPTH);
}

static bool apply_lines(struct pass *pass, struct list *list, int descriptor, struct tp_error *err)
{
    struct tp_input in = tp_input_from(descriptor);
    char *line = NULL;
    size_t length;
    bool sound = tp_input_heed_mark(&in, err);
    while (sound && (sound = tp_input_line(&in, &line, &length, err)) && line)
        sound = apply_line(pass, list, line, err);
    if (!sound) {
        tp_error_at(err, in.line, 0);
        tp_error_in_file(err, list->path);
    }
    tp_input_release(&in);
    return sound;
}

static bool apply_file(struct pass *pass, const char *path, const struct list *outer,
                       struct tp_error *err)
{
    struct list list = { outer, path, .suits_map = !outer || outer->suits_map };
    if (++pass->files > MOST_FILES)
        return tp_fail(err, "the lists go past the limit of %d files in all", MOST_FILES);
    if (strcasecmp(tp_path_extension(path), ".txt") != 0)
        return !pass->applies || !list.suits_map || apply_rule_map(pass, path, err);

    /* A list is read even behind a filter, since it may have filters of its own. */
    const int descriptor = tp_open_regular(path, err);
    if (descriptor < 0)
        return false;
    const bool sound = (list.folder = tp_folder_of_file(path, err)) &&
                       check_nesting(&list, descriptor, err) &&
                       apply_lines(pass, &list, descriptor, err);
    free(list.folder);
    close(descriptor);
    return sound;
}

bool apply_automap(struct tp_map *map, const char *rules, uint64_t seed, struct tp_error *err)
{
    struct pass counting = { .automap.map = map },
                pass = { .automap = { .map = map, .seed = seed }, .applies = true };
    if (!apply_file(&counting, rules, NULL, err) || !tp_automap_begin(&pass.automap, err) ||
        !apply_file(&pass, rules, NULL, err))
        return false;
    tp_automap_end(&pass.automap);
    return true;
}
