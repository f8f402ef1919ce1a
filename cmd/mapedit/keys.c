/* What each key, and the mouse, does while editing. */
#include "mapedit/editor.h"

enum { FAR = 10 };

static const char help[] =
    "Move     arrows; with Shift, or PgUp and PgDn, by 10; g goes to X,Y or an object\n"
    "Tools    p pencil   l line   r rectangle   f flood   t terrain   s select\n"
    "         Space or Enter uses it: once at each end of a line or a box\n"
    "         d puts the pen down, or lifts it, to draw while moving\n"
    "         x erases the selection, or this cell    Esc drops the selection\n"
    "         c copies the selection    v stamps it here\n"
    "Palette  [ ] previous, next   { } by 10   / by name   i picks from the map\n"
    "         H V R mirror and turn the tile\n"
    "Layers   F1-F4 show and edit one   F5 shows all   F6 or L lists them   Tab next\n"
    "Show     o cost, solidity, events, range    + - the range's budget    m minimap\n"
    "History  u or Ctrl-Z undo    U or Ctrl-R redo\n"
    "Verbs    : of mappaint, mapattr or mapevent; @ is the cursor, % the selection\n"
    "         :object add start @    :set --tile swamp cost=6    :event prove\n"
    "Play     P begins and ends it   arrows walk   Space acts   3 first person\n"
    "Leave    w or Ctrl-S saves   W saves or passes the map on, and leaves   q quits\n"
    "Mouse    the left button paints and chooses, the right picks, the wheel scrolls\n";

void show_keys(void)
{
    screen_list("mapedit's keys. Any other goes back.", help, NULL);
}

void quit(struct editor *editor)
{
    const bool is_piped = editor->document.is_piped;
    if (!is_changed(editor) && !is_piped) {
        editor->state = ACCEPTED;
        return;
    }
    const char answer =
        screen_ask(is_piped ? "Pass the map on? y: yes  n: no, and fail the pipeline  Esc: go back"
                            : "Save the changes? y: yes  n: no, drop them  Esc: go back",
                   "yn");
    if (answer == 'y')
        accept_map(editor);
    else if (answer == 'n')
        editor->state = ABANDONED;
}

void accept_map(struct editor *editor)
{
    const struct document *document = &editor->document;
    if (!document->path || (!is_changed(editor) && !document->command->shared.output) ||
        document_save(editor, NULL))
        editor->state = ACCEPTED;
}

/* The tile layer that comes so many after the one at `place`, going round if it may. */
static bool choose_tile_layer(struct editor *editor, size_t place, size_t skipped, bool goes_round)
{
    const struct tp_map *map = map_of(editor);
    for (size_t i = place; i < (goes_round ? place : 0) + map->layers.count; i++) {
        if (map->layers.items[i % map->layers.count]->kind == TP_LAYER_TILES && skipped-- == 0) {
            editor->layer = i % map->layers.count;
            return true;
        }
    }
    say(editor, "The map has no such tile layer; \":layer add NAME\" adds one");
    return false;
}

static void heed_mouse(struct editor *editor, struct key key)
{
    const bool is_in_view = tp_rect_holds(view_place(editor), key.place),
               draws = editor->tool == PENCIL || editor->tool == TERRAIN;
    if (key.code == WHEEL_UP || key.code == WHEEL_DOWN) {
        const int32_t by = key.code == WHEEL_UP ? -3 : 3;
        if (is_in_view)
            view_scroll(editor, (struct tp_point){ 0, by });
        else
            editor->paint = (size_t)tp_clamp((int64_t)editor->paint + by, 0,
                                             TP_MAX((int64_t)editor->palette.count - 1, 0));
        return;
    }
    if (key.code == PRESS && !is_in_view) {
        panel_click(editor, key.place);
        return;
    }
    const struct tp_point corner = editor->corner;
    if (key.code == PRESS || key.code == OTHER_PRESS)
        editor->is_pen_down = editor->has_anchor = false;
    if (is_in_view)
        move_cursor(editor, view_cell_at(editor, key.place));
    editor->corner = corner; /* the map must not slide from under the mouse */
    if (key.code == OTHER_PRESS)
        pick_tile(editor);
    else if (draws && key.code != DRAG)
        set_pen(editor, key.code == PRESS);
    else if (key.code == PRESS || (key.code == RELEASE && editor->has_anchor))
        use_tool(editor);
}

