#include "cli/level_files.h"

#include <ctype.h>

#include "base/file.h"
#include "base/text.h"

enum { LONGEST_NAME = 200 };

static void put_tamed(struct tp_output *out, const char *name)
{
    const size_t start = out->size;
    for (size_t length; *name && out->size - start < LONGEST_NAME && !out->failure;
         name += TP_MAX(length, 1)) {
        uint32_t code;
        length = tp_utf8_decode(name, &code);
        const bool is_safe =
            code >= 0xa0 ? length > 0
                         : code < 0x80 &&
                               (isalnum((int)code) || (out->size > start && strchr("-. ", *name)));
        tp_put_bytes(out, is_safe ? name : "_", is_safe ? length : 1);
    }
    tp_put(out, out->size == start ? "level" : "");
}

static uint64_t hash_in_lower_case(const struct tp_output *text)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < text->size; i++)
        hash = tp_hash((uint64_t[]){ hash, (uint64_t)tolower((uint8_t)text->bytes[i]) },
                       2 * sizeof hash);
    return hash;
}

const char *cli_level_file(struct cli_level_files *files, const char *level, const char *extension,
                           struct tp_error *err)
{
    if (files->taken.count == 0 && !tp_make_folder(files->folder, err))
        return NULL;
    struct tp_output *path = &files->path;
    path->size = 0;
    tp_put_format(path, "%s/", files->folder);
    put_tamed(path, level);
    const size_t stem_size = path->size;
    for (int copy = 2;
         !path->failure && tp_table_get(&files->taken, hash_in_lower_case(path)) != TP_ABSENT;
         copy++) {
        path->size = stem_size;
        tp_put_format(path, "-%d", copy);
    }
    if (!tp_table_put(&files->taken, hash_in_lower_case(path), true, err))
        return NULL;
    tp_put(path, extension);
    return tp_output_text(path, err);
}

void cli_level_files_release(struct cli_level_files *files)
{
    tp_output_release(&files->path);
    tp_table_release(&files->taken);
}
