/* Paths as maps hold them. A "folder" here is absolute and free of links, dots and a trailing
 * slash, as realpath gives it. Returned strings are the caller's to free. */
#ifndef TP_BASE_PATH_H
#define TP_BASE_PATH_H

#include "base/error.h"

/* Also true of drive letters, URLs and Tiled's ":/" resources, none of which move with a map. */
bool tp_path_is_absolute(const char *path);

/* What follows the last slash. */
const char *tp_path_name(const char *path);

/* From the last dot of the name, or "". */
const char *tp_path_extension(const char *path);

/* The absolute form of a path written in a file in `folder`. Backslashes count as slashes. */
TP_MUST_CHECK char *tp_path_resolve(const char *folder, const char *path, struct tp_error *err);

/* Whether two paths, each written in its folder, are of one file. It need not exist. */
bool tp_same_path(const char *folder, const char *path, const char *other_folder,
                  const char *other);

/* A key that all such paths of one file share. */
uint64_t tp_file_key(const char *folder, const char *path);

/* Respells `*path`, written in folder `from`, for a file in folder `to`. NULL, empty and
 * absolute paths are left as they are. */
TP_MUST_CHECK bool tp_path_rebase(char **path, const char *from, const char *to,
                                  struct tp_error *err);

/* An absolute path, or the way to it from the working directory if that is shorter. */
TP_MUST_CHECK char *tp_path_from_here(const char *path, struct tp_error *err);

/* The folder that `directory` names. */
TP_MUST_CHECK char *tp_folder_named(const char *directory, struct tp_error *err);

/* The folder that holds the file at `path`, or would once it is made. */
TP_MUST_CHECK char *tp_folder_of_file(const char *path, struct tp_error *err);

/* The folder of the file behind a descriptor. For a pipe or anything else with no place,
 * it is the working directory and `*guessed` is set. */
TP_MUST_CHECK char *tp_folder_of_descriptor(int descriptor, bool *guessed, struct tp_error *err);

#endif
