#include "edit/diff_match.h"

#include <string.h>

enum { MAX_TRIES = 16 }; /* of the things with one key, for a clue that has to be confirmed */

struct party {
    struct tp_lineup things;
    uint32_t *partners; /* by place: that of its match in the other party, or TP_ABSENT */
};

static void *thing_at(struct tp_lineup things, uint32_t place)
{
    return place == TP_ABSENT ? NULL : (char *)things.items + place * things.size;
}

static bool has_singles(struct party party)
{
    for (size_t i = 0; i < party.things.count; i++)
        if (party.partners[i] == TP_ABSENT)
            return true;
    return false;
}

/* The singles with one key are a queue. `links` holds what follows each, and then the queues'
 * heads, so that one is taken out of the front as it is out of the middle. */
static bool queue_up(struct party party, const struct tp_clue *clue, struct tp_table *heads,
                     uint32_t *links, struct tp_error *err)
{
    const uint32_t count = (uint32_t)party.things.count;
    for (uint32_t i = count; i-- > 0;) {
        const uint64_t key =
            party.partners[i] == TP_ABSENT ? clue->key(thing_at(party.things, i)) : 0;
        if (key == 0)
            continue;
        uint32_t head = tp_table_get(heads, key);
        links[i] = head == TP_ABSENT ? TP_ABSENT : links[head];
        if (head == TP_ABSENT && !tp_table_put(heads, key, head = count + i, err))
            return false;
        links[head] = i;
    }
    return true;
}

static bool follow_clue(struct party earlier, struct party later, const struct tp_clue *clue,
                        struct tp_error *err)
{
    struct tp_table heads = { 0 };
    uint32_t *links = tp_alloc(2 * later.things.count, sizeof *links, err);
    const bool sound = links && queue_up(later, clue, &heads, links, err);
    for (uint32_t i = 0; sound && i < earlier.things.count; i++) {
        const void *thing = thing_at(earlier.things, i);
        uint32_t at =
            earlier.partners[i] == TP_ABSENT ? tp_table_get(&heads, clue->key(thing)) : TP_ABSENT;
        for (int tries = 0; at != TP_ABSENT && links[at] != TP_ABSENT && tries < MAX_TRIES;
             tries++, at = links[at]) {
            const uint32_t found = links[at];
            if (clue->confirms && !clue->confirms(thing, thing_at(later.things, found)))
                continue;
            earlier.partners[i] = found;
            later.partners[found] = i;
            links[at] = links[found];
            break;
        }
    }
    tp_table_release(&heads);
    free(links);
    return sound;
}

static bool pair_off(struct party earlier, struct party later, const struct tp_clue *clues,
                     bool only_joining, struct tp_error *err)
{
    for (; clues->key && has_singles(earlier) && has_singles(later); clues++)
        if ((clues->joins || !only_joining) && !follow_clue(earlier, later, clues, err))
            return false;
    return true;
}

static struct party party_of(struct tp_lineup things, struct tp_error *err)
{
    uint32_t *partners = tp_alloc(things.count, sizeof *partners, err);
    for (size_t i = 0; partners && i < things.count; i++)
        partners[i] = TP_ABSENT;
    return (struct party){ things, partners };
}

static bool add_match(tp_match_list *matches, const struct tp_lineup sides[TP_SIDES],
                      const uint32_t places[TP_SIDES], struct tp_error *err)
{
    struct tp_match *match = tp_list_add(matches, err);
    for (enum tp_side side = 0; match && side < TP_SIDES; side++) {
        match->places[side] = places[side];
        match->of[side] = thing_at(sides[side], places[side]);
    }
    return match != NULL;
}

bool tp_match_things(tp_match_list *matches, const struct tp_lineup sides[TP_SIDES],
                     const struct tp_clue *clues, struct tp_error *err)
{
    const struct party to_ours = party_of(sides[TP_BASE], err),
                       to_theirs = party_of(sides[TP_BASE], err),
                       ours = party_of(sides[TP_OURS], err),
                       theirs = party_of(sides[TP_THEIRS], err);
    bool *is_old = tp_alloc(ours.things.count, sizeof *is_old, err);
    bool sound = to_ours.partners && to_theirs.partners && ours.partners && theirs.partners &&
                 is_old && pair_off(to_ours, ours, clues, false, err) &&
                 pair_off(to_theirs, theirs, clues, false, err);
    matches->count = 0;
    for (uint32_t i = 0; sound && i < sides[TP_BASE].count; i++) {
        if (to_ours.partners[i] != TP_ABSENT)
            is_old[to_ours.partners[i]] = true;
        sound = add_match(matches, sides,
                          (uint32_t[]){ i, to_ours.partners[i], to_theirs.partners[i] }, err);
    }
    sound = sound && pair_off(ours, theirs, clues, true, err);
    for (uint32_t i = 0; sound && i < ours.things.count; i++)
        sound = is_old[i] ||
                add_match(matches, sides, (uint32_t[]){ TP_ABSENT, i, ours.partners[i] }, err);
    for (uint32_t i = 0; sound && i < theirs.things.count; i++)
        sound = theirs.partners[i] != TP_ABSENT ||
                add_match(matches, sides, (uint32_t[]){ TP_ABSENT, TP_ABSENT, i }, err);
    tp_free_all(to_ours.partners, to_theirs.partners, ours.partners, theirs.partners, is_old);
    return sound;
}

/* Order */

static int by_rank(const void *a, const void *b)
{
    const uint64_t first = ((const struct tp_match *)a)->rank,
                   second = ((const struct tp_match *)b)->rank;
    return (first > second) - (first < second);
}

void tp_sort_matches(struct tp_match *matches, size_t count)
{
    if (count > 1)
        qsort(matches, count, sizeof *matches, by_rank);
}

