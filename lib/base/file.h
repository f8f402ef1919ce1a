/* Opening the files that a map refers to, and replacing files atomically. */
#ifndef TP_BASE_FILE_H
#define TP_BASE_FILE_H

#include <stddef.h>

#include "base/error.h"

/* Opens for reading and returns the descriptor, or -1. Devices and pipes are refused: a map
 * must not be able to make a tool wait, or read without end. */
TP_MUST_CHECK int tp_open_regular(const char *path, struct tp_error *err);

/* New contents for a file, written aside and then renamed over it. Call tp_replacement_begin,
 * write to the descriptor, call tp_replacement_commit if all went well, and in every case call
 * tp_replacement_end. Links are followed and permissions kept. A device or a pipe cannot be
 * replaced, so it is written directly. */
struct tp_replacement {
    int descriptor;
    char *target;
    char *temporary; /* NULL when writing directly */
    bool existed, committed;
};

TP_MUST_CHECK bool tp_replacement_begin(struct tp_replacement *file, const char *path,
                                        struct tp_error *err);

/* With `precious`, the new bytes reach the disk before the old ones are let go. */
TP_MUST_CHECK bool tp_replacement_commit(struct tp_replacement *file, bool precious,
                                         struct tp_error *err);

void tp_replacement_end(struct tp_replacement *file);

/* It may be there already. */
TP_MUST_CHECK bool tp_make_folder(const char *path, struct tp_error *err);

/* Makes a file, whole or not at all. One that is there already is never replaced: that is an error,
 * unless it has these same bytes, as when two jobs of a build both make it. */
TP_MUST_CHECK bool tp_create_file(const char *path, const void *bytes, size_t size,
                                  struct tp_error *err);

#endif
