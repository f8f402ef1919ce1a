/* A rule's output, and the writing of it where the rule matched. */
#ifndef TP_EDIT_AUTOMAP_WRITE_H
#define TP_EDIT_AUTOMAP_WRITE_H

#include "edit/automap.h"
#include "edit/automap_objects.h"
#include "edit/automap_rules.h"

/* Set the first five members; call tp_rule_writer_begin, tp_rule_writer_put for each match, and in
 * every case tp_rule_writer_release. The targets must have their layers. */
struct tp_rule_writer {
    struct tp_automap *automap;
    struct tp_adoption *adoption;
    struct tp_rule_layers *layers;
    const struct tp_rule *rule;
    struct tp_rect places; /* holds every match */

    struct tp_outcome *outcomes; /* by index */
    double total_weight;         /* of those that are drawn from */
    struct tp_rect reach;        /* holds every cell that a match could claim */
    uint8_t **claims;            /* by target, a bit for each of those cells; or NULL */
};

TP_MUST_CHECK bool tp_rule_writer_begin(struct tp_rule_writer *writer, struct tp_error *err);

/* `chance` draws one of the indexed outputs. */
TP_MUST_CHECK bool tp_rule_writer_put(struct tp_rule_writer *writer, struct tp_point place,
                                      uint64_t chance, struct tp_error *err);

void tp_rule_writer_release(struct tp_rule_writer *writer);

#endif
