#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/input.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/path.h"
#include "base/table.h"
#include "base/text.h"

enum { MAX_LINKS = 40, MAX_ATTEMPTS = 100 };

int tp_open_regular(const char *path, struct tp_error *err)
{
    /* Merely opening a device can act on it, so look first. O_NONBLOCK covers a swap between. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        tp_error_set(err, "cannot open \"%s\": it is not a regular file", path);
        return -1;
    }
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        tp_error_set_system(err, errno, "cannot open \"%s\"", path);
    return descriptor;
}

/* The path of `name` in the directory of `path`. */
static char *sibling(const char *path, const char *name, struct tp_error *err)
{
    const int directory_length = name[0] == '/' ? 0 : (int)(tp_path_name(path) - path);
    char *joined;
    if (asprintf(&joined, "%.*s%s", directory_length, path, name) >= 0)
        return joined;
    tp_error_set(err, "out of memory");
    return NULL;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path, struct tp_error *err)
{
    char *target = tp_copy_text(path, strlen(path), err);
    for (int hops = 0; target && hops < MAX_LINKS; hops++) {
        char link[PATH_MAX] = "";
        if (readlink(target, link, sizeof link - 1) < 0)
            break;
        char *next = sibling(target, link, err);
        free(target);
        target = next;
    }
    return target;
}

static bool create_temporary(struct tp_replacement *file, mode_t mode, struct tp_error *err)
{
    /* One process may be replacing many files in a folder at once. */
    const unsigned target = (unsigned)tp_hash(file->target, strlen(file->target));
    int failure = EEXIST;
    for (int attempt = 0; failure == EEXIST && attempt < MAX_ATTEMPTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".tilepipe-%ld-%x-%d", (long)getpid(), target, attempt);
        char *temporary = sibling(file->target, name, err);
        if (!temporary)
            return false;
        file->descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file->descriptor >= 0) {
            file->temporary = temporary;
            return true;
        }
        failure = errno;
        free(temporary);
    }
    return tp_fail_system(err, failure, "cannot write in its folder");
}

/* Such a name stands for a file that the shell opened, perhaps to append to it. */
static bool names_a_descriptor(const char *path)
{
    return tp_starts_with(path, "/dev/std") || tp_starts_with(path, "/dev/fd/");
}

bool tp_replacement_begin(struct tp_replacement *file, const char *path, struct tp_error *err)
{
    struct stat old;
    *file = (struct tp_replacement){ .descriptor = -1, .existed = stat(path, &old) == 0 };
    if (file->existed ? access(path, W_OK) != 0 : errno != ENOENT)
        return tp_fail_system(err, errno, "cannot write");
    if (file->existed && (!S_ISREG(old.st_mode) || names_a_descriptor(path))) {
        file->descriptor = open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
        return file->descriptor >= 0 || tp_fail_system(err, errno, "cannot write");
    }

    file->target = follow_links(path, err);
    if (!file->target || !create_temporary(file, file->existed ? 0600 : 0666, err))
        return false;
    if (!file->existed)
        return true;
    /* Only root may give a file away. Where not even the group can be kept, its rights must not
     * pass to ours. */
    const bool same_group = fchown(file->descriptor, old.st_uid, old.st_gid) == 0 ||
                            fchown(file->descriptor, (uid_t)-1, old.st_gid) == 0;
    return fchmod(file->descriptor, old.st_mode & (same_group ? 07777 : 0707)) == 0 ||
           tp_fail_system(err, errno, "cannot keep its permissions");
}

bool tp_replacement_commit(struct tp_replacement *file, bool precious, struct tp_error *err)
{
    if (precious && file->existed && file->temporary && fdatasync(file->descriptor) != 0)
        return tp_fail_system(err, errno, "cannot write");
    const int closed = close(file->descriptor);
    file->descriptor = -1;
    if (closed != 0 || (file->temporary && rename(file->temporary, file->target) != 0))
        return tp_fail_system(err, errno, "cannot write");
    file->committed = true;
    return true;
}

void tp_replacement_end(struct tp_replacement *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->temporary && !file->committed)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (struct tp_replacement){ .descriptor = -1 };
}

static bool holds(const char *path, const void *bytes, size_t size)
{
    struct tp_error ignored;
    struct tp_input in = tp_input_from(tp_open_regular(path, &ignored));
    const bool same = in.descriptor >= 0 && tp_input_fill(&in, size + 1, &ignored) &&
                      in.available == size && memcmp(in.next, bytes, size) == 0;
    if (in.descriptor >= 0)
        close(in.descriptor);
    tp_input_release(&in);
    return same;
}

bool tp_create_file(const char *path, const void *bytes, size_t size, struct tp_error *err)
{
    struct tp_replacement file = { .descriptor = -1 };
    bool sound = tp_set_text(&file.target, path, err) && create_temporary(&file, 0666, err);
    if (sound) {
        struct tp_output out = tp_output_to(file.descriptor);
        tp_put_bytes(&out, bytes, size);
        sound = tp_output_flush(&out, err);
        tp_output_release(&out);
    }
    /* Not every file system can rename without replacing, and not every one can link. */
    if (sound && renameat2(AT_FDCWD, file.temporary, AT_FDCWD, path, RENAME_NOREPLACE) != 0 &&
        link(file.temporary, path) != 0)
        sound =
            errno != EEXIST
                ? tp_fail_system(err, errno, "cannot write")
                : holds(path, bytes, size) ||
                      tp_fail(
                          err,
                          "the output needs a file of this name, and a different one is there") ||
                      tp_hint(err, "move it away, or write the output to another folder");
    tp_replacement_end(&file);
    return sound;
}

bool tp_make_folder(const char *path, struct tp_error *err)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           tp_fail_system(err, errno, "cannot make the folder \"%s\"", path);
}
