#include "edit/diff_traits.h"

#include "base/number.h"
#include "base/text.h"
#include "model/object.h"

enum references { WITH_REFERENCES, WITHOUT_REFERENCES };

static uint64_t digest_property(const struct tp_property *property, enum references references);

static uint64_t digest_value(const struct tp_property *property, enum references references)
{
    const char *text = tp_or_empty(property->value);
    struct tp_color color;
    double number;
    uint64_t digest = 0;
    switch (property->type) {
    case TP_TYPE_STRING:
    case TP_TYPE_FILE:
        return tp_hash_text(text);
    case TP_TYPE_COLOR:
        return tp_parse_color(text, &color) ? tp_hash(&color, sizeof color) : tp_hash_text(text);
    case TP_TYPE_CLASS:
    case TP_TYPE_LIST:
        for (size_t i = 0; i < property->members.count; i++)
            digest += tp_hash_both(property->type == TP_TYPE_LIST ? i : 0,
                                   digest_property(&property->members.items[i], references));
        return digest;
    default:
        if (property->type == TP_TYPE_OBJECT && references == WITHOUT_REFERENCES)
            return 0;
        return tp_parse_quantity(text, &number) ? tp_hash_real(number) : tp_hash_text(text);
    }
}

static uint64_t digest_property(const struct tp_property *property, enum references references)
{
    if (!property)
        return 0;
    const uint64_t type = tp_hash_both(property->type, tp_hash_text(property->custom_type));
    return tp_hash_both(tp_hash_both(tp_hash_text(property->name), type),
                        digest_value(property, references));
}

static uint64_t digest_extra(const void *thing)
{
    const struct tp_extra *extra = thing;
    return extra ? tp_hash_both(tp_hash_text(extra->path), tp_hash_text(extra->value)) : 0;
}

/* A default that overrides a template's value is not the same as none. */
static uint64_t digest_field(const struct tp_schema *schema, const struct tp_field *field,
                             const void *thing)
{
    const struct tp_object *object = schema == &tp_object_schema ? thing : NULL;
    const bool overrides = object && object->template_path &&
                           tp_field_is_default(schema, field, object) &&
                           tp_object_overrides(object) & tp_field_bit(schema, field);
    return tp_field_hash(field, thing ? thing : schema->defaults) + overrides;
}

static uint64_t digest_shapes(const struct tp_entry *entry)
{
    const struct tp_layer *shapes = entry ? entry->collision : NULL;
    uint64_t digest = shapes ? tp_digest_thing(&tp_layer_schema, shapes) : 0;
    for (size_t i = 0; shapes && i < shapes->objects.count; i++)
        digest =
            tp_hash_both(digest, tp_digest_thing(&tp_object_schema, &shapes->objects.items[i]));
    return digest;
}

static uint64_t digest_terrains(const struct tp_terrain_set *set)
{
    uint64_t digest = 0;
    for (size_t i = 0; set && i < set->terrains.count; i++)
        digest = tp_hash_both(digest, tp_digest_thing(&tp_terrain_schema, &set->terrains.items[i]));
    for (size_t i = 0; set && i < set->fits.count; i++)
        digest += tp_hash_both(0, tp_hash(&set->fits.items[i], sizeof set->fits.items[i]));
    return digest;
}

static uint64_t digest_thing(const struct tp_schema *schema, const void *thing,
                             enum references references)
{
    const struct tp_meta *meta = thing;
    uint64_t digest = tp_hash_text(meta->comment);
    for (const struct tp_field *field = schema->fields; field->name; field++)
        if (field->weight == TP_MEANT && tp_field_applies(field, thing))
            digest = tp_hash_both(digest, digest_field(schema, field, thing));
    for (size_t i = 0; i < meta->properties.count; i++)
        digest += digest_property(&meta->properties.items[i], references);
    for (size_t i = 0; i < meta->extras.count; i++)
        digest += digest_extra(&meta->extras.items[i]);
    return digest + (schema == &tp_entry_schema         ? digest_shapes(thing)
                     : schema == &tp_terrain_set_schema ? digest_terrains(thing)
                                                        : 0);
}