static void prompt(struct editor *editor, uint32_t code)
{
    static char lines[3][1024];
    char *line = lines[code == ':' ? 0 : code == '/' ? 1 : 2];
    struct tp_point cell;
    redraw(editor);
    if (!screen_read_line(code == ':'   ? ":"
                          : code == '/' ? "Tile: "
                                        : "Go to: ",
                          line, sizeof lines[0]))
        return;
    if (code == ':')
        run_typed(editor, line);
    else if (code == '/')
        find_paint(editor, line);
    else if (complain(editor, tp_map_parse_position(map_of(editor), line, &cell, &editor->err)))
        move_cursor(editor, cell);
}

static void heed_letter(struct editor *editor, uint32_t code)
{
    const int64_t paints = TP_MAX((int64_t)editor->palette.count, 1),
                  paint = (int64_t)editor->paint;
    /* clang-format off */
    switch (code) {
    case ' ': case ENTER:       use_tool(editor); break;
    case 'd':                   set_pen(editor, !editor->is_pen_down); break;
    case 'x': case DELETE:      erase_cells(editor); break;
    case 'i':                   pick_tile(editor); break;
    case 'c':                   copy_selection(editor); break;
    case 'v':                   stamp_clipboard(editor); break;
    case '[': case ']':         editor->paint = (size_t)tp_floor_mod(paint + (code == '[' ? -1 : 1), paints); break;
    case '{': case '}':         editor->paint = (size_t)tp_floor_mod(paint + (code == '{' ? -FAR : FAR), paints); break;
    case 'H': case 'V':         editor->flips = tp_tile_turned(editor->flips, code == 'H' ? TP_FLIP_H : TP_FLIP_V); break;
    case 'R':                   editor->flips = tp_tile_turned(editor->flips, TP_FLIP_D | TP_FLIP_H); break;
    case '\t':                  choose_tile_layer(editor, editor->layer + 1, 0, true); break;
    case F5:                    editor->shows_one_layer = false; break;
    case F6: case 'L':          choose_layer(editor); break;
    case 'o':                   editor->overlay = (editor->overlay + 1) % OVERLAYS; break;
    case '+': case '=':         editor->budget++; break;
    case '-':                   editor->budget = fmax(editor->budget - 1, 0); break;
    case 'm':                   editor->hides_minimap ^= true; break;
    case 'u': case CONTROL('Z'): step_history(editor, false); break;
    case 'U': case CONTROL('R'): case CONTROL('Y'): step_history(editor, true); break;
    case ':': case '/': case 'g': prompt(editor, code); break;
    case 'P':                   play_begin(editor); break;
    case 'w': case CONTROL('S'): document_save(editor, NULL); break;
    case 'W':                   accept_map(editor); break;
    case 'q': case CONTROL('C'): case CONTROL('Q'): quit(editor); break;
    case '?':                   show_keys(); break;
    default:                    say(editor, "That key does nothing; ? shows those that do");
    }
    /* clang-format on */
}

void heed_key(struct editor *editor, struct key key)
{
    static const char tool_letters[] = "plrfts";
    static const struct tp_point steps[] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };
    const uint32_t code = key.code;
    const char *tool = code > 0 && code < 0x80 ? strchr(tool_letters, (int)code) : NULL;
    if (code == NO_KEY) {
        view_follow(editor, map_of(editor), editor->cursor);
        return;
    }
    say(editor, "%s", "");
    if (code >= UP && code <= FAR_LEFT) {
        const struct tp_point step = steps[(code - UP) % 4];
        const int32_t times = code >= FAR_UP ? FAR : 1;
        move_cursor(editor, (struct tp_point){ editor->cursor.x + step.x * times,
                                               editor->cursor.y + step.y * times });
    } else if (code >= PRESS && code <= WHEEL_DOWN) {
        heed_mouse(editor, key);
    } else if (code >= F1 && code <= F4) {
        editor->shows_one_layer |= choose_tile_layer(editor, 0, code - F1, false);
    } else if (tool || code == ESCAPE) {
        editor->tool = tool ? (enum tool)(tool - tool_letters) : editor->tool;
        editor->selection = (struct tp_rect){ 0 };
        editor->is_pen_down = false;
        /* Selecting begins at once, as there is nothing else that it could wait for. */
        editor->has_anchor = code == 's';
        editor->anchor = editor->cursor;
    } else {
        heed_letter(editor, code);
    }
}
