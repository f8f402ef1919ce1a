#include "format/layout.h"

#include "base/text.h"
#include "format/spans.h"

#define NONE SIZE_MAX

struct reviser {
    struct tp_output *out;
    bool is_json, has_crlf;
    bool failed;
    struct tp_error ignored;
};

/* One thing in each of the three documents. */
struct versions {
    struct tp_part original, before, after;
};

static size_t size_of(struct tp_part part)
{
    return (size_t)(part.end - part.start);
}

static bool same_text(struct tp_part a, struct tp_part b)
{
    return size_of(a) == size_of(b) && memcmp(a.start, b.start, size_of(a)) == 0;
}

static void keep(struct reviser *reviser, const char *start, const char *end)
{
    tp_put_bytes(reviser->out, start, (size_t)(end - start));
}

/* Writes text of ours, with the original's line ends. */
static void insert(struct reviser *reviser, const char *start, const char *end)
{
    for (const char *line_end;
         reviser->has_crlf && (line_end = memchr(start, '\n', (size_t)(end - start)));
         start = line_end + 1) {
        keep(reviser, start, line_end);
        tp_put(reviser->out, "\r\n");
    }
    keep(reviser, start, end);
}

/* Leaves */

static bool is_gap(char c)
{
    return tp_is_space(c) || c == ',';
}

static const char *skip_while(const char *at, const char *end, bool gaps)
{
    while (at < end && is_gap(*at) == gaps)
        at++;
    return at;
}

static size_t count_words(struct tp_part text)
{
    size_t count = 0;
    for (const char *at = text.start; (at = skip_while(at, text.end, true)) < text.end; count++)
        at = skip_while(at, text.end, false);
    return count;
}

/* What stands between an array's brackets or an element's tags; or the whole, if it is neither. */
static struct tp_part inside(struct tp_part part)
{
    const char *open =
        part.kind == TP_SPAN_CONTENT ? memchr(part.start, '>', size_of(part)) : part.start;
    const char *close =
        part.kind == TP_SPAN_CONTENT ? memrchr(part.start, '<', size_of(part)) : part.end - 1;
    const bool is_wrapped = part.kind == TP_SPAN_CONTENT || part.kind == TP_SPAN_ARRAY;
    return is_wrapped && open && close > open ? (struct tp_part){ .start = open + 1, .end = close }
                                              : part;
}

/* Cells keep the original's spacing, if there are as many as there were. */
static void revise_leaf(struct reviser *reviser, struct versions versions, bool is_cells)
{
    const struct tp_part old = inside(versions.original), new = inside(versions.after);
    if (!is_cells || old.start == versions.original.start || new.start == versions.after.start ||
        count_words(old) != count_words(new)) {
        insert(reviser, versions.after.start, versions.after.end);
        return;
    }
    const char *kept = versions.original.start, *word = new.start;
    for (const char *at = old.start; (at = skip_while(at, old.end, true)) < old.end;) {
        const struct tp_part was = { .start = at, .end = skip_while(at, old.end, false) };
        word = skip_while(word, new.end, true);
        const struct tp_part is = { .start = word, .end = skip_while(word, new.end, false) };
        if (!same_text(was, is)) {
            keep(reviser, kept, was.start);
            keep(reviser, is.start, is.end);
            kept = was.end;
        }
        at = was.end;
        word = is.end;
    }
    keep(reviser, kept, versions.original.end);
}

/* Matching parts */

static bool is_named(struct tp_part part, const char *name)
{
    return part.name_size == strlen(name) && memcmp(part.name, name, part.name_size) == 0;
}

static uint64_t kind_of(struct tp_part part)
{
    return tp_hash(part.name, part.name_size) + part.kind;
}

static uint64_t hash_of_value(const tp_part_list *pairs, const char *name)
{
    for (size_t i = 0; i < pairs->count; i++)
        if (is_named(pairs->items[i], name))
            return tp_hash(pairs->items[i].middle,
                           (size_t)(pairs->items[i].end - pairs->items[i].middle));
    return 0;
}

