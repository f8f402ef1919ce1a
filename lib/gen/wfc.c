#include "gen/wfc.h"

#include "base/text.h"
#include "edit/adopt.h"
#include "edit/layers.h"
#include "gen/collapse.h"
#include "gen/sketch.h"
#include "model/copy.h"

enum { USUAL_EFFORT = 200 }; /* and more for a large map, which takes more with no trouble at all */

static bool check_grid(const struct tp_map *map, struct tp_error *err)
{
    return !tp_grid_is_staggered(&map->grid) ||
           tp_fail(err, "wfc needs straight rows and columns, and this map is %s",
                   tp_orientation_names[map->grid.orientation]);
}

static bool find_axes(struct tp_map *map, struct tp_wfc wfc, int *axes, struct tp_error *err)
{
    return (!wfc.wraps ||
            tp_properties_set(&map->meta.properties, "wrap", TP_TYPE_STRING, "xy", err)) &&
           tp_map_wrapped_axes(map, axes, err);
}

/* `advice` is what would make the request easier. */
static bool collapse(struct tp_wave *wave, const struct tp_map *map, struct tp_wfc wfc,
                     const char *advice, struct tp_error *err)
{
    const struct tp_size size = map->grid.size;
    const int64_t effort =
        wfc.effort > 0
            ? wfc.effort
            : USUAL_EFFORT + (int64_t)(tp_rect_count(wave->area) * wave->pieces->words / 4000);
    enum tp_outcome outcome;
    if (!tp_collapse(wave, wfc.seed, (uint64_t)effort * 1000000, &outcome, err))
        return false;
    const struct tp_point stuck = tp_rect_point(wave->area, wave->stuck);
    switch (outcome) {
    case TP_CORNERED:
        return tp_fail(err, "a map of %dx%d is impossible: nothing can fit at %d,%d", size.width,
                       size.height, stuck.x, stuck.y) ||
               tp_hint(err, "%s", advice);
    case TP_IMPOSSIBLE:
        return tp_fail(err, "a map of %dx%d is impossible: every choice leads to a dead end",
                       size.width, size.height) ||
               tp_hint(err, "%s", advice);
    case TP_GIVEN_UP:
        return tp_fail(err, "no map was found in %lld million steps, and there may be none",
                       (long long)effort) ||
               tp_hint(err, "raise --effort, or %s", advice);
    default:
        return true;
    }
}

/* From a sample */

struct weaver {
    struct tp_map *map;
    struct tp_wfc wfc;
    struct tp_sample sample; /* whose layers and tiles have become the map's */
    struct tp_wave wave;
    struct tp_pool clues;   /* the stacks that the map holds already; the first is empty */
    uint32_t *clue_numbers; /* by cell */
    uint64_t *agreeing;     /* by clue and place in a window: a set of pieces */
    struct tp_error *err;
};

/* Over a cell that is yet to be filled, an empty layer may become anything. */
static bool agrees(const struct tp_sample *sample, const tp_tile *stack, const tp_tile *clue)
{
    for (size_t i = 0; i < sample->layers.count; i++)
        if (stack[i] != clue[i] && (clue[i] != TP_EMPTY || clue[0] != TP_EMPTY))
            return false;
    return true;
}

static bool read_clues(struct weaver *weaver)
{
    const struct tp_rect area = tp_rect_of_size(weaver->map->grid.size);
    const size_t layers = weaver->clues.length = weaver->sample.layers.count;
    tp_tile *stack = tp_alloc(layers, sizeof *stack, weaver->err);
    bool sound =
        stack &&
        (weaver->clue_numbers = tp_alloc(tp_rect_count(area), sizeof(uint32_t), weaver->err)) &&
        tp_pool_number(&weaver->clues, stack, weaver->clue_numbers, weaver->err);
    for (size_t i = 0; sound && i < tp_rect_count(area); i++) {
        for (size_t layer = 0; layer < layers; layer++)
            stack[layer] =
                tp_layer_tile(weaver->sample.layers.items[layer], tp_rect_point(area, i));
        sound = tp_pool_number(&weaver->clues, stack, &weaver->clue_numbers[i], weaver->err);
    }
    free(stack);
    return sound;
}

static uint64_t *agreeing_with(const struct weaver *weaver, size_t clue, size_t place)
{
    const struct tp_sample *sample = &weaver->sample;
    return weaver->agreeing + (clue * sample->windows.length + place) * sample->pieces.words;
}

