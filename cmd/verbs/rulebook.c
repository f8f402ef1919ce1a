#include "verbs/rulebook.h"

#include "base/nearest.h"
#include "base/number.h"
#include "base/path.h"
#include "base/pattern.h"
#include "cli/input.h"
#include "event/quest.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static bool take_word(const struct tp_spot *spot, const char *text, const char *const *words,
                      int *index, struct tp_error *err)
{
    return tp_parse_word(text, words, index, err) || tp_spot_blame(spot, err);
}

static bool check_keys(const struct tp_spot *object, const char *const *keys, struct tp_error *err)
{
    for (void *at = json_object_iter(object->value); at;
         at = json_object_iter_next(object->value, at))
        if (!take_word(object, json_object_iter_key(at), keys, &(int){ 0 }, err))
            return false;
    return json_is_object(object->value) || tp_spot_fail(object, "an object", err);
}

/* Where a list is wanted, one item may stand alone. */
static size_t count_of(const struct tp_spot *list)
{
    return json_is_array(list->value) ? tp_spot_count(list) : list->value != NULL;
}

static struct tp_spot item_of(const struct tp_spot *list, size_t index)
{
    return json_is_array(list->value) ? tp_spot_item(list, index) : *list;
}

static bool take_strings(struct rules_file *file, const struct tp_spot *list,
                         struct tp_strings *strings, struct tp_error *err)
{
    const char **items = tp_arena_alloc(&file->lists, (count_of(list) + 1) * sizeof *items, err);
    *strings = (struct tp_strings){ items, count_of(list) };
    for (size_t i = 0; items && i < strings->count; i++) {
        const struct tp_spot item = item_of(list, i);
        char number[TP_NUMBER_SIZE];
        if (json_is_number(item.value))
            items[i] = tp_arena_text(&file->lists, number,
                                     tp_format_real(number, json_number_value(item.value)), err);
        else if (json_is_boolean(item.value))
            items[i] = json_is_true(item.value) ? "true" : "false";
        else if (!(items[i] = json_string_value(item.value)))
            return tp_spot_fail(&item, "a string", err);
        if (!items[i])
            return false;
    }
    return items != NULL;
}

static bool take_selection(struct rules_file *file, const struct tp_spot *spot,
                           struct tp_selection *selection, struct tp_error *err)
{
    selection->is_all = json_is_true(spot->value);
    return json_is_boolean(spot->value) || take_strings(file, spot, &selection->names, err);
}

static bool take_size(struct tp_spot spot, struct tp_size *size, struct tp_error *err)
{
    int32_t sides[2];
    if (!spot.value)
        return true;
    if (!tp_parse_ints(tp_or_empty(json_string_value(spot.value)), 'x', sides, 2) || sides[0] < 1 ||
        sides[1] < 1)
        return tp_spot_fail(&spot, "a size such as \"40x15\"", err);
    *size = (struct tp_size){ sides[0], sides[1] };
    return true;
}

static bool take_meant(const struct tp_spot *spot, struct tp_objects_meant *meant,
                       struct tp_error *err)
{
    return tp_take(spot, err, TP_OPTIONAL("class", &meant->class_name),
                   TP_OPTIONAL("object", &meant->name));
}

static bool take_reach(struct rules_file *file, const struct tp_spot *spot, struct tp_error *err)
{
    struct tp_reach_demand demand = { .objects.class_name = json_string_value(spot->value),
                                      .from = "start",
                                      .within = INFINITY };
    return (demand.objects.class_name ||
            (check_keys(spot, WORDS("class", "object", "from", "within"), err) &&
             take_meant(spot, &demand.objects, err) &&
             tp_take(spot, err, TP_OPTIONAL("from", &demand.from),
                     TP_OPTIONAL_IN("within", &demand.within, 0, INT32_MAX)))) &&
           tp_list_push(&file->book.reaches, demand, err);
}

