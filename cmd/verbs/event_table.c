/* Events as a table, going out and coming in. */
#include <strings.h>

#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/input.h"
#include "cli/report.h"
#include "edit/assign.h"
#include "edit/events.h"
#include "format/json_spot.h"
#include "format/rows.h"
#include "model/action.h"
#include "verbs/event.h"

enum column { NAME, X, Y, DO, W, H, ON, WHEN, ONCE, COLUMNS };

static const char *const column_names[] = { "name", "x",  "y",    "do",   "w",
                                            "h",    "on", "when", "once", NULL };

static bool record_event(struct record *record, const struct tp_event *event, int32_t number,
                         const struct tp_map *map, const char *folder, struct tp_error *err)
{
    const struct tp_rect box = tp_event_box(event);
    char *actions = NULL;
    double once = 0;
    const bool sound = tp_set_text(&actions, event->actions, err) &&
                       tp_actions_rebase(&actions, map->folder, folder, err) &&
                       (!*event->once || tp_parse_quantity(event->once, &once) ||
                        tp_fail(err, "once is \"%s\", expected true or false", event->once));
    record_text(record, "name", event->name);
    record_int(record, "x", box.x);
    record_int(record, "y", box.y);
    record_int(record, "w", box.width);
    record_int(record, "h", box.height);
    record_text(record, "on", *event->on ? event->on : tp_trigger_names[TP_ON_STEP]);
    record_text(record, "when", event->when);
    record_text(record, "do", actions);
    record_bool(record, "once", once != 0);
    record_int(record, "number", number);
    record_end_row(record);
    free(actions);
    return sound || tp_while_event(event, err);
}

static bool tabulate(struct tp_map *map, const struct cli_reply *reply, bool as_csv,
                     const char *folder, struct tp_error *err)
{
    tp_event_list events = { 0 };
    struct tp_rect bounds;
    struct tp_layer *layer = NULL;
    int32_t *numbers = NULL;
    bool sound =
        tp_map_list_events(map, &events, err) && tp_map_bounds(map, &bounds, err) &&
        (!reply->mark || (layer = tp_start_mark(map, reply->mark, bounds, TP_INTEGERS, err))) &&
        (numbers = tp_number_events(map, &events, layer, err));
    if (sound && !reply->mark) {
        struct record record = record_begin(reply);
        record.is_csv = as_csv;
        tp_put(reply->out, as_csv ? "name,x,y,w,h,on,when,do,once,number\n" : "");
        for (size_t i = 0; sound && i < events.count; i++)
            sound = record_event(&record, &events.items[i], numbers[i], map, folder, err);
        record_end(&record);
    }
    tp_free_all(events.items, numbers);
    return sound;
}

bool event_list(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                struct tp_error *err)
{
    (void)parsed;
    char *folder = tp_folder_named(".", err);
    const bool sound = folder && tabulate(map, reply, false, folder, err);
    free(folder);
    return sound;
}

bool event_export(struct tp_map *map, const void *parsed, struct cli_reply *reply,
                  struct tp_error *err)
{
    if (reply->mark)
        return event_list(map, parsed, reply, err);
    if (reply->format && strcasecmp(reply->format, "json") == 0)
        reply->json = true;
    char *folder = tp_folder_of_descriptor(reply->out->drains ? reply->out->descriptor : -1,
                                           &(bool){ false }, err);
    const bool sound = folder && tabulate(map, reply, !reply->json, folder, err);
    free(folder);
    return sound;
}

static bool take_json_row(struct tp_table_rows *rows, struct tp_spot item, struct tp_error *err)
{
    struct tp_row *row = tp_list_add(&rows->list, err);
    for (size_t i = 0; row && i < COLUMNS; i++) {
        const struct tp_spot member = tp_spot_member(&item, column_names[i]);
        char number[TP_NUMBER_SIZE];
        tp_format_real(number, json_is_boolean(member.value) ? json_is_true(member.value)
                                                             : json_number_value(member.value));
        const char *text = json_is_string(member.value) ? json_string_value(member.value)
                           : member.value               ? number
                                                        : "";
        if (json_is_array(member.value) || json_is_object(member.value) ||
            (!member.value && i <= DO))
            return tp_spot_fail(&member, "a string or a number", err);
        rows->has[i] |= member.value != NULL;
        if (!(row->fields[i] = tp_arena_text(&rows->text, text, strlen(text), err)))
            return false;
    }
    return row != NULL;
}