static bool has(const struct tp_match *match, enum tp_side side)
{
    return match->places[side] != TP_ABSENT;
}

static bool is_shared(const struct tp_match *match)
{
    return has(match, TP_BASE) && has(match, TP_OURS) && has(match, TP_THEIRS);
}

/* How many of the chosen matches, which are in this side's order, come before a place of its. */
static size_t count_before(const struct tp_match *matches, const uint32_t *chosen, size_t count,
                           enum tp_side side, uint32_t place)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (matches[chosen[middle]].places[side] < place)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* The longest run of them that is still in the base's order has not moved, and the rest have. There
 * may be several such runs, so in a merge only what both sides have is looked at: then two sides
 * that made the same move are seen to. */
static void mark_moves(struct tp_match *matches, size_t count, enum tp_side side, uint32_t *ends,
                       uint32_t *previous)
{
    bool is_merge = false;
    for (size_t i = 0; i < count; i++)
        is_merge |= has(&matches[i], TP_THEIRS);
    size_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        matches[i].moved[side] = has(&matches[i], TP_BASE) && has(&matches[i], side) &&
                                 (!is_merge || has(&matches[i], tp_other_side(side)));
        if (!matches[i].moved[side])
            continue;
        const size_t length = count_before(matches, ends, longest, side, matches[i].places[side]);
        previous[i] = length > 0 ? ends[length - 1] : TP_ABSENT;
        ends[length] = i;
        longest = TP_MAX(longest, length + 1);
    }
    for (uint32_t i = longest > 0 ? ends[longest - 1] : TP_ABSENT; i != TP_ABSENT; i = previous[i])
        matches[i].moved[side] = false;
}

static bool is_fixed(const struct tp_match *match)
{
    return is_shared(match) && !match->moved[TP_OURS] && !match->moved[TP_THEIRS];
}

static enum tp_side placer_of(const struct tp_match *match)
{
    if (has(match, TP_THEIRS) &&
        (!has(match, TP_OURS) || (match->moved[TP_THEIRS] && !match->moved[TP_OURS])))
        return TP_THEIRS;
    return has(match, TP_OURS) ? TP_OURS : TP_BASE;
}

/* Those that nobody moved part the list into gaps. A gap holds what ours put there, then what
 * theirs did, and then the fixed one that ends it. */
static void rank(struct tp_match *matches, size_t count, uint32_t *fixed)
{
    size_t fixed_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_fixed(&matches[i]))
            fixed[fixed_count++] = i;
    for (size_t i = 0; i < count; i++) {
        struct tp_match *match = &matches[i];
        const enum tp_side side = placer_of(match);
        const uint64_t gap = count_before(matches, fixed, fixed_count, side, match->places[side]);
        match->rank =
            gap << 34 | (uint64_t)(is_fixed(match) ? TP_SIDES : side) << 32 | match->places[side];
        match->is_torn =
            match->moved[TP_OURS] && match->moved[TP_THEIRS] &&
            gap != count_before(matches, fixed, fixed_count, TP_THEIRS, match->places[TP_THEIRS]);
    }
}

/* Finds one that has been put after another, though `side` has it before, and either the `other`
 * side agrees or, if that is the base, the change is being undone. `tree` is a Fenwick tree of
 * greatest weights, by how far from the side's `last` place each stands. */
static struct tp_match *find_wronged(struct tp_match *matches, size_t count, enum tp_side side,
                                     enum tp_side other, uint32_t last, uint32_t *tree, size_t size)
{
    memset(tree, 0, size * sizeof *tree);
    for (size_t i = 0; i < count; i++) {
        if (!is_shared(&matches[i]))
            continue;
        const uint32_t place = matches[i].places[other], weight = other == TP_BASE ? ~place : place;
        const size_t slot = last - matches[i].places[side] + 1;
        for (size_t at = slot; at > 0; at &= at - 1)
            if (tree[at] > weight)
                return &matches[i];
        for (size_t at = slot; at < size; at += at & -at)
            tree[at] = TP_MAX(tree[at], weight);
    }
    return NULL;
}

/* Moves that can each be made may still undo one another. */
static bool check_order(struct tp_match *matches, size_t count, enum tp_side side,
                        struct tp_error *err)
{
    uint32_t first = UINT32_MAX, last = 0;
    for (size_t i = 0; i < count; i++) {
        if (matches[i].is_torn)
            return true;
        first = is_shared(&matches[i]) ? TP_MIN(first, matches[i].places[side]) : first;
        last = is_shared(&matches[i]) ? TP_MAX(last, matches[i].places[side]) : last;
    }
    if (first >= last)
        return true;
    const size_t size = (size_t)(last - first) + 2;
    uint32_t *tree = tp_alloc(size, sizeof *tree, err);
    struct tp_match *wronged = NULL;
    if (tree &&
        ((wronged = find_wronged(matches, count, side, TP_BASE, last, tree, size)) ||
         (wronged = find_wronged(matches, count, side, tp_other_side(side), last, tree, size))))
        wronged->is_torn = true;
    free(tree);
    return tree != NULL;
}

bool tp_order_matches(struct tp_match *matches, size_t count, struct tp_error *err)
{
    uint32_t *scratch = tp_alloc(2 * count, sizeof *scratch, err);
    if (!scratch)
        return false;
    for (size_t i = 0; i < count; i++)
        matches[i].rank = matches[i].places[TP_BASE];
    tp_sort_matches(matches, count);
    mark_moves(matches, count, TP_OURS, scratch, scratch + count);
    mark_moves(matches, count, TP_THEIRS, scratch, scratch + count);
    rank(matches, count, scratch);
    tp_sort_matches(matches, count);
    free(scratch);
    return check_order(matches, count, TP_OURS, err) && check_order(matches, count, TP_THEIRS, err);
}
