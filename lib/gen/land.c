/* Open country. Two fields of noise give each cell a height and a moisture, and those its kind. */
#include "gen/land.h"

#include "base/parallel.h"
#include "gen/noise.h"
#include "gen/spread.h"

enum { LEAST_SIDE = 2, BAND = 128, SURVEY_SIDE = 64, UNITS = 8000, MOST_STANDS = 1 << 16 };
enum { FOR_HEIGHT, FOR_MOISTURE, FIELDS };

static const float beyond =
    2; /* any height or moisture; and twice it, in UNITS, is still 16 bits */

/* Where one kind of ground gives way to the next. */
struct levels {
    float sea, beach, lowland, highland, snow;
    float dry, wooded, sodden;
};

struct climate {
    struct tp_country *country;
    struct tp_noise noises[FIELDS];
    struct levels levels;
};

/* Rows of both fields, at some of the world's columns. */
struct gauge {
    struct tp_noise_reader readers[FIELDS];
    float *values[FIELDS];
    struct tp_point corner;
    struct tp_point pitch;
    size_t width;
};

static bool open_gauge(struct gauge *gauge, const struct climate *climate, struct tp_error *err)
{
    for (size_t field = 0; field < FIELDS; field++)
        if (!tp_noise_open(&gauge->readers[field], climate->noises[field], gauge->corner.x,
                           gauge->pitch.x, gauge->width, err) ||
            !(gauge->values[field] = tp_alloc(gauge->width, sizeof(float), err)))
            return false;
    return true;
}

static void close_gauge(struct gauge *gauge)
{
    for (size_t field = 0; field < FIELDS; field++) {
        tp_noise_close(&gauge->readers[field]);
        free(gauge->values[field]);
    }
}

/* From -1 at one edge to 1 at the other. */
static inline float off_centre(int32_t cell, int32_t side)
{
    return (float)(2 * cell + 1 - side) / (float)(side - 1);
}

/* An island is a dome, whose rim is lower than any noise can raise. */
static void read_gauge(struct gauge *gauge, const struct tp_country *country, int32_t row)
{
    const struct tp_rect area = country->sketch->area;
    const int32_t y = gauge->corner.y + row * gauge->pitch.y;
    for (size_t field = 0; field < FIELDS; field++)
        tp_noise_read(&gauge->readers[field], y, gauge->values[field]);
    const float down = off_centre(y, area.height);
    for (int32_t x = 0; country->land.is_island && x < (int32_t)gauge->width; x++) {
        const float across = off_centre(gauge->corner.x + x * gauge->pitch.x, area.width);
        const float inland = (1 - across * across) * (1 - down * down);
        gauge->values[FOR_HEIGHT][x] =
            (gauge->values[FOR_HEIGHT][x] + 1) * inland / (inland + 0.4F);
    }
}

/* Levels */

