#include "image/ink.h"

/* Made from samples/basic/ by art.awk. */
#include "font.inc"

enum { FILLED_AT_ONCE = 4096 };

static const uint32_t font_colors[128] = { FONT_COLORS };
static const char font_pictures[][FONT_WIDTH * FONT_HEIGHT + 1] = { FONT_PICTURES };

bool tp_font_has_dot(uint32_t glyph, int32_t x, int32_t y)
{
    static const char from_a_grave[] =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    if (glyph - 0xc0 < sizeof from_a_grave - 1)
        glyph = (uint8_t)from_a_grave[glyph - 0xc0];
    const char *picture =
        font_pictures[(glyph - ' ' < TP_COUNT(font_pictures) ? glyph : '?') - ' '];
    return x >= 0 && x < FONT_WIDTH && y >= 0 && y < FONT_HEIGHT &&
           font_colors[(uint8_t)picture[y * FONT_WIDTH + x]];
}

struct tp_rgba tp_laid_over(struct tp_rgba above, struct tp_rgba below)
{
    if (above.alpha == UINT8_MAX || above.alpha == 0)
        return above.alpha ? above : below;
    const unsigned own = above.alpha, through = below.alpha * (UINT8_MAX - own) / UINT8_MAX,
                   all = own + through;
    return (struct tp_rgba){ (uint8_t)((above.red * own + below.red * through) / all),
                             (uint8_t)((above.green * own + below.green * through) / all),
                             (uint8_t)((above.blue * own + below.blue * through) / all),
                             (uint8_t)all };
}

struct tp_rgba tp_mean_color(const struct tp_image *image, struct tp_rect part)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const struct tp_rgba pixel = tp_image_row(image, y)[x];
            red += (uint64_t)pixel.red * pixel.alpha;
            green += (uint64_t)pixel.green * pixel.alpha;
            blue += (uint64_t)pixel.blue * pixel.alpha;
            alpha += pixel.alpha;
        }
    }
    return alpha == 0 ? (struct tp_rgba){ 0 }
                      : (struct tp_rgba){ (uint8_t)(red / alpha), (uint8_t)(green / alpha),
                                          (uint8_t)(blue / alpha),
                                          (uint8_t)(alpha / tp_rect_count(part)) };
}

static void dab(const struct tp_band *band, int32_t x, int32_t y, struct tp_rgba color)
{
    uint8_t *pixel = tp_band_at(band, x, y);
    const bool has_alpha = band->format == TP_RGBA;
    const struct tp_rgba mixed = tp_laid_over(
        color, (struct tp_rgba){ pixel[0], pixel[1], pixel[2], has_alpha ? pixel[3] : UINT8_MAX });
    memcpy(pixel, &mixed, TP_RGB);
    if (has_alpha)
        pixel[3] = mixed.alpha;
}

void tp_ink_rect(const struct tp_band *band, struct tp_rect rect, struct tp_rgba color)
{
    rect = tp_rect_overlap(rect, tp_band_rect(band));
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            dab(band, x, y, color);
}

static int32_t within(double place, int32_t first, int32_t count)
{
    return (int32_t)fmin(fmax(floor(place), first), first + count);
}

void tp_ink_line(const struct tp_band *band, struct tp_vector from, struct tp_vector to,
                 double width, struct tp_rgba color)
{
    const struct tp_vector along = { to.x - from.x, to.y - from.y };
    const double reach = width / 2 + 0.5, square = along.x * along.x + along.y * along.y + 1e-12;
    const int32_t bottom = within(fmax(from.y, to.y) + reach + 0.5, band->top, band->height);
    for (int32_t y = within(fmin(from.y, to.y) - reach + 0.5, band->top, band->height); y < bottom;
         y++) {
        /* Only the stretch of the line that is near this row can touch it. */
        const double down = y + 0.5 - from.y;
        const double a = along.y == 0 ? 0 : fmin(fmax((down - reach) / along.y, 0), 1),
                     b = along.y == 0 ? 1 : fmin(fmax((down + reach) / along.y, 0), 1);
        const int32_t right =
            within(from.x + fmax(a * along.x, b * along.x) + reach + 0.5, band->left, band->width);
        for (int32_t x = within(from.x + fmin(a * along.x, b * along.x) - reach + 0.5, band->left,
                                band->width);
             x < right; x++) {
            const double across = x + 0.5 - from.x;
            const double share = fmin(fmax((across * along.x + down * along.y) / square, 0), 1);
            const struct tp_vector gap = { across - share * along.x, down - share * along.y };
            const double cover = fmin(reach - sqrt(gap.x * gap.x + gap.y * gap.y), 1);
            if (cover > 0)
                dab(band, x, y,
                    (struct tp_rgba){ color.red, color.green, color.blue,
                                      (uint8_t)(color.alpha * cover + 0.5) });
        }
    }
}

