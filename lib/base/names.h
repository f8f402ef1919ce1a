/* Numbers distinct strings 0, 1, 2... in the order that they are met. */
#ifndef TP_BASE_NAMES_H
#define TP_BASE_NAMES_H

#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"

struct tp_names { /* all zeros is none */
    TP_LIST(char *) list;
    struct tp_table places;
};

/* TP_ABSENT for a name that was never added. */
uint32_t tp_names_find(const struct tp_names *names, struct tp_text name);

/* Gives its number, whether it is new or not. */
TP_MUST_CHECK bool tp_names_add(struct tp_names *names, struct tp_text name, uint32_t *number,
                                struct tp_error *err);

TP_MUST_CHECK bool tp_names_add_all(struct tp_names *names, const struct tp_names *others,
                                    struct tp_error *err);

void tp_names_release(struct tp_names *names);

#endif
