#include "edit/diff_words.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "model/cover.h"

/* Takes what has been put in `text`. */
static const char *keep(struct tp_sides *sides)
{
    const char *text = tp_output_text(&sides->text, sides->err);
    text = text ? tp_arena_text(&sides->changes->texts, text, sides->text.size, sides->err) : NULL;
    sides->text.size = 0;
    sides->failed |= !text;
    return tp_or_empty(text);
}

bool tp_note_change(struct tp_sides *sides, struct tp_change change)
{
    return (!sides->failed || tp_fail_memory(sides->err)) &&
           tp_list_push(&sides->changes->list, change, sides->err);
}

const char *tp_say(struct tp_sides *sides, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const bool made = vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    sides->failed |= !made;
    tp_put(&sides->text, made ? text : "");
    free(made ? text : NULL);
    return keep(sides);
}

/* Values */

/* One whose file is missing goes by that file's name. */
static const char *name_of_tileset(const struct tp_link *link)
{
    return link->tileset ? tp_or_empty(link->tileset->name) : tp_path_name(link->source);
}

/* Never by its number, if it has a tileset: that may no longer be the one in its file. */
static void put_tile(struct tp_sides *sides, tp_tile tile, enum tp_side side)
{
    struct tp_map *map = sides->maps[side];
    const struct tp_link *link = tp_map_link_of(map, tile);
    struct tp_located located;
    struct tp_error ignored;
    const bool has_entry = tp_map_locate(map, tile, &located, &ignored) && located.entry &&
                           located.entry->id == located.id;
    const char *name =
        has_entry ? tp_properties_text(&located.entry->meta.properties, "name") : NULL;
    char flips[TP_FLIPS_SIZE];
    if (name)
        tp_put(&sides->text, name);
    else if (link)
        tp_put_format(&sides->text, "%s:%d", name_of_tileset(link),
                      (int32_t)tp_unflipped(tile) - link->first);
    else
        tp_put_int(&sides->text, tp_unflipped(tile));
    tp_put_bytes(&sides->text, flips, tp_format_flips(flips, tile));
}

static const char *say_tile(struct tp_sides *sides, tp_tile tile, enum tp_side side)
{
    const uint32_t place = tp_table_get(&sides->spelled_tiles[side], tile);
    if (place != TP_ABSENT)
        return sides->spellings.items[place];
    put_tile(sides, tile, side);
    const char *text = keep(sides);
    sides->failed |= !tp_list_push(&sides->spellings, text, sides->err) ||
                     !tp_table_put(&sides->spelled_tiles[side], tile,
                                   (uint32_t)sides->spellings.count - 1, sides->err);
    return text;
}

/* A value among others needs quotes more often than one that stands alone. */
enum company { ALONE, IN_PAIRS };

static void put_text(struct tp_output *out, const char *text, enum company company)
{
    const bool is_plain = *text && strcmp(text, "-") != 0 &&
                          tp_type_of_spelling(text) == TP_TYPE_STRING &&
                          (company == ALONE || !strpbrk(text, " \t\n\"{}[]"));
    (is_plain ? tp_put : tp_put_quoted)(out, text);
}

/* Its type is stated unless the spelling gives it away. */
static void put_property(struct tp_output *out, const struct tp_property *property,
                         enum company company)
{
    const char *value = tp_or_empty(property->value);
    const bool is_list = property->type == TP_TYPE_LIST;
    if (property->custom_type)
        tp_put_format(out, "%s:", property->custom_type);
    if (!tp_type_has_members(property->type)) {
        if (property->type != TP_TYPE_STRING && property->type != tp_type_of_spelling(value))
            tp_put_format(out, "%s:", tp_type_names[property->type]);
        if (property->type == TP_TYPE_STRING || property->type == TP_TYPE_FILE)
            put_text(out, value, company);
        else
            tp_put(out, value);
        return;
    }
    tp_put_char(out, is_list ? '[' : '{');
    for (size_t i = 0; i < property->members.count; i++) {
        const struct tp_property *member = &property->members.items[i];
        tp_put_format(out, "%s%s%s", i ? " " : "", tp_or_empty(member->name), is_list ? "" : "=");
        put_property(out, member, IN_PAIRS);
    }
    tp_put_char(out, is_list ? ']' : '}');
}

static void put_thing(struct tp_sides *sides, const struct tp_schema *schema, void *thing,
                      enum tp_side side);

static void put_part(struct tp_sides *sides, const struct tp_schema *schema, void *thing,
                     enum tp_side side)
{
    tp_put_char(&sides->text, '{');
    put_thing(sides, schema, thing, side);
    tp_put_char(&sides->text, '}');
}

static void put_shapes(struct tp_sides *sides, struct tp_layer *shapes, enum tp_side side)
{
    put_part(sides, &tp_layer_schema, shapes, side);
    for (size_t i = 0; i < shapes->objects.count; i++)
        put_part(sides, &tp_object_schema, &shapes->objects.items[i], side);
}

static void put_fit(struct tp_output *out, const struct tp_fit *fit)
{
    for (size_t place = 0; place < TP_FIT_PLACES; place++)
        tp_put_format(out, "%s%d", place ? "," : "", fit->terrains[place]);
}

