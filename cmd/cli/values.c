/* The types of arguments and of options' values. */
#include "base/limits.h"
#include "base/nearest.h"
#include "base/number.h"
#include "cli/cli.h"
#include "model/cover.h"

static bool parse_flag(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)value, (void)text, (void)map, (void)err;
    *(bool *)slot = true;
    return true;
}

static bool parse_text(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)value, (void)map, (void)err;
    *(const char **)slot = text;
    return true;
}

static bool fail_number(const struct cli_value *value, const char *kind, const char *text,
                        struct tp_error *err)
{
    if (value->high > INT32_MAX)
        return tp_fail(err, "found \"%s\", expected %s of %.10g or more", text, kind, value->low);
    return tp_fail(err, "found \"%s\", expected %s from %.10g to %.10g", text, kind, value->low,
                   value->high);
}

static bool parse_int(const struct cli_value *value, const char *text, struct tp_map *map,
                      void *slot, struct tp_error *err)
{
    (void)map;
    int64_t *number = slot;
    return (tp_parse_int(text, INT64_MIN, INT64_MAX, number) && (double)*number >= value->low &&
            (double)*number <= value->high) ||
           fail_number(value, "a whole number", text, err);
}

static bool parse_real(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)map;
    double *number = slot;
    return (tp_parse_real(text, number) && *number >= value->low && *number <= value->high) ||
           fail_number(value, "a number", text, err);
}

static bool parse_size(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)value, (void)map;
    int32_t sides[2];
    if (!tp_parse_ints(text, 'x', sides, 2) || sides[0] < 1 || sides[1] < 1)
        return tp_fail(err, "found \"%s\", expected a size such as 40x15, with sides from 1 to %d",
                       text, TP_MAX_SIDE);
    *(struct tp_size *)slot = (struct tp_size){ sides[0], sides[1] };
    return TP_MAX(sides[0], sides[1]) <= TP_MAX_SIDE ||
           tp_fail(err, "%s is past the limit of %d a side", text, TP_MAX_SIDE);
}

static bool parse_choice(const struct cli_value *value, const char *text, struct tp_map *map,
                         void *slot, struct tp_error *err)
{
    (void)map;
    return tp_parse_word(text, value->words, slot, err);
}

static bool parse_rect(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)value, (void)map;
    if (!tp_parse_ints(text, ',', (int32_t[4]){ 0 }, 4))
        return tp_fail(err, "found \"%s\", expected a rectangle such as 2,2,6,4", text);
    return tp_parse_cells(text, slot, err);
}

static bool parse_position(const struct cli_value *value, const char *text, struct tp_map *map,
                           void *slot, struct tp_error *err)
{
    (void)value;
    return tp_map_parse_position(map, text, slot, err);
}

static bool parse_tile(const struct cli_value *value, const char *text, struct tp_map *map,
                       void *slot, struct tp_error *err)
{
    (void)value;
    return tp_map_parse_tile(map, text, slot, err);
}

static bool parse_layer(const struct cli_value *value, const char *text, struct tp_map *map,
                        void *slot, struct tp_error *err)
{
    (void)value;
    return (*(struct tp_layer **)slot = tp_map_find_layer(map, text, err)) != NULL;
}

/* A file with "=" in its name is told apart by a slash, as in ./a=b.map. */
static bool is_pair(const char *text)
{
    return text[strcspn(text, "=/")] == '=';
}

const struct cli_type cli_flag = { .parse = parse_flag };
const struct cli_type cli_text = { .label = "TEXT", .parse = parse_text };
const struct cli_type cli_brush = { .label = "BRUSH", .parse = parse_text };
const struct cli_type cli_texts = { .label = "TEXT" };
const struct cli_type cli_pairs = { .label = "KEY=VALUE...", .is_extra = is_pair };
const struct cli_type cli_int = { .label = "N", .parse = parse_int };
const struct cli_type cli_real = { .label = "N", .parse = parse_real };
const struct cli_type cli_size = { .label = "WxH", .parse = parse_size };
const struct cli_type cli_choice = { .label = "WORD", .parse = parse_choice };
const struct cli_type cli_rect = { .label = "X,Y,W,H", .parse = parse_rect };
const struct cli_type cli_position = { .label = "X,Y", .needs_map = true, .parse = parse_position };
const struct cli_type cli_tile = { .label = "TILE", .needs_map = true, .parse = parse_tile };
const struct cli_type cli_layer = { .label = "LAYER", .needs_map = true, .parse = parse_layer };