static bool find_agreeing(struct weaver *weaver)
{
    const struct tp_sample *sample = &weaver->sample;
    const size_t places = sample->windows.length;
    if (!(weaver->agreeing = tp_alloc(weaver->clues.count * places * sample->pieces.words,
                                      sizeof *weaver->agreeing, weaver->err)))
        return false;
    for (size_t clue = 0; clue < weaver->clues.count; clue++)
        for (size_t i = 0; i < sample->windows.count * places; i++)
            if (agrees(sample, tp_pool_run(&sample->stacks, sample->windows.words[i]),
                       tp_pool_run(&weaver->clues, clue)))
                tp_set_add(agreeing_with(weaver, clue, i % places), i / places);
    return true;
}

/* A window with nothing to fill is the designer's own, and need not be in the sample. */
static void heed_window(struct weaver *weaver, size_t window)
{
    const struct tp_rect area = tp_rect_of_size(weaver->map->grid.size);
    const struct tp_point corner = tp_rect_point(weaver->wave.area, window);
    const int32_t side = weaver->sample.side;
    uint64_t *set = tp_wave_set(&weaver->wave, window);
    bool has_hole = false;
    for (int32_t place = 0; place < side * side; place++) {
        const uint32_t clue = weaver->clue_numbers[tp_wrapped_index(area, corner.x + place % side,
                                                                    corner.y + place / side)];
        const uint64_t *agreeing = agreeing_with(weaver, clue, (size_t)place);
        for (size_t i = 0; i < weaver->sample.pieces.words; i++)
            set[i] &= agreeing[i];
        has_hole |= *tp_pool_run(&weaver->clues, clue) == TP_EMPTY;
    }
    if (!has_hole)
        tp_wave_excuse(&weaver->wave, window);
}

/* Any window over a cell tells it. The last rows and columns are told by the last windows. */
static void write_cells(const struct weaver *weaver)
{
    const struct tp_sample *sample = &weaver->sample;
    const struct tp_rect windows = weaver->wave.area;
    struct tp_layer *const *layers = sample->layers.items;
    for (struct tp_point cell = { 0 }; cell.y < weaver->map->grid.size.height; cell.y++) {
        for (cell.x = 0; cell.x < weaver->map->grid.size.width; cell.x++) {
            if (tp_layer_tile(layers[0], cell) != TP_EMPTY)
                continue;
            const int32_t x = TP_MIN(cell.x, windows.width - 1),
                          y = TP_MIN(cell.y, windows.height - 1);
            const uint32_t *window =
                tp_pool_run(&sample->windows,
                            tp_set_first(tp_wave_set(&weaver->wave, tp_rect_index(windows, x, y))));
            const tp_tile *stack =
                tp_pool_run(&sample->stacks, window[(cell.y - y) * sample->side + cell.x - x]);
            for (size_t i = 0; i < sample->layers.count; i++)
                layers[i]->tiles[tp_rect_index(layers[i]->area, cell.x, cell.y)] = stack[i];
        }
    }
}

static bool weave(struct weaver *weaver, bool has_clues)
{
    const struct tp_size size = weaver->map->grid.size;
    const int32_t side = weaver->sample.side;
    int axes;
    bool sound =
        tp_expect_size(size, (struct tp_size){ side, side }, "this pattern", weaver->err) &&
        find_axes(weaver->map, weaver->wfc, &axes, weaver->err) &&
        tp_wave_open(&weaver->wave, &weaver->sample.pieces, tp_window_corners(size, side, axes),
                     axes, weaver->err) &&
        (!has_clues || (read_clues(weaver) && find_agreeing(weaver)));
    for (size_t i = 0; sound && i < weaver->sample.layers.count; i++)
        sound = tp_map_grow_layer(weaver->map, weaver->sample.layers.items[i],
                                  tp_rect_of_size(size), weaver->err);
    for (size_t i = 0; sound && has_clues && i < tp_rect_count(weaver->wave.area); i++)
        heed_window(weaver, i);
    sound = sound && collapse(&weaver->wave, weaver->map, weaver->wfc,
                              has_clues ? "clear the cells there, or show the like in the sample"
                                        : "try a smaller --pattern, --symmetry, or a sample that "
                                          "repeats itself or wraps",
                              weaver->err);
    if (sound)
        write_cells(weaver);
    return sound;
}

