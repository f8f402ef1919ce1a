#include "model/retarget.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/action.h"
#include "model/batch.h"
#include "model/cover.h"
#include "model/tile_index.h"

struct rewriter {
    const struct tp_retarget *change;
    struct tp_output out;
    const char *copied; /* up to here */
    struct tp_error *err;
};

/* Copies what comes before the word, and passes over the word itself. */
static struct tp_output *replace(struct rewriter *rewriter, struct tp_word word)
{
    tp_put_bytes(&rewriter->out, rewriter->copied, (size_t)(word.start - rewriter->copied));
    rewriter->copied = word.end;
    return &rewriter->out;
}

static void move_cell(struct rewriter *rewriter, struct tp_word word, const char *text)
{
    const struct tp_retarget *change = rewriter->change;
    struct tp_error ignored;
    struct tp_point was;
    const bool is_name = !tp_parse_ints(text, ',', (int32_t[2]){ 0 }, 2);
    if (!(change->cell && (change->pins_names || !is_name)) && !(change->object && is_name))
        return;
    if (!tp_map_parse_position(change->from, text, &was, &ignored))
        return;
    const char *name =
        is_name && change->object ? change->object(change->context, text, was) : text;
    const struct tp_point cell =
        change->cell && (change->pins_names || !is_name) ? change->cell(change->context, was) : was;
    if (!name || !tp_same_point(cell, was))
        tp_put_format(replace(rewriter, word), "%d,%d", cell.x, cell.y);
    else if (name != text)
        tp_put_word(replace(rewriter, word), name);
}

static bool change_tile(struct rewriter *rewriter, struct tp_word word, const char *text)
{
    const struct tp_retarget *change = rewriter->change;
    struct tp_error ignored;
    tp_tile tile, as_typed;
    if ((!change->tile && !change->respelled.end) ||
        !tp_map_parse_tile(change->from, text, &tile, &ignored))
        return true;
    if (change->tile && !change->tile(change->context, &tile, rewriter->err))
        return false;
    const bool is_respelled =
        tp_unflipped(tile) >= change->respelled.first && tp_unflipped(tile) < change->respelled.end;
    if (!is_respelled && tp_map_parse_tile(change->to, text, &as_typed, &ignored) &&
        as_typed == tile)
        return true;
    if (is_respelled && change->respelled.by_number) {
        char number[TP_TILE_SIZE];
        tp_format_tile(number, tile);
        tp_put(replace(rewriter, word), number);
        return true;
    }
    char *name = tp_map_spell_tile(change->to, tile, rewriter->err);
    if (name)
        tp_put_word(replace(rewriter, word), name);
    free(name);
    return name != NULL;
}

static void change_layer(struct rewriter *rewriter, const struct tp_action *action,
                         const char *text)
{
    const char *name =
        rewriter->change->layer ? rewriter->change->layer(rewriter->change->context, text) : text;
    const struct tp_word after = { action->words[2].end, action->words[action->count - 1].end };
    if (tp_same_text(name, text))
        return;
    tp_put(replace(rewriter, after), name ? " " : "");
    if (name)
        tp_put_word(&rewriter->out, name);
}

static bool rewrite_action(struct rewriter *rewriter, const struct tp_action *action)
{
    const bool is_tile =
        tp_word_is(action->words[0], "tile") && action->count >= 3 && action->count <= 4;
    const bool is_warp =
        tp_word_is(action->words[0], "warp") && action->count >= 2 && action->count <= 3;
    const struct tp_map *map = rewriter->change->from;
    char *words[TP_MAX_ACTION_WORDS] = { 0 };
    bool sound = true;
    for (size_t i = 1; sound && (is_tile || is_warp) && i < action->count; i++)
        sound = (words[i] = tp_word_text(action->words[i], rewriter->err)) != NULL;
    if (sound && is_warp &&
        (action->count == 2 || (map->path && tp_same_path(map->folder, words[1], "/", map->path))))
        move_cell(rewriter, action->words[action->count - 1], words[action->count - 1]);
    if (sound && is_tile) {
        move_cell(rewriter, action->words[1], words[1]);
        sound = change_tile(rewriter, action->words[2], words[2]);
        change_layer(rewriter, action, words[3]);
    }
    tp_free_all(words[1], words[2], words[3]);
    return sound;
}

