/* The library never prints, exits or keeps global state. A call that can fail takes `err` last;
 * on failure it fills it and returns false or NULL. Whoever knows the cause words the message,
 * and callers further up add the place as they learn it. */
#ifndef TP_BASE_ERROR_H
#define TP_BASE_ERROR_H

#include <stdbool.h>

#include "base/compiler.h"

struct tp_error {      /* lives on the caller's stack; nothing to free */
    char file[1024];   /* "" when no input is to blame */
    int line, column;  /* from 1; 0 when unknown */
    char message[512]; /* what was found, and what was expected */
    char hint[256];    /* what to try next, or "" */
};

/* Starts a new error, with no place and no hint. */
TP_PRINTF(2, 3) void tp_error_set(struct tp_error *err, const char *format, ...);

/* As tp_error_set, followed by the system's words for `number`, an errno value. */
TP_PRINTF(3, 4) void tp_error_set_system(struct tp_error *err, int number, const char *format, ...);

TP_PRINTF(2, 3) void tp_error_hint(struct tp_error *err, const char *format, ...);

/* Puts "WORDS: " before the message, to say what was being done. */
TP_PRINTF(2, 3) void tp_error_prefix(struct tp_error *err, const char *format, ...);

/* These two yield to a place that is already known, which is the more exact one. */
void tp_error_in_file(struct tp_error *err, const char *file);
void tp_error_at(struct tp_error *err, int line, int column);

/* Each is false, for `return tp_fail(err, ...)`. A hint is added with
 * `return tp_fail(...) || tp_hint(...)`. */
#define tp_fail(...) (tp_error_set(__VA_ARGS__), false)
#define tp_fail_system(...) (tp_error_set_system(__VA_ARGS__), false)
#define tp_fail_memory(err) tp_fail(err, "out of memory")
#define tp_hint(...) (tp_error_hint(__VA_ARGS__), false)
#define tp_while(...) (tp_error_prefix(__VA_ARGS__), false)

#endif