static void put_terrains(struct tp_sides *sides, struct tp_terrain_set *set, enum tp_side side)
{
    for (size_t i = 0; i < set->terrains.count; i++)
        put_part(sides, &tp_terrain_schema, &set->terrains.items[i], side);
    for (size_t i = 0; i < set->fits.count; i++) {
        tp_put_format(&sides->text, ";%d:", set->fits.items[i].id);
        put_fit(&sides->text, &set->fits.items[i]);
    }
}

static void put_field(struct tp_sides *sides, const struct tp_field *field, const void *thing,
                      enum tp_side side, enum company company)
{
    const void *slot = (const char *)thing + field->offset;
    if (field->kind == TP_FIELD_TILE)
        put_tile(sides, *(const tp_tile *)slot, side);
    else if (field->kind != TP_FIELD_STRING && field->kind != TP_FIELD_PATH)
        tp_field_put(field, thing, &sides->text);
    else if (*(char *const *)slot)
        put_text(&sides->text, *(char *const *)slot, company);
}

static void put_trait(struct tp_sides *sides, const struct tp_trait *trait, enum tp_side side,
                      enum company company)
{
    void *of = trait->of[side];
    switch (trait->kind) {
    case TP_TRAIT_FIELD:
        put_field(sides, trait->field, of, side, company);
        break;
    case TP_TRAIT_PROPERTY:
        put_property(&sides->text, of, company);
        break;
    case TP_TRAIT_EXTRA:
        put_text(&sides->text, tp_or_empty(((struct tp_extra *)of)->value), company);
        break;
    case TP_TRAIT_COMMENT:
        if (*(char **)of)
            put_text(&sides->text, *(char **)of, company);
        break;
    case TP_TRAIT_SHAPES:
        if (((struct tp_entry *)of)->collision)
            put_shapes(sides, ((struct tp_entry *)of)->collision, side);
        break;
    case TP_TRAIT_TERRAINS:
        put_terrains(sides, of, side);
        break;
    }
}

static void put_thing(struct tp_sides *sides, const struct tp_schema *schema, void *thing,
                      enum tp_side side)
{
    struct tp_traits traits = { .one = TP_BASE, .other = TP_OURS };
    sides->failed |=
        !tp_list_traits(&traits, schema, (void *[TP_SIDES]){ [TP_OURS] = thing }, sides->err);
    for (size_t i = 0; i < traits.list.count; i++) {
        struct tp_trait *trait = &traits.list.items[i];
        trait->of[side] = trait->of[TP_OURS];
        tp_put_format(&sides->text, "%s%s=", i ? " " : "", trait->name);
        put_trait(sides, trait, side, IN_PAIRS);
    }
    free(traits.list.items);
}

static const char *keep_any(struct tp_sides *sides)
{
    return sides->text.size > 0 ? keep(sides) : NULL;
}

bool tp_note_trait(struct tp_sides *sides, struct tp_subject subject, const char *attribute,
                   const struct tp_trait *trait)
{
    struct tp_change change = { subject, TP_CHANGED, .attribute = tp_say(sides, "%s", attribute) };
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        if (trait->of[side])
            put_trait(sides, trait, side, ALONE);
        change.values[side] = keep_any(sides);
    }
    return tp_note_change(sides, change);
}

const char *tp_say_thing(struct tp_sides *sides, const struct tp_schema *schema, void *thing,
                         enum tp_side side)
{
    put_thing(sides, schema, thing, side);
    return keep_any(sides);
}

/* Names and places */

static void put_layer(struct tp_output *out, const struct tp_layer *layer)
{
    if (layer->parent) {
        put_layer(out, layer->parent);
        tp_put_char(out, '/');
    }
    tp_put(out, tp_or_empty(layer->name));
}

const char *tp_say_layer(struct tp_sides *sides, const struct tp_layer *layer)
{
    if (layer)
        put_layer(&sides->text, layer);
    return layer ? keep(sides) : NULL;
}

static const char *say_object(struct tp_sides *sides, const struct tp_object *object)
{
    return object->name ? tp_say(sides, "%s", object->name)
           : object->id ? tp_say(sides, "#%d", object->id)
                        : NULL;
}

const char *tp_say_layer_place(struct tp_sides *sides, const struct tp_match *layer,
                               enum tp_side side)
{
    const struct tp_layer *own = tp_layer_on(layer, side);
    if (!own)
        return NULL;
    const struct tp_layer *under =
        layer->places[side] > 0 ? sides->maps[side]->layers.items[layer->places[side] - 1] : NULL;
    if (under == own->parent)
        return under ? tp_say(sides, "bottom of %s", tp_say_layer(sides, under)) : "bottom";
    while (under && under->parent != own->parent)
        under = under->parent;
    return tp_say(sides, "above %s", tp_say_layer(sides, under));
}

