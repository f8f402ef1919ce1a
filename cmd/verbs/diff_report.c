#include "verbs/diff_report.h"

#include "base/number.h"

static void put_text(struct record *record, const char *name, const char *text)
{
    if (text)
        record_text(record, name, text);
    else
        record_real(record, name, NAN);
}

static void put_cells(struct record *record, struct tp_rect cells)
{
    const int32_t numbers[] = { cells.x, cells.y, cells.width, cells.height };
    char text[TP_COUNT(numbers) * TP_NUMBER_SIZE] = "[", *end = text + record->json;
    for (size_t i = 0; i < TP_COUNT(numbers); i++) {
        end += tp_format_int(end, numbers[i]);
        *end++ = ',';
    }
    end[-1] = record->json ? ']' : '\0';
    *end = '\0';
    if (tp_rect_is_empty(cells))
        put_text(record, "rect", NULL);
    else
        record_number(record, "rect", text);
}

/* Cells have a count and no attribute, so in a line the two share a column. */
static void put_change(struct record *record, const struct tp_change *change,
                       const char *const *side_names)
{
    const struct tp_subject *subject = &change->subject;
    record_text(record, "kind", subject->kind);
    put_text(record, "in", subject->within);
    put_text(record, "name", subject->name);
    put_cells(record, subject->cells);
    if (subject->count > 0)
        record_int(record, "count", (int64_t)subject->count);
    if (subject->count == 0 || record->json)
        put_text(record, "attribute", change->attribute);
    for (size_t side = 0; side_names[side]; side++)
        put_text(record, side_names[side], change->values[side]);
    record_end_row(record);
}

void report_changes(struct record *record, const char *level, const struct tp_changes *changes)
{
    for (size_t i = 0; i < changes->list.count; i++) {
        if (level)
            record_text(record, "level", level);
        record_text(record, "change", tp_fate_names[changes->list.items[i].fate]);
        put_change(record, &changes->list.items[i],
                   (const char *const[]){ "before", "after", NULL });
    }
}

void report_conflicts(struct record *record, const struct tp_changes *conflicts)
{
    for (size_t i = 0; i < conflicts->list.count; i++) {
        record_text(record, "change", "conflict");
        put_change(record, &conflicts->list.items[i],
                   (const char *const[]){ "base", "ours", "theirs", NULL });
    }
}

struct total {
    const struct tp_subject *first;
    size_t counts[TP_FATES];
};

/* The rows about one thing come together, and share its words. */
static bool is_same_subject(const struct tp_subject *a, const struct tp_subject *b)
{
    return a->count == 0 && a->kind == b->kind && a->within == b->within && a->name == b->name;
}

bool report_totals(struct record *record, const char *level, const struct tp_changes *changes,
                   struct tp_error *err)
{
    TP_LIST(struct total) totals = { 0 };
    struct tp_table places = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && i < changes->list.count; i++) {
        const struct tp_change *change = &changes->list.items[i];
        const uint64_t key =
            tp_hash_both(tp_hash_text(change->subject.kind), tp_hash_text(change->subject.within));
        uint32_t place = tp_table_get(&places, key);
        if (place == TP_ABSENT)
            sound = tp_table_put(&places, key, place = (uint32_t)totals.count, err) &&
                    tp_list_push(&totals, ((struct total){ .first = &change->subject }), err);
        if (sound && (i == 0 || change->fate != TP_CHANGED ||
                      !is_same_subject(&change->subject, &change[-1].subject)))
            totals.items[place].counts[change->fate] += TP_MAX(change->subject.count, 1);
    }
    for (size_t i = 0; sound && i < totals.count; i++) {
        if (level)
            record_text(record, "level", level);
        record_text(record, "kind", totals.items[i].first->kind);
        put_text(record, "in", totals.items[i].first->within);
        for (enum tp_fate fate = 0; fate < TP_FATES; fate++)
            record_int(record, tp_fate_names[fate], (int64_t)totals.items[i].counts[fate]);
        record_end_row(record);
    }
    tp_table_release(&places);
    free(totals.items);
    return sound;
}