static bool take_count(struct rules_file *file, const struct tp_spot *spot, struct tp_error *err)
{
    struct tp_count_demand demand = { .most = INT32_MAX };
    return check_keys(spot, WORDS("class", "object", "min", "max"), err) &&
           take_meant(spot, &demand.objects, err) &&
           tp_take(spot, err, TP_OPTIONAL_IN("min", &demand.least, 0, INT32_MAX),
                   TP_OPTIONAL_IN("max", &demand.most, 0, INT32_MAX)) &&
           tp_list_push(&file->book.counts, demand, err);
}

static bool compile(struct rules_file *file, struct tp_property_demand *demand,
                    struct tp_error *err)
{
    regex_t *regex = tp_arena_alloc(&file->lists, sizeof *regex, err);
    if (!regex || !tp_pattern_compile(demand->pattern, regex, err))
        return false;
    demand->regex = regex;
    return true;
}

static bool take_property(struct rules_file *file, const struct tp_spot *spot, struct tp_error *err)
{
    const struct tp_spot values = tp_spot_member(spot, "one-of");
    struct tp_property_demand *demand = tp_list_add(&file->book.properties, err);
    const char *type = NULL;
    if (!demand)
        return false;
    demand->type = -1;
    return check_keys(
               spot,
               WORDS("name", "class", "object", "layer", "type", "one-of", "pattern", "optional"),
               err) &&
           take_meant(spot, &demand->objects, err) &&
           tp_take(spot, err, TP_NEEDED("name", &demand->name),
                   TP_OPTIONAL("layer", &demand->layer), TP_OPTIONAL("type", &type),
                   TP_OPTIONAL("pattern", &demand->pattern),
                   TP_OPTIONAL("optional", &demand->is_optional)) &&
           (!type || take_word(spot, type, tp_type_names, &demand->type, err)) &&
           take_strings(file, &values, &demand->values, err) &&
           (!demand->pattern || compile(file, demand, err) || tp_spot_blame(spot, err));
}

static bool take_tiles(struct rules_file *file, const struct tp_spot *spot,
                       tp_named_tile_list *tiles, struct tp_error *err)
{
    struct tp_strings names;
    bool sound = take_strings(file, spot, &names, err);
    for (size_t i = 0; sound && i < names.count; i++)
        if ((sound = tp_list_add(tiles, err)))
            tiles->items[tiles->count - 1].name = names.items[i];
    return sound;
}

static bool take_pair(struct rules_file *file, const struct tp_spot *spot, struct tp_error *err)
{
    return (tp_spot_count(spot) == 2 || tp_spot_fail(spot, "a list of two tiles", err)) &&
           take_tiles(file, spot, &file->book.unstackable, err);
}

static bool take_each(struct rules_file *file, const struct tp_spot *list,
                      bool (*take)(struct rules_file *, const struct tp_spot *, struct tp_error *),
                      struct tp_error *err)
{
    for (size_t i = 0; i < count_of(list); i++) {
        const struct tp_spot item = item_of(list, i);
        if (!take(file, &item, err))
            return false;
    }
    return true;
}

static bool take_demand(struct rules_file *file, enum tp_rule rule, const struct tp_spot *spot,
                        struct tp_error *err)
{
    struct tp_rulebook *book = &file->book;
    switch (rule) {
    case TP_RULE_LAYERS:
        return take_strings(file, spot, &book->layers, err);
    case TP_RULE_SIZE:
        if (!json_is_object(spot->value))
            return take_size(*spot, &book->least_size, err) &&
                   take_size(*spot, &book->most_size, err);
        return check_keys(spot, WORDS("min", "max"), err) &&
               take_size(tp_spot_member(spot, "min"), &book->least_size, err) &&
               take_size(tp_spot_member(spot, "max"), &book->most_size, err);
    case TP_RULE_TILE_SIZE:
        return take_size(*spot, &book->tile_size, err);
    case TP_RULE_ORIENTATION:
        return take_word(spot, tp_or_empty(json_string_value(spot->value)), tp_orientation_names,
                         &book->orientation, err);
    case TP_RULE_TILESETS:
        return take_strings(file, spot, &book->tilesets, err);
    case TP_RULE_BANNED_TILES:
        return take_tiles(file, spot, &book->banned, err);
    case TP_RULE_NO_EMPTY:
        return take_selection(file, spot, &book->filled_layers, err);
    case TP_RULE_SEALED_BORDER:
        return tp_take(spot->parent, err, TP_NEEDED(spot->key, &book->wants_sealed_border));
    case TP_RULE_REACHABLE:
        return take_each(file, spot, take_reach, err);
    case TP_RULE_COUNTS:
        return take_each(file, spot, take_count, err);
    case TP_RULE_ON_GRID:
        return take_selection(file, spot, &book->aligned_classes, err);
    case TP_RULE_PROPERTIES:
        return take_each(file, spot, take_property, err);
    default:
        return take_each(file, spot, take_pair, err);
    }
}

