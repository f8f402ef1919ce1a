/* Plays a copy of the map, as "mapevent run" would. */
#include <stdio.h>
#include <time.h>

#include "format/source.h"
#include "mapedit/editor.h"
#include "model/clone.h"
#include "render/maze.h"

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static const struct tp_stage *stage_of(const struct play *play)
{
    return play->quest.stages.items[play->game.at.stage];
}

static void tell(const struct tp_game *game, const struct tp_quest_event *event,
                 const struct tp_deed *deed)
{
    struct play *play = game->listener;
    (void)event;
    if (deed && (deed->kind == TP_SAY || deed->kind == TP_EMIT))
        tp_put_format(&play->speech, deed->kind == TP_SAY ? "\"%s\"  " : "(%s)  ", deed->text);
}

static void report(struct editor *editor, bool sound)
{
    static const char *const endings[] = { "", "You have won. P goes back.",
                                           "You have lost. P goes back." };
    struct play *play = editor->play;
    if (complain(editor, sound && tp_output_text(&play->speech, &editor->err)))
        say(editor, "%s%s", play->speech.bytes, endings[play->game.ending]);
    play->speech.size = 0;
}

/* From the object "start", or else from the cursor. */
void play_begin(struct editor *editor)
{
    struct tp_error *err = &editor->err;
    struct play *play = editor->play = tp_alloc(1, sizeof *play, err);
    struct tp_map *copy = play ? tp_map_clone(map_of(editor), NULL, err) : NULL;
    char cursor[64];
    snprintf(cursor, sizeof cursor, "%d,%d", editor->cursor.x, editor->cursor.y);
    if (copy)
        *play = (struct play){ .quest = { .load = tp_map_load },
                               .game = { .quest = &play->quest, .tell = tell, .listener = play },
                               .facing = TP_N,
                               .start = now() };
    const bool sound =
        copy && tp_quest_add(&play->quest, copy, copy->path, false, err) &&
        tp_quest_link(&play->quest, tp_map_has_object(copy, "start") ? NULL : cursor, err) &&
        tp_game_begin(&play->game, err);
    complain(editor, sound);
    if (!sound)
        play_end(editor);
    else if (play->speech.size > 0)
        report(editor, true);
    else
        say(editor, "Arrows walk, Space acts, 3 looks from inside, and P goes back");
}

void play_end(struct editor *editor)
{
    if (!editor->play)
        return;
    tp_game_release(&editor->play->game);
    tp_quest_release(&editor->play->quest);
    tp_output_release(&editor->play->speech);
    free(editor->play);
    editor->play = NULL;
    take_stock(editor);
}

static const struct tp_quest_event *on_offer(const struct play *play)
{
    return tp_game_first_offer(&play->game, NULL);
}

/* Where there is no move straight that way, as on hexagons, it slants so as to keep its row or
 * column. */
static enum tp_direction way_toward(const struct play *play, enum tp_direction way)
{
    const struct tp_rules *rules = &stage_of(play)->rules;
    const enum tp_direction left = (way + TP_DIRECTIONS - 1) % TP_DIRECTIONS,
                            right = (way + 1) % TP_DIRECTIONS;
    const struct tp_point at = play->game.at.cell,
                          next = tp_grid_neighbour(&rules->map->grid, at, left);
    return rules->moves >> way & 1                            ? way
           : (way % 4 == 0 ? next.x == at.x : next.y == at.y) ? left
                                                              : right;
}

