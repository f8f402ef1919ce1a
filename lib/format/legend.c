#include "format/legend.h"

#include "base/text.h"
#include "model/lookup.h"

const struct tp_format_option tp_legend_options[] = {
    { "legend", "KEY=TILE,...", "tiles that glyphs or colours stand for", NULL },
    { 0 },
};

static bool define(struct tp_table *tiles, uint32_t key, const char *spelling, tp_tile tile,
                   struct tp_error *err)
{
    if (tp_table_get(tiles, key) != TP_ABSENT)
        return tp_fail(err, "\"%s\" is given twice", spelling);
    return tp_table_put(tiles, key, tile, err);
}

static bool add_pair(struct tp_legend *legend, const char *key, tp_tile tile, struct tp_error *err)
{
    struct tp_legend_line line = { .tile = tile };
    struct tp_color color;
    const size_t length = tp_utf8_decode(key, &line.glyph);
    if (length > 0 && !key[length] && !tp_is_control(line.glyph))
        return define(&legend->by_glyph, line.glyph, key, tile, err) &&
               tp_list_push(&legend->lines, line, err);
    if (!tp_parse_color(key, &color))
        return tp_fail(err, "found \"%s\", expected one character or a colour such as #00ff00",
                       key);
    return define(&legend->by_color, tp_argb_of(color.rgba), key, tile, err);
}

/* A key's first character is taken whatever it is, which lets it be a comma or an equals sign. */
static bool parse_pair(struct tp_legend *legend, struct tp_map *map, char **rest,
                       struct tp_error *err)
{
    char *key = *rest;
    while (key[0] == ' ' && key[1] && (key[1] != '=' || key[2] == '='))
        key++;
    char *equals = key + 1 + strcspn(key + 1, "=,");
    if (*equals != '=')
        return tp_fail(err, "found \"%.*s\", expected KEY=TILE", (int)(equals - key), key);
    *equals = '\0';
    *rest = equals + 1;
    const char *name = tp_skip_space(strsep(rest, ","));
    tp_tile tile = TP_EMPTY;
    return (!*name || tp_map_parse_tile(map, name, &tile, err)) && add_pair(legend, key, tile, err);
}

bool tp_legend_parse_pairs(struct tp_legend *legend, struct tp_map *map, const char *given,
                           struct tp_error *err)
{
    char *pairs = tp_copy_text(given, strlen(given), err);
    bool sound = pairs != NULL;
    for (char *rest = pairs; sound && rest && *rest;)
        sound = parse_pair(legend, map, &rest, err);
    free(pairs);
    return sound;
}

bool tp_legend_parse(struct tp_legend *legend, struct tp_map *map, struct tp_options options,
                     struct tp_error *err)
{
    return tp_legend_parse_pairs(legend, map, tp_or_empty(tp_option(options, "legend")), err) ||
           tp_while(err, "--legend");
}

void tp_legend_release(struct tp_legend *legend)
{
    free(legend->lines.items);
    tp_table_release(&legend->by_glyph);
    tp_table_release(&legend->by_color);
}