static bool take_severities(struct tp_rulebook *book, struct tp_spot spot, struct tp_error *err)
{
    if (spot.value && !check_keys(&spot, tp_rule_names, err))
        return false;
    for (enum tp_rule rule = 0; rule < TP_RULES; rule++) {
        const struct tp_spot member = tp_spot_member(&spot, tp_rule_names[rule]);
        int severity = (int)book->severities[rule];
        if (member.value && !take_word(&member, tp_or_empty(json_string_value(member.value)),
                                       tp_severity_names, &severity, err))
            return false;
        book->severities[rule] = (enum tp_severity)severity;
    }
    return true;
}

static bool take_root(struct rules_file *file, const struct tp_spot *root, const char *folder,
                      struct tp_error *err)
{
    const char *keys[TP_RULES + 1] = { "entry", "external", "severity" }, *entry = NULL;
    memcpy(keys + 3, tp_rule_names + TP_RULE_LAYERS, (TP_RULES - TP_RULE_LAYERS) * sizeof *keys);
    const struct tp_spot external = tp_spot_member(root, "external");
    struct tp_strings externals;
    bool sound = (check_keys(root, keys, err) || tp_while(err, "unknown rule")) &&
                 tp_take(root, err, TP_OPTIONAL("entry", &entry)) &&
                 (!entry || (file->entry = tp_path_resolve(folder, entry, err))) &&
                 take_severities(&file->book, tp_spot_member(root, "severity"), err) &&
                 take_strings(file, &external, &externals, err);
    for (size_t i = 0; sound && i < externals.count; i++)
        sound = tp_add_externals(&file->book.externals, externals.items[i], err);
    for (enum tp_rule rule = TP_RULE_LAYERS; sound && rule < TP_RULES; rule++) {
        const struct tp_spot spot = tp_spot_member(root, tp_rule_names[rule]);
        sound = !spot.value || take_demand(file, rule, &spot, err);
    }
    return sound;
}

bool read_rules(struct rules_file *file, const char *path, struct tp_error *err)
{
    char *folder = NULL;
    const bool sound = cli_read_file(path, &file->text, err) &&
                       tp_input_heed_mark(&file->text, err) &&
                       tp_json_read(&file->json, &file->text, tp_cut_nothing, err) &&
                       (folder = cli_folder_of(path, err)) &&
                       take_root(file, &(struct tp_spot){ .value = file->json.root }, folder, err);
    if (!sound)
        tp_error_in_file(err, cli_input_name(path));
    free(folder);
    return sound;
}

bool check_tiles_were_known(const struct tp_rulebook *book, struct tp_error *err)
{
    for (size_t i = 0; i < book->banned.count + book->unstackable.count; i++) {
        const struct tp_named_tile *tile = i < book->banned.count
                                               ? &book->banned.items[i]
                                               : &book->unstackable.items[i - book->banned.count];
        if (!tile->is_known)
            return tp_fail(err, "none of the maps has a tile \"%s\" in its tilesets", tile->name);
    }
    return true;
}

void release_rules(struct rules_file *file)
{
    struct tp_rulebook *book = &file->book;
    for (size_t i = 0; i < book->properties.count; i++)
        if (book->properties.items[i].regex)
            regfree(book->properties.items[i].regex);
    tp_names_release(&book->externals);
    tp_free_all(book->banned.items, book->unstackable.items, book->reaches.items,
                book->counts.items, book->properties.items, file->entry);
    tp_arena_release(&file->lists);
    tp_json_release(&file->json);
    tp_input_release(&file->text);
}
