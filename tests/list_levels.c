/* Prints the name and the place of each level of the project or world on standard input. */
#include <stdio.h>
#include <unistd.h>

#include "base/path.h"
#include "format/source.h"

int main(void)
{
    struct tp_error err;
    struct tp_input in = tp_input_from(STDIN_FILENO);
    char *folder = tp_folder_named(".", &err);
    struct tp_source source = { .in = &in, .folder = folder };
    const bool opened = folder && tp_source_open(&source, &err);
    if (!opened)
        fprintf(stderr, "%s\n", err.message);
    for (size_t i = 0; opened && i < source.levels.count; i++) {
        const struct tp_level *level = &source.levels.items[i];
        printf("%s %lld %lld\n", level->name, (long long)level->place.x, (long long)level->place.y);
    }
    tp_source_close(&source);
    tp_input_release(&in);
    free(folder);
    return !opened;
}
