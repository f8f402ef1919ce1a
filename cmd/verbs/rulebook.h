/* A project's rules, from a file of JSON. */
#ifndef VERBS_RULEBOOK_H
#define VERBS_RULEBOOK_H

#include "base/arena.h"
#include "check/rulebook.h"
#include "format/json_spot.h"

struct rules_file { /* all zeros is an empty one */
    struct tp_rulebook book;
    char *entry; /* absolute, or NULL */
    struct tp_input text;
    struct tp_json json;
    struct tp_arena lists;
};

/* Adds to the book. Release the file even after a failure. */
TP_MUST_CHECK bool read_rules(struct rules_file *file, const char *path, struct tp_error *err);

/* Once all maps are checked, fails if a rule names a tile that none of them has. */
TP_MUST_CHECK bool check_tiles_were_known(const struct tp_rulebook *book, struct tp_error *err);

void release_rules(struct rules_file *file);

#endif
