#include <stdarg.h>
#include <stdio.h>

#include "cli/shortage.h"
#include "mapedit/editor.h"

enum { FRAME_MILLISECONDS = 50, USUAL_BUDGET = 10 };

void say(struct editor *editor, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(editor->message, sizeof editor->message, format, values);
    va_end(values);
    editor->is_trouble = false;
}

bool complain(struct editor *editor, bool sound)
{
    if (!sound) {
        say(editor, "%s%s%s", editor->err.message, *editor->err.hint ? "; " : "", editor->err.hint);
        editor->is_trouble = true;
    }
    return sound;
}

void take_stock(struct editor *editor)
{
    const struct tp_map *map = map_of(editor);
    tp_glimpser_release(&editor->glimpser);
    editor->glimpser = (struct tp_glimpser){ .art = { .map = map_of(editor) } };
    fill_palette(editor);
    for (size_t i = 0;
         i < map->layers.count && (!layer_of(editor) || layer_of(editor)->kind != TP_LAYER_TILES);
         i++)
        editor->layer = i;
    editor->has_anchor = editor->is_pen_down = false;
    move_cursor(editor, editor->cursor);
}

void redraw(struct editor *editor)
{
    screen_clear();
    if (editor->play) {
        play_draw(editor);
    } else {
        view_draw(editor, map_of(editor));
        panel_draw(editor);
    }
    screen_show();
}

static void run_loop(struct editor *editor)
{
    const struct tp_rect extent = map_extent(map_of(editor));
    editor->cursor = (struct tp_point){ extent.x, extent.y };
    take_stock(editor);
    say(editor, "? shows the keys");
    redraw(editor);
    document_offer_recovery(editor);
    while (editor->state == EDITING) {
        if (!screen_has_keys_waiting())
            redraw(editor);
        const struct key key = screen_wait(editor->play ? FRAME_MILLISECONDS : -1);
        char notes[sizeof editor->message];
        cli_watch_memory(); /* what failed earlier was undone, and must not keep work unsaved */
        if (key.code == HANG_UP) {
            tp_error_set(&editor->err, "the terminal hung up, or a signal came");
            editor->state = BROKEN;
        } else if (editor->play) {
            play_heed(editor, key);
        } else {
            heed_key(editor, key);
        }
        screen_take_notes(notes, sizeof notes);
        if (*notes && !editor->is_trouble)
            say(editor, "%s", notes);
    }
    play_end(editor);
    cli_watch_memory();
}

static bool edit(const struct cli_command *command, struct cli_reply *reply, struct tp_error *err)
{
    struct editor editor = { .budget = USUAL_BUDGET };
    bool sound = document_open(&editor, command) && cli_check_memory(&editor.err) &&
                 screen_open(&editor.err);
    if (sound) {
        run_loop(&editor);
        screen_close();
        sound = document_close(&editor);
    }
    reply->no = editor.document.is_piped && editor.state != ACCEPTED;
    if (!sound)
        *err = editor.err;
    tp_glimpser_release(&editor.glimpser);
    tp_history_release(&editor.history);
    tp_map_free(editor.clipboard);
    tp_free_all(editor.palette.items, editor.document.recovery);
    return sound;
}

static const struct cli_verb verbs[] = { { .survey = edit, .saves = true }, { 0 } };

static const struct cli_tool edit_tool = {
    .name = "mapedit",
    .summary = "edit and play a map, on the whole terminal; ? shows the keys",
    .example = "mapnew 40x20 --fill grass > field.map && mapedit field.map\n"
               "mapnew 40x20 --fill floor | mapedit | maprender > room.png",
    .verbs = verbs,
};

int main(int argc, char **argv)
{
    return cli_run(&edit_tool, argc, argv);
}
