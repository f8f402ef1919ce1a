#include "image/drawn.h"

#include "base/blob.h"
#include "base/text.h"
#include "image/ink.h"

/* Made from samples/basic/ by art.awk. */
#include "edges.inc"

#include "tiles.inc"

static const uint32_t tile_colors[128] = { TILES_COLORS };
static const char tile_pictures[][TILES_WIDTH * TILES_HEIGHT + 1] = { TILES_PICTURES };
static const uint32_t edge_colors[128] = { EDGES_COLORS };
static const char edge_pictures[][EDGES_WIDTH * EDGES_HEIGHT + 1] = { EDGES_PICTURES };

bool tp_builtin_is_drawn(int32_t id)
{
    return (size_t)id < TP_COUNT(tile_pictures) || tp_edged_tile(id);
}

/* The edge that is nearest to a pixel: its side, from the top clockwise, and how far away it is. */
struct brink {
    unsigned side;
    double depth;
};

/* `joined` has a bit for each neighbour of the same kind. Corners are rounded by `radius`. */
static struct brink find_brink(unsigned joined, double radius, int32_t x, int32_t y)
{
    const double depths[] = { y + 0.5, TILES_WIDTH - 0.5 - x, TILES_HEIGHT - 0.5 - y, x + 0.5 };
    struct brink nearest = { 0, INFINITY };
    for (unsigned side = 0; side < 4; side++) {
        const unsigned next = (side + 1) % 4, around = (joined | joined << 8) >> 2 * side & 7;
        const double a = depths[side], b = depths[next];
        struct brink brink = { side, around & 1 ? INFINITY : a };
        if (around == 5)
            brink = (struct brink){ a >= b ? side : next, radius > 0 ? hypot(a, b) : fmax(a, b) };
        else if (around == 0 && a < radius && b < radius)
            brink.depth = fmax(radius - hypot(radius - a, radius - b), 0);
        nearest = brink.depth < nearest.depth ? brink : nearest;
    }
    return nearest;
}

/* The built-in tile's pixel, with any strip of edge laid over it. */
static uint32_t builtin_pixel(int32_t id, const struct tp_edged *edged, int32_t x, int32_t y)
{
    const uint32_t plain =
        tile_colors[(uint8_t)tile_pictures[(size_t)(edged ? edged->plain : id) %
                                           TP_COUNT(tile_pictures)][y * TILES_WIDTH + x]];
    if (!edged)
        return plain;
    const struct brink brink = find_brink(tp_blob_shapes[id - edged->first], edged->radius, x, y);
    const char *strip = edge_pictures[4 * edged->strips + brink.side];
    const uint32_t over =
        brink.depth < EDGES_HEIGHT
            ? edge_colors[(uint8_t)strip[(int)brink.depth * EDGES_WIDTH + (brink.side % 2 ? y : x)]]
            : 0;
    return over ? over : plain;
}

/* A pixel's centre, from the centre of the image. */
static struct tp_vector place_of(struct tp_size size, int32_t x, int32_t y)
{
    return (struct tp_vector){ x + 0.5 - size.width / 2.0, y + 0.5 - size.height / 2.0 };
}

static bool is_inside(struct tp_footprint footprint, int32_t x, int32_t y)
{
    return tp_footprint_depth(footprint, place_of(footprint.size, x, y)) >= 0;
}

/* Both measures run from -0.5 to 0.5 across the picture. */
static struct tp_rgba sample(int32_t id, double across, double down)
{
    const int64_t x = tp_clamp((int64_t)floor((across + 0.5) * TILES_WIDTH), 0, TILES_WIDTH - 1);
    const int64_t y = tp_clamp((int64_t)floor((down + 0.5) * TILES_HEIGHT), 0, TILES_HEIGHT - 1);
    return tp_rgba_of_argb(builtin_pixel(id, tp_edged_tile(id), (int32_t)x, (int32_t)y));
}

static bool stands_upright(const char *picture)
{
    while (*picture && tile_colors[(uint8_t)*picture] != 0)
        picture++;
    return *picture != '\0';
}

bool tp_draw_builtin(struct tp_image *image, struct tp_footprint footprint, int32_t id,
                     struct tp_error *err)
{
    const struct tp_size size = footprint.size;
    const bool upright = !tp_edged_tile(id) && stands_upright(tile_pictures[id]);
    const bool diamond = footprint.cut.x * 2 == size.width && footprint.cut.y * 2 == size.height;
    const double side = TP_MIN(size.width, size.height);
    if (!tp_image_allocate(image, size, err))
        return false;
    for (int32_t y = 0; y < size.height; y++) {
        struct tp_rgba *row = tp_image_row(image, y);
        for (int32_t x = 0; x < size.width; x++) {
            const struct tp_vector place = place_of(size, x, y);
            const double across = place.x / size.width, down = place.y / size.height;
            if (upright && fmax(fabs(place.x), fabs(place.y)) < side / 2)
                row[x] = sample(id, place.x / side, place.y / side);
            else if (!upright && is_inside(footprint, x, y))
                row[x] =
                    diamond ? sample(id, down + across, down - across) : sample(id, across, down);
        }
    }
    return true;
}

bool tp_draw_patch(struct tp_image *image, struct tp_footprint footprint, struct tp_rgba fill,
                   struct tp_rgba edge, struct tp_error *err)
{
    if (!tp_image_allocate(image, footprint.size, err))
        return false;
    for (int32_t y = 0; y < footprint.size.height; y++) {
        for (int32_t x = 0; x < footprint.size.width; x++) {
            const bool deep = is_inside(footprint, x - 1, y) && is_inside(footprint, x + 1, y) &&
                              is_inside(footprint, x, y - 1) && is_inside(footprint, x, y + 1);
            if (is_inside(footprint, x, y))
                tp_image_row(image, y)[x] = deep ? fill : edge;
        }
    }
    return true;
}

/* In the middle, in an ink that shows on `paper`. */
static void draw_glyph(struct tp_image *image, uint32_t glyph, struct tp_rgba paper)
{
    const bool is_light = 3 * paper.red + 6 * paper.green + paper.blue > 10 * 128;
    struct tp_rgba ink = tp_rgba_of_argb(is_light ? 0xff202028 : 0xfff4f4f0);
    if (paper.alpha < 128)
        ink = tp_rgba_of_argb(0xff808088); /* what lies behind may be light or dark */

    const struct tp_size size = image->size, dots = { TP_LETTER_WIDTH - 1, TP_LETTER_HEIGHT - 2 };
    const int32_t scale = TP_MIN(size.width / (dots.width + 1), size.height / (dots.height + 1));
    const int32_t left = (size.width - dots.width * scale) / 2;
    const int32_t top = (size.height - dots.height * scale) / 2;
    for (int32_t y = 0; y < dots.height * scale; y++)
        for (int32_t x = 0; x < dots.width * scale; x++)
            if (tp_font_has_dot(glyph, x / scale, y / scale))
                tp_image_row(image, top + y)[left + x] = ink;
}

bool tp_draw_plain(struct tp_image *image, struct tp_footprint footprint, const char *color,
                   const char *glyph, struct tp_error *err)
{
    struct tp_color paper;
    uint32_t code;
    tp_utf8_decode(tp_or_empty(glyph), &code);
    if (!tp_parse_color(color || code ? tp_or_empty(color) : "#fff", &paper))
        return tp_fail(err, "its color is \"%s\", expected #rrggbb", color);
    if (!tp_draw_patch(image, footprint, paper.rgba, paper.rgba, err))
        return false;
    if (code)
        draw_glyph(image, code, paper.rgba);
    return true;
}