static void release_weaver(struct weaver *weaver)
{
    tp_wave_release(&weaver->wave);
    tp_sample_release(&weaver->sample);
    tp_pool_release(&weaver->clues);
    tp_free_all(weaver->clue_numbers, weaver->agreeing);
}

static bool study(struct weaver *weaver, const struct tp_map *sample)
{
    if (check_grid(sample, weaver->err) &&
        tp_sample_study(&weaver->sample, sample, weaver->wfc.pattern, weaver->wfc.symmetry,
                        weaver->err))
        return true;
    tp_error_in_file(weaver->err, tp_or_empty(sample->path));
    return false;
}

/* What stands at some place in the sample would mean nothing in another map. */
static bool make_blank(struct tp_map *map, struct tp_size size, struct tp_error *err)
{
    struct tp_property *wrap = tp_properties_find(&map->meta.properties, "wrap");
    if (wrap)
        tp_properties_remove(&map->meta.properties, wrap);
    for (size_t i = map->layers.count; i-- > 0;) {
        struct tp_layer *layer = map->layers.items[i];
        if (layer->kind == TP_LAYER_TILES) {
            free(layer->cells);
            layer->cells = NULL;
            layer->area = (struct tp_rect){ 0 };
            layer->shift = (struct tp_point){ 0 };
            layer->chunks.count = 0;
        } else if (layer->kind != TP_LAYER_GROUP && !tp_remove_layer(map, layer, err)) {
            return false;
        }
    }
    map->infinite = false;
    map->grid.size = size;
    map->next_object_id = 0;
    return tp_set_text(&map->opening_comment, NULL, err);
}

bool tp_wfc_regrow(struct tp_map *sample, struct tp_size size, struct tp_wfc wfc,
                   struct tp_error *err)
{
    struct weaver weaver = { sample, wfc, .err = err };
    const bool sound =
        study(&weaver, sample) && make_blank(sample, size, err) && weave(&weaver, false);
    release_weaver(&weaver);
    return sound;
}

static struct tp_layer *find_target(const struct weaver *weaver, size_t index)
{
    struct tp_layer *const *layers = weaver->sample.layers.items;
    struct tp_layer *target = index == 0 ? tp_map_find_layer(weaver->map, NULL, weaver->err)
                                         : tp_map_layer_named(weaver->map, TP_LAYER_TILES,
                                                              tp_or_empty(layers[index]->name));
    for (size_t i = 0; i < index; i++)
        target = target == layers[i] ? NULL : target;
    if (target || !(target = tp_layer_copy_empty(layers[index], weaver->err)))
        return target;
    target->id = target->digits = 0;
    target->shift = (struct tp_point){ 0 };
    return tp_insert_layer(weaver->map, target, (struct tp_spot_in_stack){ TP_AT_TOP, NULL },
                           weaver->err)
               ? target
               : NULL;
}

bool tp_wfc_from_sample(struct tp_map *map, struct tp_map *sample, struct tp_wfc wfc,
                        struct tp_error *err)
{
    struct weaver weaver = { map, wfc, .err = err };
    struct tp_adoption adoption = { .host = map, .guest = sample };
    struct tp_pool *stacks = &weaver.sample.stacks;
    bool sound =
        check_grid(map, err) && study(&weaver, sample) && tp_adoption_begin(&adoption, err);
    for (size_t i = 0; sound && i < stacks->count * stacks->length; i++)
        sound = tp_adopt_tile(&adoption, &stacks->words[i], err);
    for (size_t i = 0; sound && i < weaver.sample.layers.count; i++)
        sound = (weaver.sample.layers.items[i] = find_target(&weaver, i)) != NULL;
    sound = sound && weave(&weaver, true);
    tp_adoption_release(&adoption);
    release_weaver(&weaver);
    return sound;
}

/* From a terrain set */

/* A set has far more ways of changing terrain than of keeping it, so left to their own chances the
 * changes would be everywhere. */
static double weight_of(const struct tp_wang *wang, tp_pattern pattern)
{
    double weight = 0;
    uint64_t terrains = 0;
    for (size_t i = 0; i < wang->candidates.count; i++)
        if (wang->candidates.items[i].pattern == pattern)
            weight = fmax(weight, wang->candidates.items[i].weight);
    for (unsigned place = 0; place < TP_FIT_PLACES; place++)
        terrains |= (uint64_t)(wang->places >> place & 1) << tp_pattern_at(pattern, place);
    return fmax(weight, 1e-6) * (terrains & (terrains - 1) ? 1 : 12);
}

