#include "render/notes.h"

#include <stdio.h>

#include "base/number.h"
#include "image/ink.h"
#include "render/outlines.h"
#include "render/scene.h"

enum {
    LEAST_GRID_CELL = 4, /* pixels; lines any closer would hide the map */
    LABEL_ROOM = 512,    /* more than any label reaches from its place */
    LEGEND_WIDTH = 132,
    LEGEND_HEIGHT = 34,
    GAP = 4,
};

struct tp_notes {
    const struct tp_scene *scene;
    struct tp_noting noting;
    struct tp_vector scale;
    struct tp_picture source;
    struct tp_rect *bounds; /* of each map's cells */
    struct tp_outlines outlines;
    struct tp_rect legend;
};

static const struct tp_rgba shadow = { 0x10, 0x10, 0x18, 0xc0 }, white = { 0xff, 0xff, 0xff, 0xff };

static struct tp_vector in_picture(const struct tp_notes *notes, struct tp_pixel shift,
                                   struct tp_vector place)
{
    return (struct tp_vector){ (place.x + (double)shift.x) * notes->scale.x,
                               (place.y + (double)shift.y) * notes->scale.y };
}

static void put_label(const struct tp_band *band, struct tp_vector center, const char *text)
{
    if (fabs(center.y - band->top) < band->height + TP_LETTER_HEIGHT &&
        fabs(center.x - band->left) < band->width + LABEL_ROOM)
        tp_ink_label(band,
                     (struct tp_point){
                         (int32_t)floor(center.x - TP_MIN(tp_text_width(text), LABEL_ROOM) / 2.0),
                         (int32_t)floor(center.y - TP_LETTER_HEIGHT / 2.0 + 0.5) },
                     text);
}

struct cell_in_view {
    const struct tp_notes *notes;
    const struct tp_band *band;
    const struct tp_grid *grid;
    struct tp_rect bounds;
    struct tp_point cell;
    struct tp_vector center; /* in the picture */
};

/* Each cell draws the upper left half of its outline. */
static void draw_grid(const struct cell_in_view *at)
{
    const struct tp_footprint shape = tp_grid_footprint(at->grid);
    const struct tp_point skew =
        at->grid->orientation == TP_OBLIQUE ? at->grid->skew : (struct tp_point){ 0 };
    const double x = shape.size.width / 2.0, y = shape.size.height / 2.0;
    struct tp_vector corners[] = { { -x, y - shape.cut.y },
                                   { -x, shape.cut.y - y },
                                   { shape.cut.x - x, -y },
                                   { x - shape.cut.x, -y },
                                   { x, shape.cut.y - y } };
    for (size_t i = 0; i < TP_COUNT(corners); i++) {
        const struct tp_vector own = corners[i];
        corners[i] = (struct tp_vector){
            floor(at->center.x + (own.x + own.y * skew.x / (2 * y)) * at->notes->scale.x) + 0.5,
            floor(at->center.y + (own.y + own.x * skew.y / (2 * x)) * at->notes->scale.y) + 0.5
        };
        if (i > 0 && (corners[i].x != corners[i - 1].x || corners[i].y != corners[i - 1].y))
            tp_ink_line(at->band, corners[i - 1], corners[i], 1, (struct tp_rgba){ 0, 0, 0, 0x70 });
    }
}

/* The least of 1, 2, 5, 10, 20... cells that leaves room between two labels. */
static int32_t label_spacing(double cells)
{
    static const int32_t steps[] = { 1, 2, 5 };
    int32_t spacing = 1;
    for (int32_t i = 0, power = 1; spacing < cells && power < 1000000;
         i++, power *= i % 3 == 0 ? 10 : 1)
        spacing = steps[i % 3] * power;
    return spacing;
}

static void draw_coords(const struct cell_in_view *at)
{
    char text[2 * TP_NUMBER_SIZE];
    const struct tp_rect all = at->bounds;
    const double widest = log10(TP_MAX(abs(all.x), abs(all.x + all.width)) + 1) +
                          log10(TP_MAX(abs(all.y), abs(all.y + all.height)) + 1) + 3;
    const int32_t spacing =
        label_spacing(widest * TP_LETTER_WIDTH * (at->grid->orientation == TP_ISOMETRIC ? 2 : 1) /
                      (at->grid->tile_size.width * at->notes->scale.x));
    if (at->cell.x % spacing != 0 || at->cell.y % spacing != 0)
        return;
    snprintf(text, sizeof text, "%d,%d", at->cell.x, at->cell.y);
    put_label(at->band, at->center, text);
}

static void draw_cost(const struct cell_in_view *at)
{
    char text[TP_NUMBER_SIZE];
    const double cost = tp_cell_value(at->notes->scene->costs, at->cell);
    snprintf(text, sizeof text, "%.3g", cost);
    if (!isnan(cost) && tp_text_width(text) < at->grid->tile_size.width * at->notes->scale.x)
        put_label(at->band, at->center, text);
}

