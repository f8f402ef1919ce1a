/* What the files that make open country share. */
#ifndef TP_GEN_LAND_H
#define TP_GEN_LAND_H

#include "gen/kinds.h"

struct tp_country {
    struct tp_sketch *sketch;
    struct tp_landscape land;
    int16_t *heights; /* by rows; below 0 is the sea */
    int32_t highland; /* the height at which mountains begin */
};

TP_MUST_CHECK bool tp_run_rivers(const struct tp_country *country, struct tp_error *err);

TP_MUST_CHECK bool tp_lay_roads(const struct tp_country *country, struct tp_error *err);

#endif
