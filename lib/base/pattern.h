/* Regular expressions: POSIX's extended ones, in which \d, \w, \s and their capitals work too. */
#ifndef TP_BASE_PATTERN_H
#define TP_BASE_PATTERN_H

#include <regex.h>

#include "base/error.h"

/* If it succeeds, the caller calls regfree. */
TP_MUST_CHECK bool tp_pattern_compile(const char *perl, regex_t *regex, struct tp_error *err);

#endif
