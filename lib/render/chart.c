/* A map as glyphs, with rulers and a legend. */
#include "base/number.h"
#include "image/ink.h"
#include "image/terminal.h"
#include "model/cover.h"
#include "render/glimpse.h"
#include "render/scene.h"

static const char spares[] = "abcdefghijlmnopqrstuvwxyzACDEGIJKLMPQUVXZ0123456789!()/;<[]{}";

struct chart {
    const struct tp_render_options *options;
    struct tp_glimpser glimpser;
    struct tp_rect area;
    bool in_color;
    TP_LIST(const struct tp_layer *) layers;
    struct tp_table standing; /* the tile of an object or an actor, by cell */
    struct tp_extremes extremes;

    TP_LIST(struct tp_glimpse) legend; /* each with the glyph that it is shown as */
    struct tp_table entries, taken;    /* places in that by tile, and glyphs */
    struct tp_output *out;
};

static bool gather(struct chart *chart, struct tp_error *err)
{
    struct tp_map *map = chart->glimpser.art.map;
    const struct tp_render_options *options = chart->options;
    bool sound = true;
    for (size_t i = 0; sound && i < map->layers.count; i++) {
        const struct tp_layer *layer = map->layers.items[i];
        if (!tp_shows_layer(&options->showing, layer))
            continue;
        sound = layer->kind != TP_LAYER_TILES || tp_list_push(&chart->layers, layer, err);
        for (size_t j = 0; sound && j < layer->objects.count; j++) {
            struct tp_resolved resolved;
            if (!(sound = tp_object_resolve(map, &layer->objects.items[j], &resolved, err)) ||
                resolved.object.tile == TP_EMPTY ||
                !tp_shows_object(&options->showing, &resolved.object))
                continue;
            const struct tp_point cell = tp_cover_of(map, layer, &resolved).middle;
            sound = tp_table_put(&chart->standing, tp_pair_key(cell.x, cell.y),
                                 tp_unflipped(resolved.object.tile), err);
        }
    }
    for (size_t i = 0; sound && i < options->actor_count; i++) {
        const struct tp_point cell = tp_cell_seen_at(map, options->actors[i].place);
        sound = tp_table_put(&chart->standing, tp_pair_key(cell.x, cell.y),
                             tp_unflipped(options->actors[i].tile), err);
    }
    return sound;
}

static struct tp_glimpse glimpse_cell(struct chart *chart, struct tp_point cell)
{
    struct tp_glimpse glimpse = { 0 };
    for (size_t i = 0; i < chart->layers.count; i++)
        tp_glimpse_lay(&glimpse, tp_glimpse_tile(&chart->glimpser,
                                                 tp_layer_tile(chart->layers.items[i], cell)));
    const tp_tile standing = tp_table_get(&chart->standing, tp_pair_key(cell.x, cell.y));
    tp_glimpse_lay(&glimpse,
                   tp_glimpse_tile(&chart->glimpser, standing == TP_ABSENT ? TP_EMPTY : standing));
    return glimpse;
}

/* A tile's flips and edged forms share its entry. */
static tp_tile entry_key(const struct chart *chart, tp_tile tile)
{
    return tp_plain_form(chart->glimpser.art.map, tp_unflipped(tile));
}

/* Tiles' own glyphs are given out before any is lent. When the spares run out, the rest share one.
 */
static bool make_legend(struct chart *chart, struct tp_error *err)
{
    for (size_t i = 0; i < tp_rect_count(chart->area); i++) {
        const tp_tile tile =
            entry_key(chart, glimpse_cell(chart, tp_rect_point(chart->area, i)).tile);
        if (tile == TP_EMPTY || tp_table_get(&chart->entries, tile) != TP_ABSENT)
            continue;
        struct tp_glimpse entry = tp_glimpse_tile(&chart->glimpser, tile);
        entry.glyph = tp_table_get(&chart->taken, entry.glyph) == TP_ABSENT ? entry.glyph : 0;
        if (!tp_table_put(&chart->entries, tile, (uint32_t)chart->legend.count, err) ||
            !tp_table_put(&chart->taken, entry.glyph, true, err) ||
            !tp_list_push(&chart->legend, entry, err))
            return false;
    }
    const char *spare = spares;
    for (size_t i = 0; i < chart->legend.count; i++) {
        while (*spare && tp_table_get(&chart->taken, (uint8_t)*spare) != TP_ABSENT)
            spare++;
        if (!chart->legend.items[i].glyph)
            chart->legend.items[i].glyph = *spare ? (uint8_t)*spare++ : '?';
    }
    return true;
}

static void put_glyph(const struct chart *chart, const struct tp_glimpse *glimpse,
                      struct tp_rgba wash)
{
    char text[TP_UTF8_SIZE];
    tp_utf8_encode(text, glimpse->glyph ? glimpse->glyph : ' ');
    if (chart->in_color) {
        tp_put_terminal_color(
            chart->out, glimpse->tile ? tp_glimpse_ink(glimpse) : (struct tp_rgba){ 0 }, false);
        tp_put_terminal_color(chart->out, tp_laid_over(wash, tp_glimpse_paper(glimpse)), true);
    }
    tp_put(chart->out, text);
}

