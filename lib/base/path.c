#include "base/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/table.h"
#include "base/text.h"

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool tp_path_is_absolute(const char *path)
{
    const char *after_scheme = path;
    while (isalpha((uint8_t)*after_scheme))
        after_scheme++;
    return is_separator(path[0]) || (after_scheme[0] == ':' && is_separator(after_scheme[1]));
}

const char *tp_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *tp_path_extension(const char *path)
{
    const char *dot = strrchr(tp_path_name(path), '.');
    return dot ? dot : "";
}

static char *take_text(struct tp_output *out, struct tp_error *err)
{
    char *text = tp_output_text(out, err);
    if (!text)
        tp_output_release(out);
    return text;
}

char *tp_path_resolve(const char *folder, const char *path, struct tp_error *err)
{
    if (tp_path_is_absolute(path))
        return tp_copy_text(path, strlen(path), err);

    struct tp_output out = { 0 };
    tp_put(&out, strcmp(folder, "/") == 0 ? "" : folder);
    while (*path) {
        const size_t length = strcspn(path, "/\\");
        if (length == 2 && tp_starts_with(path, "..")) {
            while (out.size > 0 && out.bytes[--out.size] != '/')
                continue;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            tp_put_char(&out, '/');
            tp_put_bytes(&out, path, length);
        }
        path += length + (path[length] != '\0');
    }
    if (out.size == 0)
        tp_put_char(&out, '/');
    return take_text(&out, err);
}

/* The way from `folder` to `target`, which is absolute and free of dots. */
static char *relative_to(const char *folder, const char *target, struct tp_error *err)
{
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        if ((!folder[i] || folder[i] == '/') && (!target[i] || target[i] == '/'))
            shared = i;
        if (!folder[i] || folder[i] != target[i])
            break;
    }

    struct tp_output out = { 0 };
    for (const char *at = folder + shared; *at; at++)
        if (at[0] == '/' && at[1])
            tp_put(&out, "../");
    tp_put(&out, target + shared + (target[shared] == '/'));
    if (out.size == 0)
        tp_put_char(&out, '.');
    else if (out.bytes[out.size - 1] == '/')
        out.size--;
    return take_text(&out, err);
}

bool tp_path_rebase(char **path, const char *from, const char *to, struct tp_error *err)
{
    if (!*path || !**path || tp_path_is_absolute(*path) || strcmp(from, to) == 0)
        return true;
    char *target = tp_path_resolve(from, *path, err);
    char *respelled = target ? relative_to(to, target, err) : NULL;
    free(target);
    if (!respelled)
        return false;
    free(*path);
    *path = respelled;
    return true;
}

char *tp_folder_named(const char *directory, struct tp_error *err)
{
    char *folder = realpath(directory, NULL);
    struct stat status;
    if (folder && stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        return folder;
    tp_error_set_system(err, folder ? ENOTDIR : errno, "cannot use the folder \"%s\"", directory);
    free(folder);
    return NULL;
}

char *tp_folder_of_file(const char *path, struct tp_error *err)
{
    char *real = realpath(path, NULL);
    const char *whole = real ? real : path;
    char *directory = tp_copy_text(whole, (size_t)(tp_path_name(whole) - whole), err);
    char *folder = directory ? tp_folder_named(*directory ? directory : ".", err) : NULL;
    free(directory);
    free(real);
    return folder;
}

char *tp_folder_of_descriptor(int descriptor, bool *guessed, struct tp_error *err)
{
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);

    /* A shell's here-document is a regular file too, but one that is already deleted. */
    struct stat status;
    *guessed = stat(link, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink == 0;
    return *guessed ? tp_folder_named(".", err) : tp_folder_of_file(link, err);
}

char *tp_path_from_here(const char *path, struct tp_error *err)
{
    char *here = tp_folder_named(".", err), *typed = NULL;
    const bool sound = here && tp_set_text(&typed, path + 1, err) &&
                       tp_path_rebase(&typed, "/", here, err) &&
                       (strlen(typed) <= strlen(path) || tp_set_text(&typed, path, err));
    tp_free_all(here, sound ? NULL : typed);
    return sound ? typed : NULL;
}

bool tp_same_path(const char *folder, const char *path, const char *other_folder, const char *other)
{
    struct tp_error ignored;
    char *first = tp_path_resolve(folder, path, &ignored),
         *second = tp_path_resolve(other_folder, other, &ignored);
    struct stat a, b;
    const bool same =
        first && second &&
        (strcmp(first, second) == 0 || (stat(first, &a) == 0 && stat(second, &b) == 0 &&
                                        a.st_dev == b.st_dev && a.st_ino == b.st_ino));
    tp_free_all(first, second);
    return same;
}

uint64_t tp_file_key(const char *folder, const char *path)
{
    struct tp_error ignored;
    char *resolved = tp_path_resolve(folder, path, &ignored);
    struct stat status;
    const uint64_t key = resolved && stat(resolved, &status) == 0
                             ? tp_hash_both(status.st_dev, status.st_ino)
                             : tp_hash_text(resolved);
    free(resolved);
    return key;
}