/* What tells an element or an object from others of its kind: its id, or else its name or place. */
static uint64_t identity_of(struct reviser *reviser, struct tp_part part)
{
    static const char *const keys[] = { "id", "firstgid", "name", "tileid" };
    if (part.kind == TP_SPAN_WORD)
        return tp_hash(part.start, size_of(part));
    if (part.kind == TP_SPAN_ELEMENT)
        part = tp_attributes_of(part);
    else if (part.kind != TP_SPAN_OBJECT)
        return 0;
    tp_part_list pairs = { 0 };
    reviser->failed |= !tp_list_parts(part, &pairs, &reviser->ignored);
    uint64_t identity = 0;
    for (size_t i = 0; identity == 0 && i < TP_COUNT(keys); i++)
        identity = hash_of_value(&pairs, keys[i]);
    if (identity == 0)
        identity = hash_of_value(&pairs, "x") * 31 + hash_of_value(&pairs, "y");
    free(pairs.items);
    return identity;
}

struct sequence {
    tp_part_list parts;
    size_t
        *partners; /* the place of each among the parts of the version before the edit, or NONE */
};

/* Pairs off those that are still single and have equal keys, in their order. `taken` is by place
 * in `before`, and holds the partner's place. */
static void pair_off(struct reviser *reviser, struct sequence *sequence, const tp_part_list *before,
                     size_t *taken, bool by_identity)
{
    struct tp_table firsts = { 0 };
    uint32_t *nexts = tp_alloc(before->count, sizeof *nexts, &reviser->ignored);
    reviser->failed |= !nexts;
    for (size_t i = before->count; !reviser->failed && i-- > 0;) {
        if (taken[i] != NONE)
            continue;
        const uint64_t key =
            kind_of(before->items[i]) ^ (by_identity ? identity_of(reviser, before->items[i]) : 0);
        nexts[i] = tp_table_get(&firsts, key);
        reviser->failed |= !tp_table_put(&firsts, key, (uint32_t)i, &reviser->ignored);
    }
    for (size_t i = 0; !reviser->failed && i < sequence->parts.count; i++) {
        const struct tp_part part = sequence->parts.items[i];
        const uint64_t key = kind_of(part) ^ (by_identity ? identity_of(reviser, part) : 0);
        const uint32_t place = tp_table_get(&firsts, key);
        if (sequence->partners[i] != NONE || place == TP_ABSENT || taken[place] != NONE)
            continue;
        sequence->partners[i] = place;
        taken[place] = i;
        if (nexts[place] != TP_ABSENT)
            reviser->failed |= !tp_table_put(&firsts, key, nexts[place], &reviser->ignored);
    }
    free(nexts);
    tp_table_release(&firsts);
}

static size_t *new_places(struct reviser *reviser, size_t count)
{
    size_t *places = tp_alloc(count, sizeof *places, &reviser->ignored);
    reviser->failed |= !places;
    return places ? memset(places, 0xff, count * sizeof *places) : NULL;
}

/* Returns, for each part of `before`, the place of its partner in the sequence. */
static size_t *match(struct reviser *reviser, struct sequence *sequence, const tp_part_list *before)
{
    size_t *taken = new_places(reviser, before->count);
    sequence->partners = new_places(reviser, sequence->parts.count);
    for (int by_identity = true; taken && sequence->partners && by_identity >= false; by_identity--)
        pair_off(reviser, sequence, before, taken, by_identity);
    return taken;
}

/* Sequences */

struct merger {
    struct sequence original, after;
    tp_part_list before;
    size_t *in_original, *in_after; /* by place in `before` */
    struct tp_part whole;           /* the original's */
    bool has_written;
};

static void revise(struct reviser *reviser, struct versions versions, bool is_cells);

/* Writes what goes before a part: the gap that the original's part at `place` has, or one like it.
 */
static void separate(struct reviser *reviser, struct merger *merger, size_t place)
{
    const struct tp_part *parts = merger->original.parts.items;
    if (!merger->has_written) {
        keep(reviser, merger->whole.start, parts[0].start);
    } else if (place > 0) {
        keep(reviser, parts[place - 1].end, parts[place].start);
    } else {
        const char *space = parts[0].start;
        while (space > merger->whole.start && tp_is_space(space[-1]))
            space--;
        tp_put(reviser->out, reviser->is_json ? "," : "");
        keep(reviser, space, parts[0].start);
    }
    merger->has_written = true;
}

