/* What the files of mapedit share:
 *   main.c      opens the editor, and runs its loop
 *   document.c  reads, saves and recovers the map
 *   keys.c      says what each key and the mouse do
 *   tools.c     paints, picks, copies and stamps
 *   command.c   runs the other tools' verbs
 *   play.c      plays the map
 *   view.c      draws its cells
 *   panel.c     draws the lists and lines around them
 *   dialogs.c   asks questions
 *   screen.c    has all the dealings with curses */
#ifndef MAPEDIT_EDITOR_H
#define MAPEDIT_EDITOR_H

#include <sys/stat.h>

#include "cli/command.h"
#include "edit/history.h"
#include "edit/shape.h"
#include "event/game.h"
#include "mapedit/screen.h"
#include "render/glimpse.h"

enum { CELL_COLUMNS = 2 }; /* of the terminal, so that a cell looks square */

enum tool { PENCIL, LINE, RECTANGLE, FLOOD, TERRAIN, SELECT };
enum overlay { NO_OVERLAY, SHOW_COST, SHOW_SOLID, SHOW_EVENTS, SHOW_RANGE, OVERLAYS };

struct document {
    const struct cli_command *command;
    const char *path; /* that it is saved to; NULL in a pipeline with no -o */
    const struct tp_format *read_as;
    bool is_piped;    /* accepting writes it to standard output */
    struct stat seen; /* of that file, when it was last read or saved */
    uint64_t saved_state;
    char *recovery;
    bool owns_recovery; /* this editor has taken over what that file holds */
};

struct paint {    /* a row of the palette */
    tp_tile tile; /* or for a terrain, one that shows it */
    const char *terrain, *set;
};

struct play {
    struct tp_quest quest;
    struct tp_game game;
    enum tp_direction facing;
    bool is_inside; /* the view is in the first person */
    int64_t start;  /* the time, in milliseconds */
    struct tp_output speech;
};

struct editor {
    struct document document;
    struct tp_history history;
    struct tp_glimpser glimpser;
    struct tp_map *clipboard;
    struct play *play; /* NULL while editing */

    struct tp_point cursor, corner; /* the latter is the view's top-left cell */
    size_t layer;                   /* its place among the map's */
    bool shows_one_layer, hides_minimap;
    enum overlay overlay;
    double budget;

    TP_LIST(struct paint) palette;
    size_t paint;
    tp_tile flips;
    enum tool tool;
    bool has_anchor, is_pen_down;
    struct tp_point anchor;
    size_t stroke_start; /* the steps that were done when the pen went down */
    struct tp_rect selection;

    char message[1024];
    bool is_trouble; /* that message is */
    enum { EDITING, ACCEPTED, ABANDONED, BROKEN } state;
    struct tp_error err;
};

static inline struct tp_map *map_of(const struct editor *editor)
{
    return editor->history.map;
}

static inline struct tp_layer *layer_of(const struct editor *editor)
{
    return editor->layer < map_of(editor)->layers.count
               ? map_of(editor)->layers.items[editor->layer]
               : NULL;
}

static inline bool is_changed(const struct editor *editor)
{
    return tp_history_state(&editor->history) != editor->document.saved_state;
}

/* main.c */
TP_PRINTF(2, 3) void say(struct editor *editor, const char *format, ...);
bool complain(struct editor *editor, bool sound); /* shows the editor's error unless it is sound */
void take_stock(struct editor *editor);           /* after anything but cells has changed */
void redraw(struct editor *editor);

/* document.c */
TP_MUST_CHECK bool document_open(struct editor *editor, const struct cli_command *command);
void document_offer_recovery(struct editor *editor);
bool document_save(struct editor *editor, const char *path); /* NULL is its own */
TP_MUST_CHECK bool document_close(struct editor *editor);

/* keys.c */
void heed_key(struct editor *editor, struct key key);
void show_keys(void);
void quit(struct editor *editor);
void accept_map(struct editor *editor);

/* tools.c */
void move_cursor(struct editor *editor, struct tp_point cell);
void use_tool(struct editor *editor);
void set_pen(struct editor *editor, bool is_down);
void erase_cells(struct editor *editor);
void pick_tile(struct editor *editor);
void copy_selection(struct editor *editor);
void stamp_clipboard(struct editor *editor);
void step_history(struct editor *editor, bool forward);
void fill_palette(struct editor *editor);
void find_paint(struct editor *editor, const char *name);
struct tp_rect marked_cells(const struct editor *editor); /* from the anchor, or as selected */

/* command.c */
void run_typed(struct editor *editor, const char *line);
bool run_painting(struct editor *editor, struct tp_extent extent, const char *const *words);
bool settle(struct editor *editor, bool sound, struct tp_extent extent); /* records, or reverts */

/* play.c */
void play_begin(struct editor *editor);
void play_heed(struct editor *editor, struct key key);
void play_draw(struct editor *editor);
void play_end(struct editor *editor);

/* view.c */
struct tp_rect view_place(const struct editor *editor); /* on the screen */
struct tp_point view_cell_at(const struct editor *editor, struct tp_point place);
void view_scroll(struct editor *editor, struct tp_point by);
void view_follow(struct editor *editor, const struct tp_map *map, struct tp_point cell);
void view_draw(struct editor *editor, struct tp_map *map);
void view_draw_glimpse(struct tp_point place, const struct tp_glimpse *glimpse);
struct tp_rect map_extent(const struct tp_map *map);

/* panel.c */
enum { PANEL_WIDTH = 24 };
void panel_draw(struct editor *editor);
void panel_click(struct editor *editor, struct tp_point place);
void choose_layer(struct editor *editor);

#endif
