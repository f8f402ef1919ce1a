#include "model/event.h"

#include "base/nearest.h"
#include "model/action.h"

const char *const tp_trigger_names[] = { "step", "action", "start", NULL };

static const char *text_of(const struct tp_resolved *resolved, const char *name)
{
    const struct tp_property *property = tp_resolved_property(resolved, name);
    return property ? tp_or_empty(property->value) : "";
}

bool tp_event_of(struct tp_map *map, struct tp_found_object found, struct tp_event *event,
                 struct tp_error *err)
{
    struct tp_object *object = found.object;
    struct tp_resolved resolved;
    event->object = NULL;
    if (object->class_name ? !tp_same_text(object->class_name, "event")
                           : !object->template_path && object->tile == TP_EMPTY)
        return true;
    if (!tp_object_resolve(map, object, &resolved, err))
        return false;
    if (!tp_same_text(tp_resolved_class(&resolved), "event") ||
        !tp_resolved_property(&resolved, "do"))
        return true;
    *event = (struct tp_event){
        .layer = found.layer,
        .object = object,
        .name = tp_or_empty(resolved.object.name),
        .on = text_of(&resolved, "on"),
        .when = text_of(&resolved, "when"),
        .actions = text_of(&resolved, "do"),
        .once = text_of(&resolved, "once"),
        .cover = tp_cover_of(map, found.layer, &resolved),
    };
    return true;
}

bool tp_map_list_events(struct tp_map *map, tp_event_list *events, struct tp_error *err)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            struct tp_event event;
            if (!tp_event_of(map, (struct tp_found_object){ layer, &layer->objects.items[j] },
                             &event, err) ||
                (event.object && !tp_list_push(events, event, err)))
                return false;
        }
    }
    return true;
}

bool tp_while_event(const struct tp_event *event, struct tp_error *err)
{
    if (*event->name)
        return tp_while(err, "event \"%s\"", event->name);
    return tp_while(err, "the event at %d,%d", event->cover.middle.x, event->cover.middle.y);
}

static const struct form {
    const char *verb, *arguments;
    enum tp_deed_kind kind;
    size_t least, most;
} forms[] = {
    { "say", " 'TEXT'", TP_SAY, 1, 1 },
    { "emit", " NAME", TP_EMIT, 1, 1 },
    { "set", " NAME [VALUE]", TP_SET, 1, 2 },
    { "clear", " NAME", TP_SET, 1, 1 },
    { "add", " NAME N", TP_ADD, 2, 2 },
    { "tile", " X,Y TILE [LAYER]", TP_TILE, 2, 3 },
    { "warp", " [MAP] X,Y", TP_WARP, 1, 2 },
    { "win", "", TP_WIN, 0, 0 },
    { "lose", "", TP_LOSE, 0, 0 },
};

struct reader {
    struct tp_map *map;
    struct tp_names *variables;
    struct tp_action action;
    char *words[TP_MAX_ACTION_WORDS]; /* without their quotes */
    size_t at;                        /* the word that a failure is about */
    struct tp_error *err;
};

static const char *word(struct reader *reader, size_t index)
{
    return reader->words[reader->at = index];
}

static const struct form *find_form(struct reader *reader)
{
    struct tp_nearest nearest = { .typed = word(reader, 0) };
    for (const struct form *form = forms; form < forms + TP_COUNT(forms); form++) {
        const size_t count = reader->action.count - 1;
        tp_nearest_offer(&nearest, form->verb);
        if (strcmp(form->verb, nearest.typed) != 0)
            continue;
        if (count >= form->least && count <= form->most)
            return form;
        reader->at = count > form->most ? TP_MIN(form->most + 1, TP_MAX_ACTION_WORDS - 1) : 0;
        tp_error_set(reader->err, "too %s words, expected %s%s",
                     count < form->least ? "few" : "many", form->verb, form->arguments);
        if (count > form->most)
            tp_error_hint(reader->err, "put text in straight quotes, and ; between actions");
        return NULL;
    }
    tp_error_set(reader->err, "there is no action \"%s\"", nearest.typed);
    tp_nearest_hint(&nearest, "actions", reader->err);
    return NULL;
}

static bool read_tile(struct reader *reader, struct tp_deed *deed)
{
    struct tp_map *map = reader->map;
    return tp_map_parse_position(map, word(reader, 1), &deed->cell, reader->err) &&
           tp_map_parse_tile(map, word(reader, 2), &deed->tile, reader->err) &&
           (deed->layer = tp_map_find_layer(map, reader->action.count > 3 ? word(reader, 3) : NULL,
                                            reader->err)) &&
           tp_layer_expect(deed->layer, TP_LAYER_TILES, reader->err);
}