/* A column that we do not know may be the one that is missing, under another name. */
static void note_strangers(const struct tp_table_rows *rows)
{
    for (size_t i = 0; !(rows->has[ON] && rows->has[WHEN]) && i < rows->heading.count; i++) {
        const char *heading = tp_skip_space(rows->heading.items[i]);
        bool is_known = !*heading || strcasecmp(heading, "number") == 0;
        for (size_t j = 0; j < COLUMNS; j++)
            is_known |= strcasecmp(heading, column_names[j]) == 0;
        if (!is_known)
            cli_report_note("mapevent",
                            "the column \"%s\" is passed over; triggers go in \"on\", and "
                            "conditions in \"when\"",
                            heading);
    }
}

static bool read_table(const char *path, struct tp_table_rows *rows, struct tp_error *err)
{
    struct tp_input text;
    struct tp_json json = { 0 };
    bool sound = cli_read_file(path, &text, err) && tp_input_heed_mark(&text, err);
    if (sound && *tp_skip_space(text.next) != '[')
        sound = tp_table_rows_read(rows, &text, (struct tp_columns){ column_names, DO + 1, false },
                                   err);
    else
        sound = sound && tp_json_read(&json, &text, tp_cut_nothing, err);
    const struct tp_spot root = { .value = json.root };
    for (size_t i = 0; sound && i < tp_spot_count(&root); i++)
        sound = take_json_row(rows, tp_spot_item(&root, i), err);
    if (sound)
        note_strangers(rows);
    tp_json_release(&json);
    tp_input_release(&text);
    return sound;
}

/* Some programs save a column of whole numbers as 3.0. */
static bool read_number(const struct tp_row *row, enum column column, bool may_be_blank,
                        int32_t *number, struct tp_error *err)
{
    const char *text = tp_skip_space(row->fields[column]);
    double value = column >= W;
    const char *end = *text || !may_be_blank ? tp_scan_real(text, &value) : text;
    if (!end || *tp_skip_space(end) || !tp_is_integer_value(value))
        return tp_fail(err, "%s: found \"%s\", expected a whole number", column_names[column],
                       text);
    *number = (int32_t)value;
    return true;
}

static bool read_choice(const struct tp_row *row, enum column column, const char *const *words,
                        int *index, struct tp_error *err)
{
    const char *text = tp_skip_space(row->fields[column]);
    for (*index = 0; *text && words[*index]; ++*index)
        if (strncasecmp(text, words[*index], strlen(words[*index])) == 0 &&
            !*tp_skip_space(text + strlen(words[*index])))
            return true;
    return !*text || tp_parse_word(text, words, index, err) ||
           tp_while(err, "%s", column_names[column]);
}

static bool read_draft(const struct tp_table_rows *rows, const struct tp_row *row,
                       struct tp_event_draft *draft, struct tp_error *err)
{
    static const char *const truths[] = { "false", "true", "no", "yes", "0", "1", NULL };
    int on, once;
    if (!read_choice(row, ON, tp_trigger_names, &on, err) ||
        !read_choice(row, ONCE, truths, &once, err))
        return false;
    draft->name = row->fields[NAME];
    draft->on = rows->has[ON] ? tp_trigger_names[on] : NULL;
    draft->when = rows->has[WHEN] ? row->fields[WHEN] : NULL;
    draft->once = rows->has[ONCE] ? truths[once % 2] : NULL;
    draft->actions = row->fields[DO];
    return read_number(row, X, on == TP_ON_START, &draft->cells.x, err) &&
           read_number(row, Y, on == TP_ON_START, &draft->cells.y, err) &&
           read_number(row, W, true, &draft->cells.width, err) &&
           read_number(row, H, true, &draft->cells.height, err) &&
           tp_check_cells(draft->cells, err);
}

/* An event by where it is, since adding others moves it in memory. */
struct seat {
    struct tp_layer *layer;
    size_t index;
    size_t row;        /* plus 1; 0 if the table does not have it */
    uint32_t namesake; /* the next seat, or TP_ABSENT */
};

struct importer {
    struct tp_map *map;
    struct tp_table_rows rows;
    TP_LIST(struct seat) seats;     /* in table order */
    struct tp_table first_seats;    /* that no row has yet claimed, by the hash of the name */
    struct tp_found_object *placed; /* by row */
};

static struct tp_found_object sitter(struct seat seat)
{
    return (struct tp_found_object){ seat.layer, &seat.layer->objects.items[seat.index] };
}

static bool add_seat(struct importer *importer, struct tp_found_object found, struct tp_error *err)
{
    const struct seat seat = { found.layer, (size_t)(found.object - found.layer->objects.items), 0,
                               TP_ABSENT };
    return tp_list_push(&importer->seats, seat, err);
}