static bool cut_pieces(const struct tp_wang *wang, struct tp_pieces *pieces, struct tp_error *err)
{
    /* The places along each side, in the order that they meet those of the opposite one. */
    static const unsigned along[TP_SIDES][3] = {
        { 7, 0, 1 }, { 1, 2, 3 }, { 5, 4, 3 }, { 7, 6, 5 }
    };
    struct tp_pool edges = { .length = TP_COUNT(along[0]) };
    bool sound = true;
    for (size_t i = 0; sound && i < wang->patterns.count; i++) {
        struct tp_piece piece = { .weight = weight_of(wang, wang->patterns.items[i]) };
        for (size_t side = 0; sound && side < TP_SIDES; side++) {
            uint32_t edge[TP_COUNT(along[0])];
            for (size_t j = 0; j < TP_COUNT(edge); j++)
                edge[j] = tp_pattern_at(wang->patterns.items[i], along[side][j]);
            sound = tp_pool_number(&edges, edge, &piece.edges[side], err);
        }
        sound = sound && tp_list_push(&pieces->list, piece, err);
    }
    pieces->edge_count = edges.count;
    tp_pool_release(&edges);
    return sound && tp_pieces_prepare(pieces, err);
}

static bool borders_a_hole(const struct tp_layer *layer, struct tp_rect area, struct tp_point cell)
{
    for (int32_t i = 0; i < 9; i++)
        if (tp_layer_tile(layer, tp_rect_point(area, tp_wrapped_index(area, cell.x + i % 3 - 1,
                                                                      cell.y + i / 3 - 1))) ==
            TP_EMPTY)
            return true;
    return false;
}

static void heed_tile(struct tp_wave *wave, const struct tp_wang *wang,
                      const struct tp_layer *layer, size_t index)
{
    const struct tp_point cell = tp_rect_point(wave->area, index);
    tp_pattern pattern;
    if (tp_layer_tile(layer, cell) == TP_EMPTY)
        return;
    if (borders_a_hole(layer, wave->area, cell) &&
        tp_wang_pattern_of(wang, tp_layer_tile(layer, cell), &pattern)) {
        for (uint32_t piece = 0; piece < wang->patterns.count; piece++) {
            if (wang->patterns.items[piece] == pattern) {
                memset(tp_wave_set(wave, index), 0, wave->pieces->words * sizeof *wave->sets);
                tp_set_add(tp_wave_set(wave, index), piece);
                return;
            }
        }
    }
    tp_wave_excuse(wave, index);
}

bool tp_wfc_from_terrain(struct tp_map *map, struct tp_found_terrain terrain, struct tp_wfc wfc,
                         struct tp_error *err)
{
    const struct tp_rect area = tp_rect_of_size(map->grid.size);
    struct tp_layer *layer = tp_map_find_layer(map, NULL, err);
    struct tp_wang wang = { 0 };
    struct tp_pieces pieces = { 0 };
    struct tp_wave wave = { 0 };
    int axes;
    bool sound = layer && check_grid(map, err) && tp_map_grow_layer(map, layer, area, err) &&
                 tp_wang_prepare(&wang, terrain, err) && cut_pieces(&wang, &pieces, err) &&
                 find_axes(map, wfc, &axes, err) &&
                 tp_wave_open(&wave, &pieces, map->grid.size, axes, err);
    for (size_t i = 0; sound && i < tp_rect_count(area); i++)
        heed_tile(&wave, &wang, layer, i);
    sound = sound && collapse(&wave, map, wfc, "give the terrain set more tiles", err);
    for (size_t i = 0; sound && i < tp_rect_count(area); i++) {
        const struct tp_point cell = tp_rect_point(area, i);
        tp_tile *tile = &layer->tiles[tp_rect_index(layer->area, cell.x, cell.y)];
        if (*tile == TP_EMPTY)
            *tile = tp_wang_pick(&wang, wang.patterns.items[tp_set_first(tp_wave_set(&wave, i))],
                                 tp_chance_at(tp_seed_for(wfc.seed, 0), cell));
    }
    tp_wave_release(&wave);
    tp_wang_release(&wang);
    tp_pieces_release(&pieces);
    return sound;
}