static struct tp_vector corner_of(const struct tp_polygon *polygon, size_t number)
{
    const struct tp_vector point = polygon->points[number % polygon->count];
    return (struct tp_vector){ polygon->origin.x + point.x * polygon->scale.x,
                               polygon->origin.y + point.y * polygon->scale.y };
}

/* Each edge that crosses the row turns the pixels from there on inside out. */
static void fill_row(const struct tp_band *band, const struct tp_polygon *polygon,
                     struct tp_rect row, struct tp_rgba color)
{
    bool turns[FILLED_AT_ONCE + 1], inside = false;
    const double y = row.y + 0.5;
    memset(turns, 0, (size_t)row.width + 1);
    for (size_t i = 0; i < polygon->count; i++) {
        const struct tp_vector a = corner_of(polygon, i), b = corner_of(polygon, i + 1);
        if ((a.y > y) != (b.y > y))
            turns[within(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) + 0.5, row.x, row.width) -
                  row.x] ^= true;
    }
    for (int32_t x = 0; x < row.width; x++)
        if ((inside ^= turns[x]))
            dab(band, row.x + x, row.y, color);
}

void tp_ink_polygon(const struct tp_band *band, const struct tp_polygon *polygon,
                    struct tp_rgba color)
{
    struct tp_vector low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
    for (size_t i = 0; i < polygon->count; i++) {
        const struct tp_vector corner = corner_of(polygon, i);
        low = (struct tp_vector){ fmin(low.x, corner.x), fmin(low.y, corner.y) };
        high = (struct tp_vector){ fmax(high.x, corner.x), fmax(high.y, corner.y) };
    }
    const int32_t right = within(high.x + 1, band->left, band->width),
                  bottom = within(high.y + 1, band->top, band->height);
    for (int32_t y = within(low.y, band->top, band->height); y < bottom; y++)
        for (int32_t x = within(low.x, band->left, band->width); x < right; x += FILLED_AT_ONCE)
            fill_row(band, polygon, (struct tp_rect){ x, y, TP_MIN(right - x, FILLED_AT_ONCE), 1 },
                     color);
}

const char *tp_ink_text(const struct tp_band *band, struct tp_point corner, const char *text,
                        int32_t most, struct tp_rgba color)
{
    for (; *text && most > 0; most--, corner.x += TP_LETTER_WIDTH) {
        uint32_t glyph;
        text += tp_larger(tp_utf8_decode(text, &glyph), 1);
        const struct tp_rect seen =
            tp_rect_overlap((struct tp_rect){ corner.x, corner.y + 1, FONT_WIDTH, FONT_HEIGHT },
                            tp_band_rect(band));
        for (int32_t y = seen.y; y < seen.y + seen.height; y++)
            for (int32_t x = seen.x; x < seen.x + seen.width; x++)
                if (tp_font_has_dot(glyph, x - corner.x, y - corner.y - 1))
                    dab(band, x, y, color);
    }
    return text;
}

void tp_ink_label(const struct tp_band *band, struct tp_point corner, const char *text)
{
    enum { LONGEST = 80 };
    const int32_t width = TP_MIN(tp_text_width(text), LONGEST * TP_LETTER_WIDTH);
    tp_ink_rect(band, (struct tp_rect){ corner.x, corner.y, width + 1, TP_LETTER_HEIGHT },
                tp_rgba_of_argb(0xb8101018));
    tp_ink_text(band, (struct tp_point){ corner.x + 1, corner.y }, text, LONGEST,
                tp_rgba_of_argb(UINT32_MAX));
}