static void draw_cells(const struct tp_notes *notes, size_t level,
                       void (*draw)(const struct cell_in_view *), const struct tp_band *band)
{
    const struct tp_placed_map placed = notes->scene->maps[level];
    const struct tp_grid *grid = &placed.map->grid;
    const struct tp_vector scale = notes->scale, offset = tp_map_ground_offset(placed.map);
    struct tp_pixel shift = tp_scene_shift(notes->scene, tp_layer_parallax(NULL));
    shift = (struct tp_pixel){ shift.x + placed.place.x, shift.y + placed.place.y };
    if (draw != draw_coords &&
        fmin(grid->tile_size.width * scale.x, grid->tile_size.height * scale.y) < LEAST_GRID_CELL)
        return;
    /* From the band to the anchors of cells whose lines or labels may touch it. */
    const struct tp_vector room = {
        grid->tile_size.width + abs(grid->skew.x) + 12 * TP_LETTER_WIDTH / scale.x,
        grid->tile_size.height + abs(grid->skew.y) + TP_LETTER_HEIGHT / scale.y
    };
    const struct tp_box anchors = tp_box_moved(
        (struct tp_box){
            tp_nearest_pixel(band->left / scale.x - offset.x - room.x),
            tp_nearest_pixel(band->top / scale.y - offset.y - room.y),
            tp_nearest_pixel((band->left + band->width) / scale.x - offset.x + room.x),
            tp_nearest_pixel((band->top + band->height) / scale.y - offset.y + room.y) },
        (struct tp_pixel){ -shift.x, -shift.y });
    struct cell_in_view at = {
        .notes = notes, .band = band, .grid = grid, .bounds = notes->bounds[level]
    };
    const struct tp_span strips = tp_grid_strips(grid, at.bounds, anchors);
    for (int32_t number = strips.first; number < strips.end; number++) {
        const struct tp_strip strip = tp_grid_strip(grid, at.bounds, number, anchors);
        for (int32_t i = 0; i < strip.count; i++) {
            at.cell = (struct tp_point){ strip.cell.x + i * strip.step.x,
                                         strip.cell.y + i * strip.step.y };
            const struct tp_vector center = tp_grid_project(grid, tp_grid_center(grid, at.cell));
            at.center = in_picture(notes, shift,
                                   (struct tp_vector){ center.x + offset.x, center.y + offset.y });
            draw(&at);
        }
    }
}

enum coat { SHADOW, LINE, NAME }; /* all outlines get one before any gets the next */

static void draw_outline(const struct tp_notes *notes, const struct tp_outline *outline,
                         enum coat coat, const struct tp_band *band)
{
    const struct tp_pixel shift = tp_scene_shift(notes->scene, outline->parallax);
    const struct tp_vector low = in_picture(notes, shift, outline->low),
                           high = in_picture(notes, shift, outline->high);
    if (coat == NAME && outline->name)
        put_label(
            band,
            (struct tp_vector){ (low.x + high.x) / 2, low.y < TP_LETTER_HEIGHT + 2
                                                          ? high.y + 7
                                                          : low.y - (outline->count > 1 ? 5 : 9) },
            outline->name);
    if (coat == NAME || high.y + 8 < band->top || low.y - 8 > band->top + band->height)
        return;
    const struct tp_vector *points = notes->outlines.points.items + outline->first;
    const struct tp_rgba color = outline->color;
    if (coat == SHADOW && outline->is_closed)
        tp_ink_polygon(band,
                       &(struct tp_polygon){ points, outline->count, notes->scale,
                                             in_picture(notes, shift, (struct tp_vector){ 0 }) },
                       (struct tp_rgba){ color.red, color.green, color.blue, 0x38 });
    const double width =
        (outline->count == 1 ? 6 + outline->width : outline->width) + (coat == SHADOW ? 2 : 0);
    for (size_t i = 0; i < tp_larger(outline->is_closed ? outline->count : outline->count - 1, 1);
         i++) {
        const struct tp_vector a = in_picture(notes, shift, points[i]),
                               b = in_picture(notes, shift, points[(i + 1) % outline->count]);
        tp_ink_line(band, (struct tp_vector){ floor(a.x) + 0.5, floor(a.y) + 0.5 },
                    (struct tp_vector){ floor(b.x) + 0.5, floor(b.y) + 0.5 }, width,
                    coat == SHADOW ? shadow : color);
    }
}