/* An overlay's values are shown as the digits 0 to 9, and what is out of sight as nothing. */
static void put_cell(struct chart *chart, struct tp_point cell)
{
    const struct tp_render_options *options = chart->options;
    const bool is_seen = !options->sight || !isnan(tp_cell_value(options->sight, cell));
    struct tp_glimpse glimpse = is_seen ? glimpse_cell(chart, cell) : (struct tp_glimpse){ 0 };
    if (glimpse.tile != TP_EMPTY)
        glimpse.glyph =
            chart->legend.items[tp_table_get(&chart->entries, entry_key(chart, glimpse.tile))]
                .glyph;
    const double value = options->overlay ? tp_cell_value(options->overlay, cell) : NAN;
    const double share = isnan(value) ? 0 : tp_heat_share(value, chart->extremes);
    glimpse.glyph = isnan(value) ? glimpse.glyph : '0' + (uint32_t)(share * 9 + 0.5);
    put_glyph(chart, &glimpse, tp_heat_color(share, isnan(value) ? 0 : 160));
}

static void put_rulers(const struct chart *chart, int margin)
{
    const struct tp_rect area = chart->area;
    tp_put_repeated(chart->out, ' ', (size_t)margin + 1);
    for (int32_t x = area.x, written = area.x; x < area.x + area.width; x++) {
        char number[TP_NUMBER_SIZE];
        if ((x % 10 != 0 && x != area.x) || (x <= written && x != area.x))
            continue;
        tp_put_repeated(chart->out, ' ', (size_t)(x - written));
        written = x + (int32_t)tp_format_int(number, x);
        tp_put(chart->out, number);
    }
    tp_put_format(chart->out, "\n%*s", margin + 1, "");
    for (int32_t x = area.x; x < area.x + area.width; x++)
        tp_put_char(chart->out, (char)('0' + abs(x) % 10));
    tp_put_char(chart->out, '\n');
}

static bool put_legend(struct chart *chart, struct tp_error *err)
{
    tp_put_char(chart->out, '\n');
    for (size_t i = 0; i < chart->legend.count; i++) {
        char *name = tp_map_spell_tile(chart->glimpser.art.map, chart->legend.items[i].tile, err);
        if (!name)
            return false;
        put_glyph(chart, &chart->legend.items[i], (struct tp_rgba){ 0 });
        tp_put(chart->out, chart->in_color ? "\033[0m " : " ");
        tp_put_escaped(chart->out, name, "");
        tp_put_char(chart->out, '\n');
        free(name);
    }
    if (chart->options->overlay && !isnan(chart->extremes.low)) {
        tp_put(chart->out, "0-9 ");
        tp_put_escaped(chart->out, tp_or_empty(chart->options->overlay->name), "");
        tp_put_format(chart->out, " from %.5g to %.5g\n", chart->extremes.low,
                      chart->extremes.high);
    }
    return true;
}

static void put_rows(struct chart *chart)
{
    const struct tp_rect area = chart->area;
    char number[TP_NUMBER_SIZE];
    const int margin = (int)tp_larger(tp_format_int(number, area.y),
                                      tp_format_int(number, area.y + area.height - 1));
    put_rulers(chart, margin);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        tp_put_format(chart->out, "%*d ", margin, y);
        for (int32_t x = area.x; x < area.x + area.width; x++)
            put_cell(chart, (struct tp_point){ x, y });
        tp_put(chart->out, chart->in_color ? "\033[0m\n" : "\n");
    }
}

bool tp_write_chart(struct tp_map *map, const struct tp_render_options *options, bool in_color,
                    struct tp_output *out, struct tp_error *err)
{
    struct chart chart = {
        .options = options, .glimpser = { .art = { .map = map } }, .in_color = in_color, .out = out
    };
    bool sound = tp_map_content(map, &chart.area, err);
    if (sound && options->framing.bounds == TP_BOUNDS_REGION) {
        const struct tp_rect part = tp_rect_overlap(chart.area, options->framing.region);
        sound =
            !tp_rect_is_empty(part) || tp_fail_outside(options->framing.region, chart.area, err);
        chart.area = part;
    }
    if (options->overlay)
        chart.extremes = tp_layer_extremes(options->overlay);
    if ((sound = sound && gather(&chart, err) && make_legend(&chart, err)))
        put_rows(&chart);
    sound = sound && put_legend(&chart, err);
    tp_glimpser_release(&chart.glimpser);
    tp_table_release(&chart.standing);
    tp_table_release(&chart.entries);
    tp_table_release(&chart.taken);
    tp_free_all(chart.layers.items, chart.legend.items);
    return sound;
}