/* Writes the parts after the edit, from `next` on, that have no place in the original. */
static void insert_new(struct reviser *reviser, struct merger *merger, size_t next, size_t near)
{
    for (; next < merger->after.parts.count; next++) {
        const struct tp_part part = merger->after.parts.items[next];
        const size_t partner = merger->after.partners[next];
        if (partner != NONE && merger->in_original[partner] != NONE)
            return;
        if (partner == NONE || !same_text(part, merger->before.items[partner])) {
            separate(reviser, merger, near);
            insert(reviser, part.start, part.end);
        }
    }
}

static void merge(struct reviser *reviser, struct merger *merger, bool is_cells)
{
    insert_new(reviser, merger, 0, 0);
    for (size_t i = 0; i < merger->original.parts.count; i++) {
        const struct tp_part part = merger->original.parts.items[i];
        const size_t before = merger->original.partners[i];
        const size_t after = before == NONE ? NONE : merger->in_after[before];
        if (before != NONE && after == NONE)
            continue;
        separate(reviser, merger, i);
        if (before == NONE) {
            keep(reviser, part.start, part.end);
            continue;
        }
        revise(reviser,
               (struct versions){ part, merger->before.items[before],
                                  merger->after.parts.items[after] },
               part.name ? is_named(part, "data") || is_named(part, "chunk") : is_cells);
        insert_new(reviser, merger, after + 1, i);
    }
    if (!merger->has_written)
        separate(reviser, merger, 0);
    keep(reviser, merger->original.parts.items[merger->original.parts.count - 1].end,
         merger->whole.end);
}

static bool keeps_order(const struct merger *merger)
{
    const size_t *latest = NULL;
    for (const size_t *place = merger->in_after; place < merger->in_after + merger->before.count;
         place++) {
        if (*place != NONE && latest && *place < *latest)
            return false;
        latest = *place == NONE ? latest : place;
    }
    return true;
}

static void revise(struct reviser *reviser, struct versions versions, bool is_cells)
{
    if (same_text(versions.before, versions.after)) {
        keep(reviser, versions.original.start, versions.original.end);
        return;
    }
    struct merger merger = { .whole = versions.original };
    struct tp_error *ignored = &reviser->ignored;
    reviser->failed |= !tp_list_parts(versions.original, &merger.original.parts, ignored) ||
                       !tp_list_parts(versions.before, &merger.before, ignored) ||
                       !tp_list_parts(versions.after, &merger.after.parts, ignored);
    merger.in_original = match(reviser, &merger.original, &merger.before);
    merger.in_after = match(reviser, &merger.after, &merger.before);
    const bool has_parts = merger.original.parts.count > 0 && merger.after.parts.count > 0;
    if (!reviser->failed && has_parts && versions.original.kind == versions.after.kind &&
        keeps_order(&merger))
        merge(reviser, &merger, is_cells);
    else
        revise_leaf(reviser, versions, is_cells && !has_parts);

    free(merger.original.parts.items);
    free(merger.original.partners);
    free(merger.after.parts.items);
    free(merger.after.partners);
    free(merger.before.items);
    free(merger.in_original);
    free(merger.in_after);
}

static bool revise_document(const struct tp_revision *revision,
                            struct tp_part (*root_of)(const char *), struct tp_output *out)
{
    const struct tp_text original = revision->original;
    struct reviser reviser = { .out = out, .is_json = root_of == tp_json_root };
    reviser.has_crlf = strstr(original.bytes, "\r\n") != NULL;
    const struct versions roots = { root_of(original.bytes), root_of(revision->before.bytes),
                                    root_of(revision->after.bytes) };
    if (strlen(original.bytes) != original.size || size_of(roots.original) == 0)
        return false;
    keep(&reviser, original.bytes, roots.original.start);
    revise(&reviser, roots, false);
    keep(&reviser, roots.original.end, original.bytes + original.size);
    return !reviser.failed;
}

bool tp_revise_xml(const struct tp_revision *revision, struct tp_output *out)
{
    return revise_document(revision, tp_xml_root, out);
}

bool tp_revise_json(const struct tp_revision *revision, struct tp_output *out)
{
    return revise_document(revision, tp_json_root, out);
}