static bool list_seats(struct importer *importer, struct tp_error *err)
{
    tp_event_list events = { 0 };
    bool sound = tp_map_list_events(importer->map, &events, err);
    for (size_t i = 0; sound && i < events.count; i++)
        sound = add_seat(importer,
                         (struct tp_found_object){ events.items[i].layer, events.items[i].object },
                         err);
    for (size_t i = events.count; sound && i-- > 0;) {
        const uint64_t key = tp_hash(events.items[i].name, strlen(events.items[i].name));
        importer->seats.items[i].namesake = tp_table_get(&importer->first_seats, key);
        sound = tp_table_put(&importer->first_seats, key, (uint32_t)i, err);
    }
    free(events.items);
    return sound;
}

/* Each row claims the next event of its name, or a new one. */
static bool claim_seat(struct importer *importer, size_t row, const char *layer,
                       struct tp_error *err)
{
    const char *name = importer->rows.list.items[row].fields[NAME];
    uint32_t seat = tp_table_get(&importer->first_seats, tp_hash(name, strlen(name)));
    while (seat != TP_ABSENT && importer->seats.items[seat].row > 0)
        seat = importer->seats.items[seat].namesake;
    struct tp_found_object added;
    if (seat == TP_ABSENT
            ? !tp_add_event(importer->map, layer, &added, err) || !add_seat(importer, added, err)
            : !tp_table_put(&importer->first_seats, tp_hash(name, strlen(name)), seat, err))
        return false;
    importer->seats.items[seat == TP_ABSENT ? importer->seats.count - 1 : seat].row = row + 1;
    return true;
}

/* The claimed events change seats, to be in the order of their rows. */
static bool reseat(struct importer *importer, struct tp_error *err)
{
    struct tp_object *objects = tp_alloc(importer->rows.list.count, sizeof *objects, err);
    for (size_t i = 0; objects && i < importer->seats.count; i++)
        if (importer->seats.items[i].row > 0)
            objects[importer->seats.items[i].row - 1] = *sitter(importer->seats.items[i]).object;
    for (size_t i = 0, row = 0; objects && i < importer->seats.count; i++) {
        if (importer->seats.items[i].row == 0)
            continue;
        importer->placed[row] = sitter(importer->seats.items[i]);
        *importer->placed[row].object = objects[row];
        tp_layer_forget_objects(importer->placed[row++].layer);
    }
    free(objects);
    return objects != NULL;
}

/* All are written before any is checked, since one may name another as a position. */
static bool write_rows(struct importer *importer, const char *folder, struct tp_error *err)
{
    for (int checking = false; checking <= true; checking++) {
        for (size_t i = 0; i < importer->rows.list.count; i++) {
            const struct tp_row *row = &importer->rows.list.items[i];
            struct tp_event_draft draft = { .folder = folder };
            if (checking ? tp_check_event(importer->map, importer->placed[i], err)
                         : read_draft(&importer->rows, row, &draft, err) &&
                               tp_revise_event(importer->map, importer->placed[i], &draft, err))
                continue;
            tp_error_at(err, row->line, 0);
            return row->line == 0 && tp_while(err, "[%zu]", i);
        }
    }
    return true;
}

bool event_import(struct tp_map *map, const void *parsed, struct tp_error *err)
{
    const struct event_args *args = parsed;
    struct importer importer = { .map = map };
    char *folder = NULL;
    bool sound =
        read_table(args->file, &importer.rows, err) && (folder = cli_folder_of(args->file, err)) &&
        list_seats(&importer, err) &&
        (importer.placed = tp_alloc(importer.rows.list.count, sizeof *importer.placed, err));
    for (size_t i = 0; sound && i < importer.rows.list.count; i++)
        sound = claim_seat(&importer, i, args->layer, err);
    sound = sound && reseat(&importer, err) && write_rows(&importer, folder, err);
    for (size_t i = importer.seats.count; sound && args->replace && i-- > 0;)
        if (importer.seats.items[i].row == 0)
            tp_vacate_object(map, sitter(importer.seats.items[i]));
    for (size_t i = 0; i < map->layers.count; i++)
        tp_layer_close_vacancies(map->layers.items[i]);
    if (!sound)
        tp_error_in_file(err, cli_input_name(args->file));
    tp_table_rows_release(&importer.rows);
    tp_table_release(&importer.first_seats);
    tp_free_all(importer.seats.items, importer.placed, folder);
    return sound;
}
