/* Validation. Each map is checked alone, on any thread; what needs other maps is noted in its
 * dossier, and settled when all have been seen. */
#ifndef TP_CHECK_CHECK_H
#define TP_CHECK_CHECK_H

#include "check/rulebook.h"
#include "check/shelf.h"

struct tp_loose_end { /* a warp to another map, or a variable that this map reads and never sets */
    char *subject;    /* that map's absolute path, or the variable */
    char *place;      /* on that map */
    char *fault;      /* once that map has been looked at */
    size_t draft;     /* the finding that it would be, short of the fault */
};

struct tp_dossier { /* all zeros is an empty one */
    char *path;     /* absolute and free of links; NULL if the map has no file of its own */
    bool is_entry;  /* a quest begins on it */
    struct tp_findings findings;

    struct tp_findings drafts;
    TP_LIST(struct tp_loose_end) warps, unset;
    struct tp_names written; /* the variables that it sets, or says are external */
    bool has_win, is_proved;
    bool is_whole_game;         /* it has a start and a win, and warps nowhere */
    struct tp_findings of_play; /* that stand only if the map is a game in itself */
};

typedef struct tp_map *tp_map_opener(const char *path, struct tp_error *err);

struct tp_checker {
    const struct tp_rulebook *book;
    tp_map_opener *open; /* the map that a warp names */
    bool has_one_map;    /* which may then be the entry to a quest of several */
};

/* Set the dossier's path first. The map is left as it was. */
TP_MUST_CHECK bool tp_check_map(const struct tp_checker *checker, struct tp_shelf *shelf,
                                struct tp_map *map, struct tp_dossier *dossier,
                                struct tp_error *err);

/* Adds to each dossier's findings those that take more than one map. */
TP_MUST_CHECK bool tp_check_together(const struct tp_checker *checker, struct tp_dossier **dossiers,
                                     size_t count, struct tp_error *err);

void tp_dossier_release(struct tp_dossier *dossier);

#endif