bool tp_object_retarget(struct tp_object *object, const struct tp_retarget *change,
                        struct tp_error *err)
{
    /* An object's class may come from its template or its tile, while its actions are its own. */
    struct tp_property *actions =
        tp_object_is_event(object) ||
                ((object->template_path || object->tile) && !object->class_name)
            ? tp_properties_find(&object->meta.properties, "do")
            : NULL;
    if (!actions || !actions->value)
        return true;
    struct rewriter rewriter = { .change = change, .copied = actions->value, .err = err };
    struct tp_action action;
    bool sound = true;
    for (const char *rest = actions->value; sound && tp_action_next(&rest, &action);)
        sound = rewrite_action(&rewriter, &action);
    tp_put(&rewriter.out, rewriter.copied);
    const char *text = sound ? tp_output_text(&rewriter.out, err) : NULL;
    sound = text && tp_set_text(&actions->value, text, err);
    tp_output_release(&rewriter.out);
    return sound;
}

bool tp_map_retarget(const struct tp_retarget *change, struct tp_error *err)
{
    for (size_t i = 0; i < change->from->layers.count; i++)
        for (size_t j = 0; j < change->from->layers.items[i]->objects.count; j++)
            if (!tp_object_retarget(&change->from->layers.items[i]->objects.items[j], change, err))
                return false;
    return true;
}

struct pinning {
    struct tp_rect area;
    bool inside;
};

static const char *pin(void *context, const char *name, struct tp_point cell)
{
    const struct pinning *pinning = context;
    return tp_rect_holds(pinning->area, cell) == pinning->inside ? NULL : name;
}

bool tp_map_pin_objects(struct tp_map *map, struct tp_rect area, bool inside, struct tp_error *err)
{
    return tp_map_retarget(
        &(struct tp_retarget){ map, map, &(struct pinning){ area, inside }, .object = pin }, err);
}

static bool retarget_holder(const void *change, struct tp_properties *properties,
                            struct tp_object *object, struct tp_error *err)
{
    (void)properties;
    const struct tp_retarget *retarget = change;
    return !object || (tp_object_retarget(object, retarget, err) &&
                       tp_map_note_object(retarget->from, object, err));
}

static const char *rename_object(void *context, const char *name, struct tp_point cell)
{
    (void)cell;
    const char *const *names = context;
    return tp_same_text(name, names[0]) ? names[1] : name;
}

bool tp_map_rename_in_actions(struct tp_map *map, const char *old, const char *new,
                              struct tp_error *err)
{
    const struct tp_retarget change = { map, map, (const char *[]){ old, new },
                                        .object = rename_object };
    return !old || tp_map_visit_mentions(map, (struct tp_mentioned){ .name = old }, retarget_holder,
                                         &change, err);
}

bool tp_map_respell_tiles(struct tp_map *map, tp_tile first, tp_tile end, bool by_number,
                          struct tp_error *err)
{
    const struct tp_retarget change = { map, map, .respelled = { first, end, by_number } };
    return end == first + 1 ? tp_map_visit_mentions(map, (struct tp_mentioned){ .tile = first },
                                                    retarget_holder, &change, err)
                            : tp_map_retarget(&change, err);
}

static bool change_cells(struct tp_layer *layer, tp_tile_changer *change, void *context,
                         struct tp_error *err)
{
    const size_t count = tp_rect_count(layer->area);
    struct tp_tile_index index = { 0 };
    tp_tile *changed = tp_tile_index_add(&index, layer->tiles, count, err)
                           ? tp_alloc(index.tiles.count, sizeof *changed, err)
                           : NULL;
    bool sound = changed != NULL, differs = false;
    for (size_t i = 0; sound && i < index.tiles.count; i++) {
        changed[i] = index.tiles.items[i];
        sound =
            change(context, &changed[i], err) || tp_blame_tile(layer, index.tiles.items[i], err);
        differs |= changed[i] != index.tiles.items[i];
    }
    for (size_t i = 0; sound && differs && i < count; i++)
        layer->tiles[i] = changed[tp_tile_index_find(&index, layer->tiles[i])];
    if (differs)
        tp_layer_forget_glyphs(layer, TP_EMPTY);
    tp_tile_index_release(&index);
    free(changed);
    return sound;
}

bool tp_map_change_tiles(struct tp_map *map, tp_tile_changer *change, void *context,
                         struct tp_error *err)
{
    bool sound = tp_map_retarget(
        &(struct tp_retarget){ .from = map, .to = map, .context = context, .tile = change }, err);
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        struct tp_layer *layer = map->layers.items[i];
        sound = layer->kind != TP_LAYER_TILES || change_cells(layer, change, context, err);
        for (size_t j = 0; sound && j < layer->objects.count; j++)
            sound = change(context, &layer->objects.items[j].tile, err);
        for (size_t j = 0; sound && j < layer->squares.count; j++)
            sound = change(context, &layer->squares.items[j].tile, err);
    }
    return sound;
}
