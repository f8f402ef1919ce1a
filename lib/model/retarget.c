#include "model/retarget.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/action.h"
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
    if (!change->cell || !(change->pins_names || tp_parse_ints(text, ',', (int32_t[2]){ 0 }, 2)) ||
        !tp_map_parse_position(change->from, text, &was, &ignored))
        return;
    const struct tp_point cell = change->cell(change->context, was);
    if (!tp_same_point(cell, was))
        tp_put_format(replace(rewriter, word), "%d,%d", cell.x, cell.y);
}

static bool change_tile(struct rewriter *rewriter, struct tp_word word, const char *text)
{
    const struct tp_retarget *change = rewriter->change;
    struct tp_error ignored;
    tp_tile tile, as_typed;
    if (!change->tile || !tp_map_parse_tile(change->from, text, &tile, &ignored))
        return true;
    if (!change->tile(change->context, &tile, rewriter->err))
        return false;
    if (tp_map_parse_tile(change->to, text, &as_typed, &ignored) && as_typed == tile)
        return true;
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