const char *tp_say_object_place(struct tp_sides *sides, const struct tp_match *object,
                                enum tp_side side)
{
    const struct tp_resident *resident = object->of[side];
    if (!resident || resident->object == resident->layer->objects.items)
        return resident ? "first" : NULL;
    const char *name = say_object(sides, resident->object - 1);
    return name ? tp_say(sides, "after %s", name)
                : tp_say(sides, "after %td others",
                         resident->object - resident->layer->objects.items);
}

struct tp_subject tp_subject_of_tileset(struct tp_sides *sides, const struct tp_match *tileset)
{
    const enum tp_side side = tp_leading_side(tileset);
    const struct tp_link *link = tp_link_on(sides, tileset, side);
    const char *name = link->source ? tp_path_name(link->source) : name_of_tileset(link);
    return (struct tp_subject){ .kind = "tileset", .name = tp_say(sides, "%s", name) };
}

struct tp_subject tp_subject_of_layer(struct tp_sides *sides, const struct tp_match *layer)
{
    return (struct tp_subject){
        .kind = "layer", .name = tp_say_layer(sides, tp_layer_on(layer, tp_leading_side(layer)))
    };
}

struct tp_rect tp_cells_under(const struct tp_sides *sides, const struct tp_match *object,
                              enum tp_side side)
{
    const struct tp_resident *resident = object->of[side];
    struct tp_map *map = sides->maps[side];
    struct tp_resolved resolved;
    struct tp_error ignored;
    if (!tp_object_resolve(map, resident->object, &resolved, &ignored))
        resolved.tile = (struct tp_located){ 0 };
    const struct tp_cover cover = tp_cover_of(map, resident->layer, &resolved);
    struct tp_rect cells;
    if (tp_object_placement(&map->grid, &resolved.object, &cells) &&
        tp_rect_holds(cells, cover.middle))
        return cells;
    return tp_rect_union(cover.bounds, tp_rect_of_point(cover.middle));
}

struct tp_subject tp_subject_of_object(struct tp_sides *sides, const struct tp_match *object)
{
    const enum tp_side side = tp_leading_side(object);
    const struct tp_resident *resident = object->of[side];
    return (struct tp_subject){ .kind = tp_object_is_event(resident->object) ? "event" : "object",
                                .within = tp_say_layer(sides, resident->layer),
                                .name = say_object(sides, resident->object),
                                .cells = tp_cells_under(sides, object, side) };
}

struct tp_subject tp_subject_of_entry(struct tp_sides *sides, const char *within,
                                      const struct tp_match *entry)
{
    const struct tp_entry *own = entry->of[tp_leading_side(entry)];
    const char *name = tp_properties_text(&own->meta.properties, "name");
    return (struct tp_subject){ .kind = "tile",
                                .within = within,
                                .name = name ? tp_say(sides, "%s", name)
                                             : tp_say(sides, "%d", own->id) };
}

struct tp_subject tp_subject_of_terrain_set(struct tp_sides *sides, const char *within,
                                            const struct tp_match *set)
{
    const struct tp_terrain_set *own = set->of[tp_leading_side(set)];
    return (struct tp_subject){ .kind = "terrains",
                                .within = within,
                                .name = tp_say(sides, "%s", tp_or_empty(own->name)) };
}

struct tp_subject tp_subject_of_square(struct tp_sides *sides, const char *within,
                                       const struct tp_match *square)
{
    const struct tp_square *own = square->of[tp_leading_side(square)];
    return (struct tp_subject){
        .kind = "square",
        .within = within,
        .name = tp_say(sides, "%d %lld,%lld", own->scale, (long long)own->i, (long long)own->j),
    };
}

bool tp_note_fit(struct tp_sides *sides, struct tp_subject set, const struct tp_match *fit)
{
    const struct tp_fit *named = fit->of[tp_leading_side(fit)];
    struct tp_change change = { set, TP_CHANGED, .attribute = tp_say(sides, "fit %d", named->id) };
    for (enum tp_side side = 0; side < TP_SIDES; side++) {
        if (fit->of[side])
            put_fit(&sides->text, fit->of[side]);
        change.values[side] = keep_any(sides);
    }
    return tp_note_change(sides, change);
}

static const char *say_blot(struct tp_sides *sides, const struct tp_blot *blot,
                            const struct tp_layer *layer, enum tp_side side)
{
    const double content = tp_cell_content(layer, blot->first);
    if (blot->mixed >> side & 1)
        return "(several)";
    if (isnan(content))
        return NULL;
    if (layer->kind == TP_LAYER_TILES)
        return say_tile(sides, (tp_tile)content, side);
    tp_put_real(&sides->text, content);
    return keep(sides);
}

bool tp_note_blots(struct tp_sides *sides, const char *within, const struct tp_blots *blots)
{
    for (size_t i = 0; i < blots->list.count; i++) {
        const struct tp_blot *blot = &blots->list.items[i];
        if (blot->count == 0)
            continue;
        struct tp_change change = { .subject = { "cells", within, NULL, blot->box, blot->count },
                                    .fate = TP_CHANGED };
        for (enum tp_side side = 0; side < TP_SIDES; side++)
            change.values[side] = say_blot(sides, blot, blots->layers[side], side);
        if (!tp_note_change(sides, change))
            return false;
    }
    return true;
}
