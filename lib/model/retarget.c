#include "model/retarget.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "model/action.h"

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
    int32_t numbers[2];
    struct tp_error ignored;
    if (!rewriter->change->cell || !tp_parse_ints(text, ',', numbers, 2) ||
        !tp_check_cells((struct tp_rect){ numbers[0], numbers[1], 1, 1 }, &ignored))
        return;
    const struct tp_point cell = rewriter->change->cell(
        rewriter->change->context, (struct tp_point){ numbers[0], numbers[1] });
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
    /* An object's class may come from its template, while its actions are its own. */
    struct tp_property *actions =
        tp_object_is_event(object) || (object->template_path && !object->class_name)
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