void play_heed(struct editor *editor, struct key key)
{
    static const char slants[] = "unby"; /* from the north-east, clockwise, as in Rogue */
    struct play *play = editor->play;
    const uint32_t code = key.code;
    bool moved;
    if (code == 'P' || code == ESCAPE || code == 'q' || code == CONTROL('C')) {
        play_end(editor);
        say(editor, "%s", "");
    } else if (code == '3') {
        play->is_inside ^= true;
    } else if (play->game.ending != TP_PLAYING) {
        return;
    } else if (code == ' ' || code == ENTER) {
        report(editor, !on_offer(play) || tp_game_act(&play->game, on_offer(play), &editor->err));
    } else if (play->is_inside && (code == LEFT || code == RIGHT)) {
        play->facing = (play->facing + (code == LEFT ? 6 : 2)) % TP_DIRECTIONS;
    } else if (code >= UP && code <= LEFT) {
        const enum tp_direction way =
            (2 * (code - UP) + (play->is_inside ? play->facing : 0)) % TP_DIRECTIONS;
        play->facing = play->is_inside ? play->facing : way;
        report(editor, tp_game_step(&play->game, way_toward(play, way), &moved, &editor->err));
    } else if (code < 0x80 && code > 0 && strchr(slants, (int)code)) {
        const enum tp_direction way =
            (enum tp_direction)(2 * (strchr(slants, (int)code) - slants) + 1);
        report(editor, !(stage_of(play)->rules.moves >> way & 1) ||
                           tp_game_step(&play->game, way, &moved, &editor->err));
    }
}

static bool draw_inside(struct editor *editor, struct tp_error *err)
{
    const struct play *play = editor->play;
    const struct tp_rect place = view_place(editor);
    const struct tp_point cell = play->game.at.cell;
    const struct tp_maze_options options = { .view = { place.width, 2 * place.height },
                                             .range = tp_rect_of_point(cell) };
    const struct tp_render_options scene = { .milliseconds = editor->glimpser.milliseconds };
    struct tp_maze *maze = tp_maze_new(stage_of(play)->map, options, &scene, err);
    struct tp_image image = { 0 };
    if (!maze)
        return false;
    tp_maze_aim(maze, (struct tp_eye){ { cell.x + 0.5, cell.y + 0.5 }, 45.0 * (int)play->facing });
    const struct tp_picture picture = tp_maze_picture(maze);
    const bool sound = tp_picture_hold(&picture, &image, err);
    for (int32_t y = 0; sound && y < place.height; y++)
        for (int32_t x = 0; x < place.width; x++)
            screen_put_pixels((struct tp_point){ x, y }, tp_image_row(&image, 2 * y)[x],
                              tp_image_row(&image, 2 * y + 1)[x]);
    tp_maze_free(maze);
    free(image.pixels);
    return sound;
}

static bool notes_a_firing(const struct tp_quest *quest, uint32_t variable)
{
    for (size_t i = 0; quest->events.items && i < quest->events.count; i++)
        if (quest->events.items[i].fired == variable)
            return true;
    return false;
}

static void draw_status(const struct play *play)
{
    const struct tp_quest *quest = &play->quest;
    const struct tp_quest_event *offer = on_offer(play);
    const struct tp_size size = screen_size();
    struct tp_output line = { 0 };
    struct tp_error ignored;
    tp_put_format(&line, " playing | %d,%d %s |", play->game.at.cell.x, play->game.at.cell.y,
                  tp_direction_names[play->facing]);
    if (offer)
        tp_put_format(&line, " Space: %s |", offer->written.name);
    for (uint32_t i = 0; i < quest->variables.list.count; i++) {
        if (play->game.values[i] != 0 && !notes_a_firing(quest, i))
            tp_put_format(&line, " %s=%d", quest->variables.list.items[i], play->game.values[i]);
    }
    tp_put_repeated(&line, ' ', (size_t)size.width);
    screen_write((struct tp_point){ 0, size.height - 2 },
                 tp_or_empty(tp_output_text(&line, &ignored)), (struct pen){ .is_reversed = true },
                 size.width);
    tp_output_release(&line);
}

void play_draw(struct editor *editor)
{
    struct play *play = editor->play;
    struct tp_map *map = stage_of(play)->map;
    if (editor->glimpser.art.map != map) {
        tp_glimpser_release(&editor->glimpser);
        editor->glimpser = (struct tp_glimpser){ .art = { .map = map } };
    }
    editor->glimpser.milliseconds = now() - play->start;
    play->is_inside = play->is_inside && complain(editor, draw_inside(editor, &editor->err));
    view_follow(editor, map, play->game.at.cell);
    if (!play->is_inside)
        view_draw(editor, map);
    draw_status(play);
    screen_write_at_bottom(editor->message, editor->is_trouble);
}
