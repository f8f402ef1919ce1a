/* gen_judge CLAIM... -- MAP...: holds generated maps to what mapgen(1) promises, and names the
 * first that fails. It reads them as any tool does, and shares nothing with the generators.
 *
 *   reachable      a walker can get from the start to the exit
 *   one-region     and to every passable cell
 *   sealed         the border is solid
 *   tree           there is one way between any two cells
 *   no-dead-ends   every cell has two ways out
 *   doors          each door can be reached, and has a road below it and a roof above
 *   downhill       all water can drain to the sea or off the map, by the layer "height"
 *   jumps=H,L      the exit can be reached by such jumps
 *   windows=N,MAP  each window of that side is in the map */
#include <string.h>

#include "base/blob.h"
#include "base/text.h"
#include "format/source.h"
#include "model/attribute.h"
#include "model/cover.h"
#include "property.h"

struct level {
    const char *path;
    struct tp_map *map;
    struct tp_rect area;
    bool wraps;
    double *solid;
    bool *seen;
    struct tp_point *queue;
    size_t count; /* in the queue */
};

#define REQUIRE(claim) \
    ((claim) ? (void)0 : (fprintf(stderr, "%s: ", level->path), fail(#claim, __LINE__)))

static size_t index_of(const struct level *level, struct tp_point cell)
{
    return tp_rect_index(level->area, cell.x, cell.y);
}

static bool is_open(const struct level *level, struct tp_point cell)
{
    return tp_rect_holds(level->area, cell) && level->solid[index_of(level, cell)] == 0;
}

static bool shows(const struct level *level, const char *layer, struct tp_point cell, tp_tile id)
{
    return tp_layer_tile(tp_map_layer_named(level->map, TP_LAYER_TILES, layer), cell) == id + 1;
}

static struct tp_point position_of(const struct level *level, const char *name)
{
    struct tp_point cell;
    REQUIRE(tp_map_parse_position(level->map, name, &cell, &err) && is_open(level, cell));
    return cell;
}

static void forget(struct level *level)
{
    memset(level->seen, false, tp_rect_count(level->area));
    level->count = 0;
}

static void visit(struct level *level, struct tp_point cell)
{
    if (!level->seen[index_of(level, cell)])
        level->queue[level->count++] = cell;
    level->seen[index_of(level, cell)] = true;
}

static size_t list_neighbours(const struct level *level, struct tp_point cell,
                              struct tp_point *open)
{
    size_t count = 0;
    for (enum tp_direction way = 0; way < TP_DIRECTIONS; way++) {
        open[count] = tp_grid_neighbour(&level->map->grid, cell, way);
        count += tp_grid_sides(&level->map->grid) >> way & 1 && is_open(level, open[count]);
    }
    return count;
}

static void check_exit_was_seen(const struct level *level)
{
    REQUIRE(!tp_same_point(position_of(level, "start"), position_of(level, "exit")));
    REQUIRE(level->seen[index_of(level, position_of(level, "exit"))]);
}

static void walk(struct level *level)
{
    struct tp_point open[TP_DIRECTIONS];
    forget(level);
    visit(level, position_of(level, "start"));
    for (size_t i = 0; i < level->count; i++)
        for (size_t j = list_neighbours(level, level->queue[i], open); j-- > 0;)
            visit(level, open[j]);
    check_exit_was_seen(level);
}

static void check_each_cell(struct level *level, const char *claim)
{
    size_t ways = 0;
    walk(level);
    for (size_t i = 0; i < tp_rect_count(level->area); i++) {
        const struct tp_point cell = tp_rect_point(level->area, i);
        const size_t own = list_neighbours(level, cell, (struct tp_point[TP_DIRECTIONS]){ 0 });
        if (!is_open(level, cell))
            continue;
        ways += own;
        if (strcmp(claim, "sealed") == 0) {
            REQUIRE(tp_rect_holds(tp_rect_grown(level->area, -1), cell));
        } else if (strcmp(claim, "no-dead-ends") == 0) {
            REQUIRE(own >= 2);
        } else if (strcmp(claim, "doors") != 0) {
            REQUIRE(level->seen[i]);
        } else if (shows(level, "ground", cell, TP_DOOR)) {
            const struct tp_point above = { cell.x, cell.y - 1 }, below = { cell.x, cell.y + 1 };
            REQUIRE(level->seen[i] && shows(level, "ground", below, TP_ROAD));
            REQUIRE(shows(level, "roofs", above, TP_ROOF) ||
                    shows(level, "roofs", above, TP_SLATE));
        }
    }
    REQUIRE(strcmp(claim, "tree") != 0 || ways / 2 == level->count - 1);
}

static bool is_wet(const struct level *level, struct tp_point cell)
{
    return shows(level, "ground", cell, TP_WATER) || shows(level, "ground", cell, TP_BRIDGE);
}

static struct tp_point folded(const struct level *level, int32_t x, int32_t y)
{
    return (struct tp_point){ (x + level->area.width) % level->area.width,
                              (y + level->area.height) % level->area.height };
}

/* Goes upstream from every mouth. */
static void check_downhill(struct level *level)
{
    const struct tp_layer *heights = tp_map_layer_named(level->map, TP_LAYER_DATA, "height");
    size_t wet = 0;
    forget(level);
    for (size_t i = 0; i < tp_rect_count(level->area); i++) {
        const struct tp_point cell = tp_rect_point(level->area, i);
        const bool is_sea = tp_cell_value(heights, cell) < 0;
        wet += is_wet(level, cell);
        REQUIRE(!is_sea || shows(level, "ground", cell, TP_WATER));
        if (is_sea || (is_wet(level, cell) && !level->wraps &&
                       !tp_rect_holds(tp_rect_grown(level->area, -1), cell)))
            visit(level, cell);
    }
    for (size_t i = 0; i < level->count; i++) {
        for (enum tp_direction way = 0; way < TP_DIRECTIONS; way += 2) {
            struct tp_point next = tp_grid_neighbour(&level->map->grid, level->queue[i], way);
            next = level->wraps ? folded(level, next.x, next.y) : next;
            if (is_wet(level, next) &&
                tp_cell_value(heights, next) >= tp_cell_value(heights, level->queue[i]))
                visit(level, next);
        }
    }
    REQUIRE(level->count == wet);
}

/* A jump is straight up, along and straight down, through open cells. One that lands higher goes
 * less far, by up to a half. */
static void jump_along(struct level *level, struct tp_point from, struct tp_point at, int32_t way,
                       struct tp_size jump)
{
    for (at.x += way; is_open(level, at) && abs(at.x - from.x) <= jump.width; at.x += way) {
        struct tp_point landing = at;
        while (is_open(level, (struct tp_point){ landing.x, landing.y + 1 }))
            landing.y++;
        const int32_t rise = TP_MAX(from.y - landing.y, 0), length = abs(at.x - from.x);
        if (landing.y + 1 < level->area.height &&
            (length == 1 || 2 * jump.height * length <= jump.width * (2 * jump.height - rise)))
            visit(level, landing);
    }
}

static void check_jumps(struct level *level, struct tp_size jump)
{
    const struct tp_point start = position_of(level, "start");
    REQUIRE(!is_open(level, (struct tp_point){ start.x, start.y + 1 }));
    forget(level);
    visit(level, start);
    for (size_t i = 0; i < level->count; i++) {
        const struct tp_point from = level->queue[i];
        for (struct tp_point at = from; is_open(level, at) && from.y - at.y <= jump.height;
             at.y--) {
            jump_along(level, from, at, -1, jump);
            jump_along(level, from, at, 1, jump);
        }
    }
    check_exit_was_seen(level);
}

static struct level load(const char *path)
{
    struct level loaded = { path, .map = tp_map_load(path, &err) }, *level = &loaded;
    REQUIRE(level->map && tp_map_bounds(level->map, &level->area, &err));
    const size_t count = tp_rect_count(level->area);
    struct tp_attribute *solid = tp_attribute_open(level->map, "solid", &err);
    level->wraps = tp_same_text(tp_properties_text(&level->map->meta.properties, "wrap"), "xy");
    level->solid = calloc(count, sizeof *level->solid);
    level->seen = calloc(count, sizeof *level->seen);
    level->queue = calloc(count, sizeof *level->queue);
    REQUIRE(solid && level->solid && level->seen && level->queue &&
            tp_attribute_read(solid, level->area, level->solid, &err));
    tp_attribute_close(solid);
    return loaded;
}

static void unload(struct level *level)
{
    tp_map_free(level->map);
    tp_free_all(level->solid, level->seen, level->queue);
}

/* Puts a hash of each window into the table or, unless it `learns`, requires it to be there. */
static void go_through_windows(const struct level *level, int32_t side, struct tp_table *windows,
                               bool learns)
{
    const int32_t overlap = level->wraps ? 0 : side - 1;
    const struct tp_rect corners = { 0, 0, level->area.width - overlap,
                                     level->area.height - overlap };
    for (size_t i = 0; i < tp_rect_count(corners); i++) {
        const struct tp_point corner = tp_rect_point(corners, i);
        uint64_t hash = 0;
        for (size_t j = 0; j < level->map->layers.count; j++) {
            const struct tp_layer *layer = level->map->layers.items[j];
            for (int32_t k = 0; layer->kind == TP_LAYER_TILES && k < side * side; k++)
                hash = (hash + tp_layer_tile(layer, folded(level, corner.x + k % side,
                                                           corner.y + k / side))) *
                           6364136223846793005U +
                       1;
        }
        REQUIRE(learns ? tp_table_put(windows, hash, 1, &err) : tp_table_get(windows, hash) == 1);
    }
}

static void judge(struct level *level, const char *claim)
{
    static const char *const of_cells[] = { "one-region",   "sealed", "tree",
                                            "no-dead-ends", "doors",  NULL };
    char *rest = strchr(claim, '=');
    const int32_t number = rest ? (int32_t)strtol(rest + 1, &rest, 10) : 0;
    if (rest && tp_starts_with(claim, "jumps=")) {
        check_jumps(level, (struct tp_size){ (int32_t)strtol(rest + 1, NULL, 10), number });
    } else if (rest && tp_starts_with(claim, "windows=")) {
        struct level sample = load(rest + 1);
        struct tp_table windows = { 0 };
        go_through_windows(&sample, number, &windows, true);
        go_through_windows(level, number, &windows, false);
        tp_table_release(&windows);
        unload(&sample);
    } else if (strcmp(claim, "downhill") == 0) {
        check_downhill(level);
    } else if (strcmp(claim, "reachable") == 0) {
        walk(level);
    } else {
        CHECK(tp_word_index(of_cells, claim) >= 0);
        check_each_cell(level, claim);
    }
}

int main(int argc, char **argv)
{
    int dashes = 1;
    while (dashes < argc && strcmp(argv[dashes], "--") != 0)
        dashes++;
    CHECK(dashes > 1 && dashes + 1 < argc);
    for (int i = dashes + 1; i < argc; i++) {
        struct level level = load(argv[i]);
        for (int j = 1; j < dashes; j++)
            judge(&level, argv[j]);
        unload(&level);
    }
    return 0;
}
