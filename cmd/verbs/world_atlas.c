/* A world that is ready for questions, and the words and numbers that answers are given in. */
#include <strings.h>

#include "model/lookup.h"
#include "verbs/world.h"

const char *const world_direction_names[] = { "north",     "northeast", "east",
                                              "southeast", "south",     "southwest",
                                              "west",      "northwest", NULL };

bool world_parse_direction(const char *text, enum tp_direction *way)
{
    for (*way = 0; *way < TP_DIRECTIONS; ++*way)
        if (!strcasecmp(text, tp_direction_names[*way]) ||
            !strcasecmp(text, world_direction_names[*way]))
            return true;
    return false;
}

double world_shown(double measure)
{
    double parts = 1e6;
    while (measure > 0 && measure * parts < 1e5 && parts < 1e15)
        parts *= 10;
    return measure < 1e9 ? round(measure * parts) / parts : measure;
}

static void free_atlas(void *state)
{
    struct atlas *atlas = state;
    tp_free_each((void *const *)atlas->tile_names.items, atlas->tile_names.count);
    tp_tile_index_release(&atlas->tiles);
    tp_plots_release(&atlas->plots);
    tp_emitters_release(&atlas->emitters);
    tp_world_close(&atlas->world);
    tp_free_all(atlas, atlas->tile_names.items, atlas->layer);
}

struct atlas *atlas_for(struct tp_map *map, const struct world_args *args, struct cli_reply *reply,
                        struct tp_error *err)
{
    struct atlas *atlas = reply->state;
    if (atlas && tp_same_text(atlas->layer, args->layer))
        return atlas;
    cli_reply_drop_state(reply);
    reply->state = atlas = tp_alloc(1, sizeof *atlas, err);
    reply->free_state = free_atlas;
    return atlas && tp_set_text(&atlas->layer, args->layer, err) &&
                   tp_world_open(&atlas->world, map, args->layer, err) &&
                   tp_world_index(&atlas->world, err)
               ? atlas
               : NULL;
}

struct tp_plots *atlas_plots(struct atlas *atlas, struct tp_error *err)
{
    if (!atlas->has_plots &&
        !(atlas->has_plots = tp_plots_survey(&atlas->plots, &atlas->world, err))) {
        tp_plots_release(&atlas->plots);
        atlas->plots = (struct tp_plots){ 0 };
    }
    return atlas->has_plots ? &atlas->plots : NULL;
}

bool atlas_sense(struct atlas *atlas, struct tp_xy spot, struct tp_sensations *found,
                 struct tp_error *err)
{
    if (atlas->emitters.world || tp_emitters_find(&atlas->emitters, &atlas->world, err))
        return tp_world_sense(&atlas->emitters, spot, found, err);
    tp_emitters_release(&atlas->emitters);
    return false;
}

const char *atlas_tile_name(struct atlas *atlas, tp_tile tile, struct tp_error *err)
{
    const uint32_t number = tp_tile_index_find(&atlas->tiles, tile);
    if (number != TP_ABSENT)
        return atlas->tile_names.items[number];
    char *name = tp_map_spell_tile(atlas->world.map, tile, err);
    if (name && tp_list_push(&atlas->tile_names, name, err))
        return tp_tile_index_add(&atlas->tiles, &tile, 1, err) ? name : NULL;
    free(name);
    return NULL;
}

const char *atlas_describe(struct atlas *atlas, const struct tp_square *square,
                           struct tp_error *err)
{
    const char *text = tp_square_note(square, TP_NOTE_DESCRIPTION);
    struct tp_located tile;
    struct tp_error ignored;
    if (!text && tp_map_locate(atlas->world.map, square->tile, &tile, &ignored) && tile.entry)
        text = tp_properties_text(&tile.entry->meta.properties, tp_note_names[TP_NOTE_DESCRIPTION]);
    text = text ? text : tp_square_note(square, TP_NOTE_NAME);
    return text ? text : atlas_tile_name(atlas, square->tile, err);
}

bool record_square(struct record *record, struct atlas *atlas, const struct tp_square *square,
                   enum tp_note note_end, struct tp_error *err)
{
    const char *tile = atlas_tile_name(atlas, square->tile, err);
    if (!tile)
        return false;
    record_int(record, "scale", square->scale);
    record_int(record, "i", square->i);
    record_int(record, "j", square->j);
    record_text(record, "tile", tile);
    while (!record->json && !record->is_csv && note_end > 0 &&
           !tp_square_note(square, note_end - 1))
        note_end--;
    for (enum tp_note note = 0; note < note_end; note++)
        record_text(record, tp_note_names[note], tp_square_note(square, note));
    record_end_row(record);
    return true;
}
