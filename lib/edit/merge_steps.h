/* A merge under way, for the files that each do a part of it. Its changes are the conflicts. */
#ifndef TP_EDIT_MERGE_STEPS_H
#define TP_EDIT_MERGE_STEPS_H

#include "edit/diff_words.h"

struct tp_merger {
    struct tp_sides sides;
    TP_LIST(struct tp_layer *) asides; /* of their work, that wait to go in the conflicts' group */
};

enum tp_ruling { TP_KEEP_OURS, TP_TAKE_THEIRS, TP_CLASH };

/* Of a value that each side has, or a digest of it. */
static inline enum tp_ruling tp_verdict_of(uint64_t base, uint64_t ours, uint64_t theirs)
{
    return theirs == base || theirs == ours ? TP_KEEP_OURS
           : ours == base                   ? TP_TAKE_THEIRS
                                            : TP_CLASH;
}

/* Whether the base had it, and just one side has removed it. The leading side has kept it. */
static inline bool tp_is_half_removed(const struct tp_match *match)
{
    return match->of[TP_BASE] && !match->of[TP_OURS] != !match->of[TP_THEIRS];
}

/* An infinite map that is made finite is, too. */
static inline bool tp_is_resized(const struct tp_map *old, const struct tp_map *now)
{
    return !now->infinite && (old->infinite || !tp_same_size(old->grid.size, now->grid.size));
}

/* Says that one side removed what the other has changed, or needs. */
TP_MUST_CHECK bool tp_note_removal(struct tp_sides *sides, struct tp_subject subject,
                                   const struct tp_match *match, const char *why_kept);

/* All its traits. The base's thing may be NULL. */
TP_MUST_CHECK bool tp_merge_thing(struct tp_sides *sides, struct tp_subject subject,
                                  const struct tp_schema *schema, void *const things[TP_SIDES]);

/* If a side was resized, gives all three the frame that the result will have. Sets `*is_askew`, and
 * notes a conflict, if the two sides' cells cannot be lined up for certain. Match the objects
 * before it, and again after. */
TP_MUST_CHECK bool tp_merge_frames(struct tp_sides *sides, bool *is_askew);

/* The cells, legend and squares of a layer that both sides have. */
TP_MUST_CHECK bool tp_merge_contents(struct tp_merger *merger, const char *name,
                                     const struct tp_match *layer);

/* Whether a side has changed any of those. */
TP_MUST_CHECK bool tp_find_contents_changed(const struct tp_match *layer, enum tp_side side,
                                            bool *changed, struct tp_error *err);

/* With their objects. The matches of both are of no use afterwards. */
TP_MUST_CHECK bool tp_merge_stack(struct tp_merger *merger);

/* Once ours has all the layers that it will have. */
TP_MUST_CHECK bool tp_merge_tilesets(struct tp_sides *sides);

#endif
