/* Makes the public library's calls that standard input lists, one a line, and prints the answers.
 * usage: ask_library file|memory MAP [format=NAME] [level=NAME] [folder=DIR] [option=NAME
 * value=TEXT] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "public/tilepipe.h"

enum { MAX_WORDS = 8, MAX_FILE = 1 << 20 };

static struct tilepipe_error error;
static struct tilepipe_map *map;
static struct tilepipe_walker *walker;
static struct tilepipe_game *game;
static char *words[MAX_WORDS + 1];

static int32_t number(size_t place)
{
    return (int32_t)strtol(words[place], NULL, 10);
}

static struct tilepipe_cell cell(size_t place)
{
    return (struct tilepipe_cell){ number(place), number(place + 1) };
}

static const char *setting(char *const *list, const char *name)
{
    for (; *list; list++)
        if (strncmp(*list, name, strlen(name)) == 0)
            return *list + strlen(name);
    return NULL;
}

static const char *file_of(const struct tilepipe_map *any)
{
    const char *slash = strrchr(tilepipe_map_outline(any).path, '/');
    return slash ? slash + 1 : "-";
}

/* Once the game has begun, questions are about the map that the player is on. */
static struct tilepipe_map *here(void)
{
    return game ? tilepipe_game_status(game).map : map;
}

static bool outline(void)
{
    const struct tilepipe_outline is = tilepipe_map_outline(here());
    printf("%s %s %d,%d,%d,%d %dx%d %zu %zu\n", file_of(here()), is.orientation, is.bounds.x,
           is.bounds.y, is.bounds.width, is.bounds.height, is.tile_width, is.tile_height,
           is.layer_count, is.object_count);
    return true;
}

static bool layer(void)
{
    struct tilepipe_layer is;
    const size_t index = tilepipe_find_layer(here(), words[1], &error);
    return index != TILEPIPE_NONE && tilepipe_get_layer(here(), index, &is, &error) &&
           printf("%zu %s %s class=%s group=%d visible=%d opacity=%g offset=%g,%g parallax=%g,%g\n",
                  index, is.name, is.kind, is.class_name,
                  is.group == TILEPIPE_NONE ? -1 : (int)is.group, is.visible, is.opacity,
                  is.offset_x, is.offset_y, is.parallax_x, is.parallax_y);
}

static bool object(void)
{
    struct tilepipe_object is;
    const size_t index = tilepipe_find_object(here(), words[1], &error);
    return index != TILEPIPE_NONE && tilepipe_get_object(here(), index, &is, &error) &&
           printf("%zu #%d %s %s class=%s layer=%zu tile=%u cell=%d,%d %g,%g,%g,%g\n", index, is.id,
                  is.name, is.shape, is.class_name, is.layer, is.tile, is.cell.x, is.cell.y, is.x,
                  is.y, is.width, is.height);
}

static bool tile(void)
{
    struct tilepipe_tile is;
    const uint32_t held = tilepipe_tile_at(here(), (size_t)number(1), cell(2));
    return tilepipe_get_tile(here(), held, &is, &error) &&
           printf("%u %s:%d name=%s flips=%d%d%d%d\n", held, is.tileset, is.id, is.name, is.flip_h,
                  is.flip_v, is.flip_d, is.flip_r);
}

static bool value(void)
{
    return printf("%g\n", tilepipe_value_at(here(), (size_t)number(1), cell(2)));
}

static bool attribute(void)
{
    double is;
    return tilepipe_attribute_at(here(), words[1], cell(2), &is, &error) && printf("%g\n", is);
}

/* property NAME map|layer|tile|object NUMBER */
static bool property(void)
{
    const char *name = words[1], *kind = words[2];
    const char *is = *kind == 'm'   ? tilepipe_map_property(here(), name)
                     : *kind == 'l' ? tilepipe_layer_property(here(), (size_t)number(3), name)
                     : *kind == 't' ? tilepipe_tile_property(here(), (uint32_t)number(3), name)
                                    : tilepipe_object_property(here(), (size_t)number(3), name);
    return printf("%s\n", is ? is : "(none)");
}

static struct tilepipe_gait gait(void)
{
    return (struct tilepipe_gait){ setting(words, "diagonals"), setting(words, "cuts"),
                                   setting(words, "unit="), setting(words, "fears="),
                                   setting(words, "object=") };
}

static bool new_walker(void)
{
    const struct tilepipe_gait chosen = gait();
    tilepipe_walker_free(walker);
    return (walker = tilepipe_walker_new(here(), &chosen, &error)) != NULL;
}

static bool print_answer(const struct tilepipe_answer *answer)
{
    for (size_t i = 0; i < answer->count; i++)
        printf("%s%d,%d=%g", i > 0 ? " " : "", answer->cells[i].cell.x, answer->cells[i].cell.y,
               answer->cells[i].cost);
    return printf("%s\n", answer->count > 0 ? "" : "(none)");
}