uint64_t tp_digest_thing(const struct tp_schema *schema, const void *thing)
{
    return digest_thing(schema, thing, WITH_REFERENCES);
}

uint64_t tp_digest_but_references(const struct tp_object *object)
{
    return digest_thing(&tp_object_schema, object, WITHOUT_REFERENCES);
}

uint64_t tp_digest_unplaced(const struct tp_object *object)
{
    struct tp_object unplaced = *object;
    unplaced.position = (struct tp_vector){ 0 };
    return tp_digest_but_references(&unplaced);
}

static uint64_t digest_trait(const struct tp_schema *schema, const struct tp_trait *trait,
                             enum tp_side side)
{
    const void *of = trait->of[side];
    switch (trait->kind) {
    case TP_TRAIT_FIELD:
        return digest_field(schema, trait->field, of);
    case TP_TRAIT_PROPERTY:
        return digest_property(of, WITH_REFERENCES);
    case TP_TRAIT_EXTRA:
        return digest_extra(of);
    case TP_TRAIT_COMMENT:
        return tp_hash_text(of ? *(char *const *)of : NULL);
    case TP_TRAIT_SHAPES:
        return digest_shapes(of);
    default:
        return digest_terrains(of);
    }
}

/* Lists the trait if it differs. Its value lies `offset` bytes into each of `holders`. */
static bool offer(struct tp_traits *traits, const struct tp_schema *schema, struct tp_trait trait,
                  void *const holders[TP_SIDES], size_t offset, struct tp_error *err)
{
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        trait.of[side] = holders[side] ? (char *)holders[side] + offset : NULL;
        trait.digests[side] = digest_trait(schema, &trait, side);
    }
    return trait.digests[traits->one] == trait.digests[traits->other] ||
           tp_list_push(&traits->list, trait, err);
}

/* Properties */

static uint64_t property_name(const void *thing)
{
    return tp_hash_text((*(struct tp_property *const *)thing)->name);
}

typedef TP_LIST(struct tp_property *) property_list;

/* Of two with one name, the later counts. */
static bool list_effective(struct tp_properties *properties, property_list *effective,
                           struct tp_error *err)
{
    struct tp_table places = { 0 };
    bool sound = true;
    for (size_t i = 0; sound && properties && i < properties->count; i++) {
        struct tp_property *property = &properties->items[i];
        const uint32_t place = tp_table_get(&places, property_name(&property));
        if (place != TP_ABSENT)
            effective->items[place] = property;
        else
            sound =
                tp_table_put(&places, property_name(&property), (uint32_t)effective->count, err) &&
                tp_list_push(effective, property, err);
    }
    tp_table_release(&places);
    return sound;
}

static bool are_listed_alike(const struct tp_properties *a, const struct tp_properties *b)
{
    const size_t count = a ? a->count : 0;
    if (count != (b ? b->count : 0))
        return false;
    for (size_t i = 0; i < count; i++)
        if (digest_property(&a->items[i], WITH_REFERENCES) !=
            digest_property(&b->items[i], WITH_REFERENCES))
            return false;
    return true;
}

bool tp_list_properties(struct tp_traits *traits, struct tp_properties *const lists[TP_SIDES],
                        struct tp_error *err)
{
    static const struct tp_clue clues[] = { { .key = property_name, .joins = true }, { 0 } };
    if (are_listed_alike(lists[traits->one], lists[traits->other]))
        return true;
    property_list effective[TP_SIDES] = { 0 };
    struct tp_lineup sides[TP_SIDES];
    tp_match_list matches = { 0 };
    bool sound = true;
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        sound = sound && list_effective(lists[side], &effective[side], err);
        sides[side] = TP_LINEUP(effective[side]);
    }
    sound = sound && tp_match_things(&matches, sides, clues, err);
    for (size_t i = 0; sound && i < matches.count; i++) {
        const struct tp_match *match = &matches.items[i];
        void *properties[TP_SIDES];
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            properties[side] = match->of[side] ? *(struct tp_property **)match->of[side] : NULL;
        const struct tp_property *named = properties[tp_leading_side(match)];
        sound =
            offer(traits, NULL,
                  (struct tp_trait){ .kind = TP_TRAIT_PROPERTY, .name = tp_or_empty(named->name) },
                  properties, 0, err);
    }
    tp_free_all(effective[TP_BASE].items, effective[TP_OURS].items, effective[TP_THEIRS].items,
                matches.items);
    return sound;
}