static void draw_legend(const struct tp_notes *notes, const struct tp_band *band)
{
    const struct tp_heat heat = notes->scene->heat;
    const struct tp_rect box = notes->legend,
                         bar = { box.x + GAP, box.y + 13, box.width - 2 * GAP, 8 };
    char low[TP_NUMBER_SIZE], high[TP_NUMBER_SIZE];
    snprintf(low, sizeof low, "%.5g", heat.extremes.low);
    snprintf(high, sizeof high, "%.5g", heat.extremes.high);
    tp_ink_rect(band, box, (struct tp_rgba){ 0x3a, 0x3c, 0x46, 0xf0 });
    tp_ink_text(band, (struct tp_point){ bar.x, box.y + 2 }, tp_or_empty(heat.layer->name),
                bar.width / TP_LETTER_WIDTH, white);
    for (int32_t x = 0; x < bar.width; x++)
        tp_ink_rect(band, (struct tp_rect){ bar.x + x, bar.y, 1, bar.height },
                    tp_heat_color(x / (bar.width - 1.0), UINT8_MAX));
    tp_ink_text(band, (struct tp_point){ bar.x, bar.y + 10 }, low, INT32_MAX, white);
    tp_ink_text(band, (struct tp_point){ bar.x + bar.width + 1 - tp_text_width(high), bar.y + 10 },
                high, INT32_MAX, white);
}

static void paint_notes(const void *painter, const struct tp_band *band)
{
    const struct tp_notes *notes = painter;
    const struct tp_scene *scene = notes->scene;
    tp_picture_paint(&notes->source, band);
    for (size_t i = 0; notes->noting.grid && i < scene->map_count; i++)
        draw_cells(notes, i, draw_grid, band);
    if (scene->costs)
        draw_cells(notes, 0, draw_cost, band);
    for (size_t i = 0; notes->noting.coords && i < scene->map_count; i++)
        draw_cells(notes, i, draw_coords, band);
    for (enum coat coat = SHADOW; coat <= NAME; coat++)
        for (size_t i = 0; i < notes->outlines.list.count; i++)
            draw_outline(notes, &notes->outlines.list.items[i], coat, band);
    if (!tp_rect_is_empty(tp_rect_overlap(notes->legend, tp_band_rect(band))))
        draw_legend(notes, band);
}

static size_t count_hidden_values(const struct tp_notes *notes, struct tp_rect box)
{
    const struct tp_scene *scene = notes->scene;
    const struct tp_pixel shift = tp_scene_shift(scene, tp_layer_parallax(NULL));
    size_t count = 0;
    for (int32_t y = box.y; y < box.y + box.height; y += GAP) {
        for (int32_t x = box.x; x < box.x + box.width; x += GAP) {
            const struct tp_vector place = { x / notes->scale.x - (double)shift.x,
                                             y / notes->scale.y - (double)shift.y };
            count +=
                isnan(tp_cell_value(scene->heat.layer, tp_cell_seen_at(scene->maps[0].map, place)))
                    ? 0
                    : 1;
        }
    }
    return count;
}

/* It goes in the corner where it hides least, unless the picture is too small to spare one. */
static void place_legend(struct tp_notes *notes)
{
    const struct tp_heat heat = notes->scene->heat;
    const struct tp_size size = notes->source.size;
    if (notes->noting.no_legend || !heat.layer || !(heat.extremes.low < heat.extremes.high) ||
        size.width < LEGEND_WIDTH + 2 * GAP || size.height < 4 * LEGEND_HEIGHT)
        return;
    size_t least = SIZE_MAX;
    for (int corner = 0; corner < 4; corner++) {
        const struct tp_rect box = { corner % 2 ? size.width - LEGEND_WIDTH - GAP : GAP,
                                     corner / 2 ? GAP : size.height - LEGEND_HEIGHT - GAP,
                                     LEGEND_WIDTH, LEGEND_HEIGHT };
        const size_t hidden = count_hidden_values(notes, box);
        notes->legend = hidden < least ? box : notes->legend;
        least = TP_MIN(least, hidden);
    }
}

struct tp_notes *tp_notes_new(const struct tp_scene *scene, struct tp_noting noting,
                              struct tp_vector scale, struct tp_picture *picture,
                              struct tp_error *err)
{
    struct tp_notes *notes = tp_alloc(1, sizeof *notes, err);
    if (!notes)
        return NULL;
    *notes =
        (struct tp_notes){ .scene = scene, .noting = noting, .scale = scale, .source = *picture };
    const bool marks_cells = noting.grid || noting.coords || scene->costs;
    bool sound =
        (notes->bounds = tp_alloc(scene->map_count, sizeof *notes->bounds, err)) &&
        (!noting.path || tp_outline_path(&notes->outlines, scene->maps[0].map, noting.path, err));
    for (size_t i = 0; sound && i < scene->map_count; i++)
        sound = (!marks_cells || tp_map_bounds(scene->maps[i].map, &notes->bounds[i], err)) &&
                (!(noting.objects || noting.events) ||
                 tp_outline_objects(&notes->outlines, scene->maps[i], &scene->options.showing,
                                    noting, err));
    if (!sound) {
        tp_notes_free(notes);
        return NULL;
    }
    place_legend(notes);
    if (marks_cells || notes->outlines.list.count > 0 || notes->legend.width > 0) {
        picture->format = tp_picture_direct_format(picture);
        picture->paint = paint_notes;
        picture->painter = notes;
    }
    return notes;
}

void tp_notes_free(struct tp_notes *notes)
{
    if (notes)
        tp_free_all(notes->bounds, notes->outlines.list.items, notes->outlines.points.items);
    free(notes);
}
