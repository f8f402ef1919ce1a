#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(char *text, size_t size, const char *tail)
{
    strncat(text, tail, size - strlen(text) - 1);
}

void tp_error_set(struct tp_error *err, const char *format, ...)
{
    err->file[0] = err->hint[0] = '\0';
    err->line = err->column = 0;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void tp_error_set_system(struct tp_error *err, int number, const char *format, ...)
{
    char words[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    tp_error_set(err, "%s: %s", words, strerror(number));
}

void tp_error_hint(struct tp_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->hint, sizeof err->hint, format, arguments);
    va_end(arguments);
}

void tp_error_prefix(struct tp_error *err, const char *format, ...)
{
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    append(message, sizeof message, ": ");
    append(message, sizeof message, err->message);
    memcpy(err->message, message, sizeof message);
}

void tp_error_in_file(struct tp_error *err, const char *file)
{
    if (!err->file[0])
        snprintf(err->file, sizeof err->file, "%s", file);
}

void tp_error_at(struct tp_error *err, int line, int column)
{
    if (!err->file[0] && err->line == 0) {
        err->line = line;
        err->column = column;
    }
}