static bool read_deed(struct reader *reader, struct tp_deed *deed)
{
    struct tp_error *err = reader->err;
    const struct form *form = find_form(reader);
    const bool has_second = reader->action.count > 2;
    if (!form)
        return false;
    switch (deed->kind = form->kind) {
    case TP_SAY:
    case TP_EMIT:
        return tp_set_text(&deed->text, word(reader, 1), err);
    case TP_SET:
    case TP_ADD:
        deed->amount = strcmp(form->verb, "set") == 0;
        return tp_parse_variable(tp_text_of(word(reader, 1)), reader->variables, &deed->variable,
                                 err) &&
               (!has_second || tp_parse_value(tp_text_of(word(reader, 2)), &deed->amount, err));
    case TP_TILE:
        return read_tile(reader, deed);
    case TP_WARP:
        return has_second ? tp_set_text(&deed->text, word(reader, 1), err) &&
                                tp_set_text(&deed->place, word(reader, 2), err)
                          : tp_map_parse_position(reader->map, word(reader, 1), &deed->cell, err);
    default:
        return true;
    }
}

static bool read_action(struct reader *reader, struct tp_deed *deed)
{
    const size_t count = TP_MIN(reader->action.count, TP_MAX_ACTION_WORDS);
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        const struct tp_word spelled = reader->action.words[reader->at = i];
        sound =
            (tp_word_is_closed(spelled) || tp_fail(reader->err, "this quote is never closed")) &&
            (reader->words[i] = tp_word_text(spelled, reader->err));
    }
    sound = sound && read_deed(reader, deed);
    for (size_t i = 0; i < count; i++) {
        free(reader->words[i]);
        reader->words[i] = NULL;
    }
    return sound;
}

static bool parse_actions(struct reader *reader, const char *text, struct tp_program *program)
{
    for (const char *rest = text; tp_action_next(&rest, &reader->action);) {
        struct tp_deed *deed = tp_list_add(&program->deeds, reader->err);
        if (!deed || !read_action(reader, deed))
            return tp_blame_column(text, reader->action.words[reader->at].start, reader->err);
    }
    return true;
}

bool tp_event_parse(struct tp_map *map, const struct tp_event *event, struct tp_names *variables,
                    struct tp_program *program, struct tp_error *err)
{
    struct reader reader = { .map = map, .variables = variables, .err = err };
    int on = TP_ON_STEP;
    double once = 0;
    const bool sound = (!*event->on || tp_parse_word(event->on, tp_trigger_names, &on, err) ||
                        tp_while(err, "on")) &&
                       (!*event->once || tp_parse_quantity(event->once, &once) ||
                        tp_fail(err, "once: found \"%s\", expected true or false", event->once)) &&
                       (tp_condition_parse(event->when, variables, &program->when, err) ||
                        tp_while(err, "when")) &&
                       (parse_actions(&reader, event->actions, program) || tp_while(err, "do"));
    program->on = (enum tp_trigger)on;
    program->once = once != 0;
    return sound || tp_while_event(event, err);
}

void tp_program_release(struct tp_program *program)
{
    for (size_t i = 0; i < program->deeds.count; i++) {
        free(program->deeds.items[i].text);
        free(program->deeds.items[i].place);
    }
    free(program->deeds.items);
    free(program->when.items);
    *program = (struct tp_program){ 0 };
}

bool tp_program_has(const struct tp_program *program, enum tp_deed_kind kind)
{
    for (size_t i = 0; i < program->deeds.count; i++)
        if (program->deeds.items[i].kind == kind)
            return true;
    return false;
}

static bool favours(const struct tp_deed *deed, const struct tp_term *terms, int32_t place,
                    bool wanted)
{
    const struct tp_term term = terms[place];
    if (term.op == TP_NOT)
        return favours(deed, terms, term.a, !wanted);
    if (term.op == TP_AND || term.op == TP_OR)
        return favours(deed, terms, term.a, wanted) || favours(deed, terms, term.b, wanted);
    const bool is_bare = term.op < TP_LESS;
    const struct tp_term a = is_bare ? term : terms[term.a],
                         b = is_bare ? (struct tp_term){ 0 } : terms[term.b];
    const bool is_left = a.op == TP_VARIABLE && (uint32_t)a.a == deed->variable;
    if (!is_left && !(b.op == TP_VARIABLE && (uint32_t)b.a == deed->variable))
        return false;
    const enum tp_operator op = is_bare ? TP_MORE : term.op;
    const struct tp_term other = is_left ? b : a;
    if (deed->kind == TP_ADD)
        return op == TP_EQUAL || op == TP_UNEQUAL ||
               ((op >= TP_AT_LEAST) == (is_left == (deed->amount > 0))) == wanted;
    return other.op == TP_VARIABLE ||
           tp_compare(is_bare ? TP_UNEQUAL : op, is_left ? deed->amount : other.a,
                      is_left ? other.a : deed->amount) == wanted;
}

bool tp_deed_favours(const struct tp_deed *deed, const tp_condition *condition)
{
    return condition->count > 0 &&
           favours(deed, condition->items, (int32_t)condition->count - 1, true);
}
