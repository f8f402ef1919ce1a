#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

const char *cli_input_name(const char *path)
{
    return cli_is_standard(path) ? "(standard input)" : path;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool cli_is_an_input(const struct cli_command *command, const char *path)
{
    struct stat file, input;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    for (size_t i = 0; i < command->files.count && !command->shared.in_place; i++)
        if (stat(command->files.items[i], &input) == 0 && is_same_file(&file, &input))
            return true;
    return command->shared.in_place ||
           (fstat(STDIN_FILENO, &input) == 0 && is_same_file(&file, &input));
}

static bool blame(const char *path, struct tp_error *err)
{
    tp_error_in_file(err, cli_input_name(path));
    return false;
}

static bool open_bytes(const char *path, struct tp_input *bytes, struct tp_error *err)
{
    *bytes = tp_input_from(cli_is_standard(path) ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY));
    return bytes->descriptor >= 0 || tp_fail_system(err, errno, "cannot open");
}

static void close_descriptor(int descriptor)
{
    if (descriptor > STDIN_FILENO)
        close(descriptor);
}

bool cli_read_file(const char *path, struct tp_input *text, struct tp_error *err)
{
    const bool sound = open_bytes(path, text, err) && tp_input_fill(text, SIZE_MAX, err);
    close_descriptor(text->descriptor);
    return sound || blame(path, err);
}

bool cli_input_open(struct cli_input *input, const struct cli_command *command, const char *path,
                    struct tp_error *err)
{
    const struct cli_shared *shared = &command->shared;
    *input = (struct cli_input){ .path = path };
    input->source =
        (struct tp_source){ .in = &input->bytes, .options = cli_format_options(command) };
    if (shared->input_format &&
        !(input->source.format = tp_format_named(shared->input_format, TP_FOR_READING, err)))
        return false;
    if (shared->root && !(input->folder = tp_folder_named(shared->root, err)))
        return false;
    if (!open_bytes(path, &input->bytes, err))
        return blame(path, err);
    if (!input->folder)
        input->folder =
            tp_folder_of_descriptor(input->bytes.descriptor, &input->folder_guessed, err);
    input->source.folder = input->folder;
    return input->folder && (tp_source_open(&input->source, err) || blame(path, err));
}

struct tp_map *cli_input_read(struct cli_input *input, size_t level, struct tp_error *err)
{
    struct tp_map *map = tp_source_read(&input->source, level, err);
    if (map)
        map->folder_guessed = input->folder_guessed;
    else
        blame(input->path, err);
    if (map && !input->source.project)
        map->path = realpath(cli_path_of(input->path), NULL);
    /* The text of a single map is of no more use, and may be large. */
    if (!input->source.project)
        tp_input_release(&input->bytes);
    return map;
}

void cli_input_close(struct cli_input *input)
{
    tp_source_close(&input->source);
    close_descriptor(input->bytes.descriptor);
    tp_input_release(&input->bytes);
    free(input->folder);
}

struct tp_map *cli_read_map(const struct cli_command *command, const char *path,
                            struct tp_error *err)
{
    struct cli_input input;
    size_t level;
    const bool found =
        cli_input_open(&input, command, path, err) &&
        (tp_source_find(&input.source, command->shared.level, &level, err) || blame(path, err));
    struct tp_map *map = found ? cli_input_read(&input, level, err) : NULL;
    cli_input_close(&input);
    return map;
}

char *cli_folder_of(const char *path, struct tp_error *err)
{
    return cli_is_standard(path) || tp_starts_with(path, "/dev/")
               ? tp_folder_of_descriptor(cli_is_standard(path) ? STDIN_FILENO : -1,
                                         &(bool){ false }, err)
               : tp_folder_of_file(path, err);
}
