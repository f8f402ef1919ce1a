/* Notices every allocation that fails. Code that only tries something, such as measuring an image
 * that may be missing, takes a failure for a no, and jansson drops a byte that it has no room for.
 * So after one, no result can be trusted, and none is written. */
#ifndef CLI_SHORTAGE_H
#define CLI_SHORTAGE_H

#include "base/error.h"

/* Starts to watch, and forgets any earlier failure. */
void cli_watch_memory(void);

/* Fails if an allocation has, since then. */
TP_MUST_CHECK bool cli_check_memory(struct tp_error *err);

/* If one has, makes that the error's cause. */
void cli_blame_memory(struct tp_error *err);

#endif
