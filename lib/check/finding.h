/* What a check has to say about a map. */
#ifndef TP_CHECK_FINDING_H
#define TP_CHECK_FINDING_H

#include "model/map.h"

enum tp_severity { TP_OFF, TP_NOTE, TP_WARNING, TP_ERROR };

extern const char *const tp_severity_names[];

enum tp_rule {
    TP_RULE_UNREADABLE,
    TP_RULE_UNKNOWN_TILE,
    TP_RULE_MISSING_IMAGE,
    TP_RULE_MISSING_FILE,
    TP_RULE_DUPLICATE_ID,
    TP_RULE_DANGLING_REFERENCE,
    TP_RULE_MERGE_CONFLICT,
    TP_RULE_BAD_EVENT,
    TP_RULE_BAD_WARP,
    TP_RULE_BAD_START,
    TP_RULE_UNWINNABLE,
    TP_RULE_SOFTLOCK,

    TP_RULE_UNDECIDED,
    TP_RULE_STALE_IMAGE_SIZE,
    TP_RULE_UNREADABLE_IMAGE,
    TP_RULE_UNKNOWN_FRAME,
    TP_RULE_MISSING_ATTACHMENT,
    TP_RULE_BAD_ATTRIBUTE,
    TP_RULE_OFF_MAP,
    TP_RULE_UNSET_VARIABLE,
    TP_RULE_HIDDEN_EVENT,
    TP_RULE_OUT_OF_REACH,

    /* A project's own demands */
    TP_RULE_LAYERS,
    TP_RULE_SIZE,
    TP_RULE_TILE_SIZE,
    TP_RULE_ORIENTATION,
    TP_RULE_TILESETS,
    TP_RULE_BANNED_TILES,
    TP_RULE_NO_EMPTY,
    TP_RULE_SEALED_BORDER,
    TP_RULE_REACHABLE,
    TP_RULE_COUNTS,
    TP_RULE_ON_GRID,
    TP_RULE_PROPERTIES,
    TP_RULE_NO_STACK,
    TP_RULES
};

extern const char *const tp_rule_names[];

static inline enum tp_severity tp_usual_severity(enum tp_rule rule)
{
    return rule >= TP_RULE_UNDECIDED && rule < TP_RULE_LAYERS ? TP_WARNING : TP_ERROR;
}

struct tp_site { /* all zeros is the map as a whole */
    const char *layer;
    bool has_cell;
    struct tp_point cell;
};

static inline struct tp_site tp_site_of_cell(const struct tp_layer *layer, struct tp_point cell)
{
    return (struct tp_site){ layer && layer->name ? layer->name : "", true, cell };
}

struct tp_finding {
    enum tp_rule rule;
    struct tp_site site;
    char *message, *layer; /* the second is the site's */
    char *file;            /* if it is about another map of the same quest; or NULL */
};

enum { TP_MAX_FINDINGS = 10000 }; /* of one rule in one map; the rest are only counted */

/* A failure is remembered, so a check need not stop for one. */
struct tp_findings { /* all zeros is none */
    TP_LIST(struct tp_finding) list;
    size_t counts[TP_RULES];
    bool failed; /* for lack of memory */
};

/* Returns the finding, or NULL if it was not kept. */
TP_PRINTF(4, 5)
struct tp_finding *tp_report(struct tp_findings *findings, enum tp_rule rule, struct tp_site site,
                             const char *format, ...);

/* The same, in the words of an error. */
struct tp_finding *tp_report_error(struct tp_findings *findings, enum tp_rule rule,
                                   struct tp_site site, const struct tp_error *err);

void tp_findings_release(struct tp_findings *findings);

#endif