static int by_value(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float level_at(const float *sorted, size_t count, double share)
{
    return share <= 0 ? -beyond : share >= 1 ? beyond : sorted[(size_t)(share * (double)count)];
}

static struct levels levels_from(float *const samples[FIELDS], size_t count,
                                 struct tp_landscape land)
{
    const float *heights = samples[FOR_HEIGHT], *moistures = samples[FOR_MOISTURE];
    /* Sea would fill the corners around an island in any case, so they are not counted. */
    land.sea = land.is_island ? 1 - (1 - land.sea) * 0.7 : land.sea;
    const double rest = 1 - land.sea, peaks = rest * land.mountains;
    const float sea = level_at(heights, count, land.sea);
    return (struct levels){
        .sea = land.is_island ? TP_MAX(sea, 0.01F) : sea,
        .beach = land.sea > 0 ? level_at(heights, count, land.sea + 0.07 * rest) : sea,
        .lowland = level_at(heights, count, land.sea + 0.35 * rest),
        .highland = level_at(heights, count, 1 - peaks),
        .snow = level_at(heights, count, 1 - peaks / 5),
        .dry = level_at(moistures, count, 0.12),
        .wooded = level_at(moistures, count, 0.64),
        .sodden = level_at(moistures, count, 0.82),
    };
}

/* The levels come from a sample, so that the shares asked for are the shares got. Every chunk of a
 * world takes the same one. */
static bool survey(struct climate *climate, struct tp_error *err)
{
    const struct tp_landscape land = climate->country->land;
    const int32_t reach = SURVEY_SIDE * land.scale;
    const struct tp_size size = land.is_chunk ? (struct tp_size){ reach, reach }
                                              : tp_rect_size(climate->country->sketch->area);
    const struct tp_point pitch = { (size.width + SURVEY_SIDE - 1) / SURVEY_SIDE,
                                    (size.height + SURVEY_SIDE - 1) / SURVEY_SIDE };
    struct gauge gauge = { .corner = { pitch.x / 2, pitch.y / 2 },
                           .pitch = pitch,
                           .width = (size_t)(size.width / pitch.x) };
    const size_t count = gauge.width * (size_t)(size.height / pitch.y);
    float *samples[FIELDS] = { 0 };
    const bool sound = open_gauge(&gauge, climate, err) &&
                       (samples[FOR_HEIGHT] = tp_alloc(count, sizeof(float), err)) &&
                       (samples[FOR_MOISTURE] = tp_alloc(count, sizeof(float), err));
    for (size_t row = 0; sound && row < count / gauge.width; row++) {
        read_gauge(&gauge, climate->country, (int32_t)row);
        for (size_t field = 0; field < FIELDS; field++)
            memcpy(samples[field] + row * gauge.width, gauge.values[field],
                   gauge.width * sizeof(float));
    }
    for (size_t field = 0; sound && field < FIELDS; field++)
        qsort(samples[field], count, sizeof(float), by_value);
    if (sound)
        climate->levels = levels_from(samples, count, land);
    close_gauge(&gauge);
    tp_free_all(samples[FOR_HEIGHT], samples[FOR_MOISTURE]);
    return sound;
}

/* Ground */

static inline int32_t height_above(float level, float sea)
{
    return (int32_t)((level - sea) * UNITS) - (level < sea);
}

TP_VECTORISED static void classify(const struct gauge *gauge, struct levels levels,
                                   uint8_t *restrict parts, int16_t *restrict heights)
{
    const float *restrict rises = gauge->values[FOR_HEIGHT];
    const float *restrict moistures = gauge->values[FOR_MOISTURE];
    for (size_t x = 0, width = gauge->width; x < width; x++) {
        const float height = rises[x], moisture = moistures[x];
        int32_t part = moisture < levels.dry ? TP_DESERT : TP_GRASS;
        part = moisture >= levels.wooded ? TP_FOREST : part;
        part = height < levels.beach ? TP_BEACH : part;
        part = ((moisture >= levels.sodden) & (height < levels.lowland)) ? TP_SWAMP : part;
        part = height >= levels.highland ? TP_MOUNTAIN : part;
        part = height >= levels.snow ? TP_SNOW : part;
        parts[x] = (uint8_t)(height < levels.sea ? TP_WATER : part);
        heights[x] = (int16_t)height_above(height, levels.sea);
    }
}

static bool shape_band(void *context, struct tp_turn turn, struct tp_error *err)
{
    const struct climate *climate = context;
    const struct tp_country *country = climate->country;
    const struct tp_sketch *sketch = country->sketch;
    struct gauge gauge = { .corner = sketch->origin,
                           .pitch = { 1, 1 },
                           .width = (size_t)sketch->area.width };
    const bool sound = open_gauge(&gauge, climate, err);
    const int32_t first = (int32_t)turn.index * BAND;
    for (int32_t y = first; sound && y < TP_MIN(first + BAND, sketch->area.height); y++) {
        read_gauge(&gauge, country, y);
        classify(&gauge, climate->levels, tp_sketch_at(sketch, TP_GROUND, 0, y),
                 country->heights + tp_rect_index(sketch->area, 0, y));
    }
    close_gauge(&gauge);
    return sound;
}

/* The caller frees the heights, even after a failure. */
static bool shape_ground(struct tp_country *country, struct tp_error *err)
{
    struct tp_sketch *sketch = country->sketch;
    const int32_t scale = country->land.scale;
    const struct tp_size period =
        sketch->wraps ? tp_rect_size(sketch->area) : (struct tp_size){ 0 };
    const uint64_t seed = tp_roll(&sketch->dice);
    struct climate climate = {
        country,
        .noises = { { tp_seed_for(seed, FOR_HEIGHT), scale, 4, 0.5F, period },
                    { tp_seed_for(seed, FOR_MOISTURE), scale * 3 / 4, 4, 0.55F, period } },
    };
    const size_t bands = (size_t)(sketch->area.height + BAND - 1) / BAND;
    const struct tp_loop loop = { bands, tp_threads_for(bands), &climate, shape_band, NULL };
    if (!tp_sketch_add_tier(sketch, TP_GROUND, TP_WATER, err) ||
        !(country->heights =
              tp_alloc(tp_rect_count(sketch->area), sizeof *country->heights, err)) ||
        !survey(&climate, err))
        return false;
    country->highland = height_above(climate.levels.highland, climate.levels.sea);
    return tp_loop_run(&loop, err);
}

/* What lies past the edges */

static bool wrap_apron(struct tp_sketch *sketch, struct tp_error *err)
{
    const struct tp_rect around = tp_rect_grown(sketch->area, TP_APRON);
    sketch->apron = tp_alloc(tp_rect_count(around), 1, err);
    for (size_t i = 0; sketch->apron && i < tp_rect_count(around); i++) {
        const struct tp_point cell = tp_rect_point(around, i);
        sketch->apron[i] = sketch->tiers[TP_GROUND][tp_wrapped_index(sketch->area, cell.x, cell.y)];
    }
    return sketch->apron != NULL;
}

/* It is a larger chunk of the same world. */
static bool shape_apron(struct tp_sketch *sketch, struct tp_landscape land, struct tp_error *err)
{
    struct tp_sketch wide = {
        .area = tp_rect_of_size(tp_rect_size(tp_rect_grown(sketch->area, TP_APRON))),
        .dice = sketch->dice,
        .origin = { land.origin.x - TP_APRON, land.origin.y - TP_APRON },
    };
    struct tp_country country = { &wide, land, NULL, 0 };
    const bool sound = shape_ground(&country, err);
    sketch->apron = wide.tiers[TP_GROUND];
    free(country.heights);
    return sound;
}

/* The start and the exit */

enum stand { TAKEN, ANYWHERE, INLAND_GRASS, PAVED_SQUARE }; /* the worst first */

static enum stand rate_stand(const struct tp_sketch *sketch, struct tp_point cell)
{
    const uint8_t part = *tp_sketch_at(sketch, TP_GROUND, cell.x, cell.y);
    if (part == TP_COBBLES)
        return PAVED_SQUARE;
    return part == TP_GRASS && tp_rect_holds(tp_rect_grown(sketch->area, -2), cell) ? INLAND_GRASS
                                                                                    : ANYWHERE;
}

/* The first of the best places near one end or the other of the largest region. */
static struct tp_point find_stand(const struct tp_sketch *sketch, const struct tp_spread *spread,
                                  bool from_last, struct tp_point taken)
{
    const struct tp_stretch region = spread->largest;
    const uint32_t tried = (uint32_t)tp_clamp(region.count / 3, 2, MOST_STANDS);
    struct tp_point found = { 0 };
    enum stand best = TAKEN;
    for (uint32_t i = 0; i < tried && best != PAVED_SQUARE; i++) {
        const uint32_t place =
            spread->places[region.first + (from_last ? region.count - 1 - i : i)];
        const struct tp_point cell = tp_spread_cell(spread, place);
        const enum stand own = tp_same_point(cell, taken) ? TAKEN : rate_stand(sketch, cell);
        if (own > best)
            found = cell, best = own;
    }
    return found;
}

/* With no land to stand on there is a raft, which leaves the ground as the next chunk expects. */
static bool place_ends(struct tp_sketch *sketch, struct tp_error *err)
{
    struct tp_spread spread = { 0 };
    bool sound = tp_spread_over(&spread, sketch->tiers[TP_GROUND], tp_rect_size(sketch->area), err);
    if (sound && spread.largest.count >= 2) {
        sketch->start = find_stand(sketch, &spread, false, (struct tp_point){ -1, -1 });
        sketch->exit = find_stand(sketch, &spread, true, sketch->start);
    } else if (sound && (sound = tp_sketch_add_tier(sketch, TP_THINGS, TP_NOTHING, err))) {
        sketch->exit = (struct tp_point){ sketch->area.width / 2, sketch->area.height / 2 };
        sketch->start = (struct tp_point){ sketch->exit.x - 1, sketch->exit.y };
        tp_sketch_fill(sketch, TP_THINGS,
                       (struct tp_rect){ sketch->start.x, sketch->start.y, 2, 1 }, TP_BRIDGE);
    }
    tp_spread_release(&spread);
    return sound;
}

bool tp_sketch_land(struct tp_sketch *sketch, struct tp_landscape land, int32_t *heights,
                    struct tp_error *err)
{
    const size_t count = tp_rect_count(sketch->area);
    struct tp_country country = { sketch, land, NULL, 0 };
    sketch->origin = land.origin;
    sketch->wraps = land.wraps;
    const bool sound =
        tp_expect_size(tp_rect_size(sketch->area), (struct tp_size){ LEAST_SIDE, LEAST_SIDE },
                       "terrain", err) &&
        (!land.is_chunk || !sketch->wants_apron || shape_apron(sketch, land, err)) &&
        shape_ground(&country, err) &&
        (land.is_chunk || (tp_run_rivers(&country, err) && tp_lay_roads(&country, err))) &&
        (!land.wraps || !sketch->wants_apron || wrap_apron(sketch, err)) && place_ends(sketch, err);
    for (size_t i = 0; sound && heights && i < count; i++)
        heights[i] = country.heights[i];
    free(country.heights);
    return sound;
}
