/* Walks the player to one cell after another, acts there, and prints what happens.
 *
 *   cc errand.c $(pkg-config --cflags --libs tilepipe) -o errand
 *   ./errand ../rescue.map 3,3 14,2 16,3 3,3
 *
 * It is C++ as well as C. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilepipe.h>

static void hear(const struct tilepipe_news *news, void *context)
{
    (void)context;
    if (news->kind == TILEPIPE_SAY)
        printf("%s: \"%s\"\n", news->event, news->text);
    else if (news->kind == TILEPIPE_TILE)
        printf("%s: the tile at %d,%d changes\n", news->event, news->cell.x, news->cell.y);
    else if (news->kind == TILEPIPE_WIN)
        printf("%s: you win\n", news->event);
}

static bool walk_to(struct tilepipe_game *game, struct tilepipe_walker *walker, const char *place,
                    struct tilepipe_error *error)
{
    struct tilepipe_cell goal;
    struct tilepipe_answer path;
    char *rest;
    goal.x = (int32_t)strtol(place, &rest, 10);
    goal.y = (int32_t)strtol(rest + (*rest == ','), NULL, 10);
    if (!tilepipe_find_path(walker, tilepipe_game_status(game).cell, goal, &path, error))
        return false;
    if (path.count == 0) {
        printf("there is no way to %s\n", place);
        return true;
    }
    printf("%zu steps to %s cost %g\n", path.count - 1, place, path.cells[path.count - 1].cost);
    for (size_t i = 1; i < path.count; i++)
        if (!tilepipe_game_enter(game, path.cells[i].cell, error))
            return false;
    return tilepipe_game_act(game, NULL, NULL, error);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: errand MAP X,Y...\n", stderr);
        return 2;
    }
    struct tilepipe_error error;
    struct tilepipe_setup setup;
    memset(&setup, 0, sizeof setup);
    setup.listen = hear;

    struct tilepipe_map *map = tilepipe_map_open(argv[1], NULL, &error);
    struct tilepipe_walker *walker = map ? tilepipe_walker_new(map, NULL, &error) : NULL;
    struct tilepipe_game *game = walker ? tilepipe_game_new(map, &setup, &error) : NULL;
    bool sound = game && tilepipe_game_begin(game, &error);
    /* The walker knows only the first map, so a warp to another ends the errand. */
    for (int i = 2; sound && i < argc && tilepipe_game_status(game).map == map; i++)
        sound = walk_to(game, walker, argv[i], &error);
    if (!sound)
        fprintf(stderr, "errand: %s: %s\n", *error.file ? error.file : argv[1], error.message);

    tilepipe_game_free(game);
    tilepipe_walker_free(walker);
    tilepipe_map_free(map);
    return sound ? 0 : 2;
}
