/* The linker's --wrap sends our calls of each function here. */
#include "cli/shortage.h"

#include <errno.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_bool has_run_out;

static void *noted(void *block)
{
    if (!block && errno == ENOMEM)
        has_run_out = true;
    return block;
}

#define WRAP(name, parameters, arguments)      \
    void *__real_##name parameters;            \
    void *__wrap_##name parameters;            \
    void *__wrap_##name parameters             \
    {                                          \
        return noted(__real_##name arguments); \
    }

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *block, size_t size), (block, size))
WRAP(reallocarray, (void *block, size_t count, size_t size), (block, count, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(realpath, (const char *path, char *real), (path, real))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Having dropped a closing quote, jansson would read past the string unless it is stopped here. */
static void *allocate_for_json(size_t size)
{
    return has_run_out ? NULL : __wrap_malloc(size);
}

void cli_watch_memory(void)
{
    json_set_alloc_funcs(allocate_for_json, free);
    has_run_out = false;
}

bool cli_check_memory(struct tp_error *err)
{
    return !has_run_out || tp_fail_memory(err);
}

void cli_blame_memory(struct tp_error *err)
{
    if (has_run_out && !strstr(err->message, "memory")) {
        snprintf(err->message, sizeof err->message, "out of memory");
        err->hint[0] = '\0';
    }
}
