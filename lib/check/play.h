/* What only the prover can tell. */
#ifndef TP_CHECK_PLAY_H
#define TP_CHECK_PLAY_H

#include "check/check.h"
#include "event/quest.h"

/* Makes a quest that begins on the map, which it borrows. Release it even after a failure. */
TP_MUST_CHECK bool tp_quest_to_check(struct tp_quest *quest, const struct tp_checker *checker,
                                     struct tp_map *map, const char *path, struct tp_error *err);

/* Reports the events that are out of reach and, if it `is_to_be_won`, any verdict but the best. */
TP_MUST_CHECK bool tp_check_play(const struct tp_quest *quest, const struct tp_checker *checker,
                                 bool is_to_be_won, struct tp_findings *findings,
                                 struct tp_error *err);

#endif