/* Extras */

static uint64_t attribute_name(const void *thing)
{
    const struct tp_extra *extra = thing;
    return extra->kind == TP_EXTRA_ELEMENT ? 0 : tp_hash_text(extra->path);
}

static uint64_t element_name(const void *thing)
{
    const struct tp_extra *extra = thing;
    const char *source = tp_or_empty(extra->value);
    return tp_hash_both(tp_hash_text(extra->path), tp_hash(source, strcspn(source, " \t\r\n/>")));
}

static bool list_extras(struct tp_traits *traits, void *const things[TP_SIDES],
                        struct tp_error *err)
{
    /* An element may be repeated, so two that are added are both kept. */
    static const struct tp_clue clues[] = { { .key = digest_extra, .joins = true },
                                            { .key = attribute_name, .joins = true },
                                            { .key = element_name },
                                            { 0 } };
    struct tp_lineup sides[TP_SIDES] = { 0 };
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        if (things[side])
            sides[side] = TP_LINEUP(((struct tp_meta *)things[side])->extras);
    if (sides[traits->one].count == 0 && sides[traits->other].count == 0)
        return true;
    tp_match_list matches = { 0 };
    bool sound = tp_match_things(&matches, sides, clues, err);
    for (size_t i = 0; sound && i < matches.count; i++) {
        const struct tp_match *match = &matches.items[i];
        const struct tp_extra *named = match->of[tp_leading_side(match)];
        const char *name = named->kind == TP_EXTRA_ELEMENT ? "element" : tp_or_empty(named->path);
        sound = offer(traits, NULL, (struct tp_trait){ .kind = TP_TRAIT_EXTRA, .name = name },
                      match->of, 0, err);
    }
    free(matches.items);
    return sound;
}

bool tp_list_traits(struct tp_traits *traits, const struct tp_schema *schema,
                    void *const things[TP_SIDES], struct tp_error *err)
{
    static const struct {
        const struct tp_schema *schema; /* NULL for any */
        enum tp_trait_kind kind;
        const char *name;
        size_t offset;
    } others[] = {
        { NULL, TP_TRAIT_COMMENT, "comment", offsetof(struct tp_meta, comment) },
        { &tp_map_schema, TP_TRAIT_COMMENT, "opening-comment",
          offsetof(struct tp_map, opening_comment) },
        { &tp_map_schema, TP_TRAIT_COMMENT, "size-comment", offsetof(struct tp_map, size_comment) },
        { &tp_map_schema, TP_TRAIT_COMMENT, "closing-comment",
          offsetof(struct tp_map, closing_comment) },
        { &tp_entry_schema, TP_TRAIT_SHAPES, "collision", 0 },
        { &tp_terrain_set_schema, TP_TRAIT_TERRAINS, "terrains", 0 },
    };
    struct tp_properties *lists[TP_SIDES];
    for (enum tp_side side = 0; side < TP_SIDES; side++)
        lists[side] = things[side] ? &((struct tp_meta *)things[side])->properties : NULL;

    bool sound = true;
    for (const struct tp_field *field = schema->fields; sound && field->name; field++)
        sound =
            field->weight == TP_CLERICAL ||
            offer(traits, schema,
                  (struct tp_trait){ .kind = TP_TRAIT_FIELD, .name = field->name, .field = field },
                  things, 0, err);
    sound = sound && tp_list_properties(traits, lists, err) && list_extras(traits, things, err);
    for (size_t i = 0; sound && i < TP_COUNT(others); i++)
        if (!others[i].schema || others[i].schema == schema)
            sound = offer(traits, schema,
                          (struct tp_trait){ .kind = others[i].kind, .name = others[i].name },
                          things, others[i].offset, err);
    return sound;
}