static bool range(void)
{
    struct tilepipe_answer answer;
    return tilepipe_find_range(walker, cell(1), number(3), &answer, &error) &&
           print_answer(&answer);
}

static bool path(void)
{
    struct tilepipe_answer answer;
    return tilepipe_find_path(walker, cell(1), cell(3), &answer, &error) && print_answer(&answer);
}

/* The game's own code answers "emit pay" with coins, and tries to move at "emit shove". */
static void hear(const struct tilepipe_news *news, void *context)
{
    static const char *const kinds[] = { "event", "say",  "emit", "set",
                                         "tile",  "warp", "win",  "lose" };
    struct tilepipe_game **own = context;
    printf("%s %s [%s] %s %d,%d", kinds[news->kind], news->event, news->text, file_of(news->map),
           news->cell.x, news->cell.y);
    if (news->kind == TILEPIPE_SET)
        printf(" %d", news->value);
    if (news->kind == TILEPIPE_TILE)
        printf(" layer=%zu tile=%u", news->layer, news->tile);
    putchar('\n');
    if ((strcmp(news->text, "pay") == 0 && !tilepipe_game_set(*own, "coins", 5, &error)) ||
        (strcmp(news->text, "shove") == 0 && !tilepipe_game_step(*own, TILEPIPE_W, NULL, &error)))
        printf("error: %s\n", error.message);
}

static bool new_game(void)
{
    const struct tilepipe_setup setup = { gait(), setting(words, "from="), hear, &game };
    return (game = tilepipe_game_new(map, &setup, &error)) != NULL;
}

static bool begin(void)
{
    return tilepipe_game_begin(game, &error);
}

static bool step(void)
{
    static const char *const names[] = { "n", "ne", "e", "se", "s", "sw", "w", "nw", NULL };
    enum tilepipe_direction way = TILEPIPE_N;
    bool moved;
    while (names[way] && strcmp(names[way], words[1]) != 0)
        way++;
    return tilepipe_game_step(game, way, &moved, &error) && (moved || puts("blocked"));
}

static bool act(void)
{
    bool acted;
    return tilepipe_game_act(game, words[1], &acted, &error) && (acted || puts("nothing"));
}

static bool enter(void)
{
    return tilepipe_game_enter(game, cell(1), &error);
}

static bool get(void)
{
    int32_t is;
    return tilepipe_game_get(game, words[1], &is, &error) && printf("%d\n", is);
}

static bool set(void)
{
    return tilepipe_game_set(game, words[1], number(2), &error);
}

static bool status(void)
{
    static const char *const endings[] = { "playing", "won", "lost" };
    const struct tilepipe_status is = tilepipe_game_status(game);
    return printf("%s %s %d,%d offer=%s\n", endings[is.ending], file_of(is.map), is.cell.x,
                  is.cell.y, is.offer ? is.offer : "");
}

static void call(char *line)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } calls[] = {
        { "outline", outline },   { "layer", layer },       { "object", object },
        { "tile", tile },         { "value", value },       { "attribute", attribute },
        { "property", property }, { "walker", new_walker }, { "range", range },
        { "path", path },         { "game", new_game },     { "begin", begin },
        { "step", step },         { "act", act },           { "enter", enter },
        { "get", get },           { "set", set },           { "status", status },
    };
    for (size_t i = 0; i < MAX_WORDS; i++)
        words[i] = strtok(i == 0 ? line : NULL, " \n");
    for (size_t i = 0; words[0] && i < sizeof calls / sizeof *calls; i++)
        if (strcmp(calls[i].name, words[0]) == 0 && !calls[i].run())
            printf("error: %s\n", error.message);
}

/* The bytes are spoiled afterwards, since a map must not depend on them. */
static struct tilepipe_map *read_from_memory(const char *name,
                                             const struct tilepipe_reading *reading)
{
    static char bytes[MAX_FILE];
    FILE *file = fopen(name, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    struct tilepipe_map *loaded = tilepipe_map_read(bytes, size, reading, &error);
    memset(bytes, '?', size);
    if (file)
        fclose(file);
    return loaded;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    char **rest = argv + 3;
    const char *const options[] = { setting(rest, "option="), setting(rest, "value="), NULL };
    const struct tilepipe_reading reading = { setting(rest, "format="), setting(rest, "level="),
                                              setting(rest, "folder="), options };
    map = strcmp(argv[1], "memory") == 0 ? read_from_memory(argv[2], &reading)
                                         : tilepipe_map_open(argv[2], &reading, &error);
    if (!map) {
        fprintf(stderr, "%s:%d: %s\n", error.file, error.line, error.message);
        return 2;
    }
    for (char line[256]; fgets(line, sizeof line, stdin);)
        call(line);
    tilepipe_walker_free(walker);
    tilepipe_game_free(game);
    tilepipe_map_free(map);
    return 0;
}
