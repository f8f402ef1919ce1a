#include "render/lettering.h"

#include "base/limits.h"
#include "image/ink.h"

/* In the font's dots. At so many to the size, letters are about as large as a sans-serif's. */
static const double dots_in_size = 10.5, slant = 0.25;
enum { LINE_HEIGHT = 12, CAP_TOP = 2, BASELINE = 9, OVERHANG = 3, SAMPLES = 4 };

struct line {
    size_t first, count; /* among the glyphs */
    double left;         /* in dots */
};

struct layout {
    const struct tp_label *label;
    TP_LIST(uint32_t) glyphs;
    TP_LIST(struct line) lines;
};

/* A line is broken at its last space that fits, or else within a word. */
static bool break_lines(struct layout *layout, size_t most, struct tp_error *err)
{
    const uint32_t *glyphs = layout->glyphs.items;
    for (size_t first = 0, count = layout->glyphs.count; first < count;) {
        size_t end = first, space = 0;
        for (; end < count && glyphs[end] != '\n' && end - first < most; end++)
            space = glyphs[end] == ' ' ? end : space;
        if (end < count && glyphs[end] != '\n' && glyphs[end] != ' ' && space > first)
            end = space;
        if (!tp_list_push(&layout->lines, ((struct line){ first, end - first, 0 }), err))
            return false;
        first = end + (end < count && (glyphs[end] == '\n' || glyphs[end] == ' '));
    }
    return true;
}

static bool is_inked(const struct layout *layout, double x, double y)
{
    const struct tp_label *label = layout->label;
    if (y >= (double)layout->lines.count * LINE_HEIGHT)
        return false;
    const struct line line = layout->lines.items[(size_t)y / LINE_HEIGHT];
    const int32_t row = (int32_t)((size_t)y % LINE_HEIGHT);
    x -= line.left + (label->italic ? (BASELINE - fmod(y, LINE_HEIGHT)) * slant : 0);
    if (x < 0 || x >= (double)line.count * TP_LETTER_WIDTH)
        return false;
    const uint32_t glyph = layout->glyphs.items[line.first + (size_t)x / TP_LETTER_WIDTH];
    const double across = fmod(x, TP_LETTER_WIDTH);
    return (label->underline && row == BASELINE + 1) || (label->strikeout && row == BASELINE - 3) ||
           tp_font_has_dot(glyph, (int32_t)across, row - CAP_TOP) ||
           (label->bold && tp_font_has_dot(glyph, (int32_t)floor(across - 0.6), row - CAP_TOP));
}

static void draw(const struct layout *layout, double left, double dot, const struct tp_image *image)
{
    const struct tp_rgba ink =
        layout->label->color.given ? layout->label->color.rgba : tp_rgba_of_argb(0xff000000);
    for (int32_t y = 0; y < image->size.height; y++) {
        for (int32_t x = 0; x < image->size.width; x++) {
            int inked = 0;
            for (int down = 0; down < SAMPLES; down++)
                for (int across = 0; across < SAMPLES; across++)
                    inked += is_inked(layout, left + (x + (across + 0.5) / SAMPLES) / dot,
                                      (y + (down + 0.5) / SAMPLES) / dot);
            tp_image_row(image, y)[x] =
                (struct tp_rgba){ ink.red, ink.green, ink.blue,
                                  (uint8_t)(ink.alpha * inked / (SAMPLES * SAMPLES)) };
        }
    }
}

bool tp_draw_label(const struct tp_label *label, struct tp_vector box, struct tp_image *image,
                   struct tp_vector *corner, struct tp_error *err)
{
    const double dot = TP_MAX(label->pixel_size, 1) / dots_in_size;
    struct layout layout = { .label = label };
    bool sound = true;
    for (const char *text = label->text; sound && *text;) {
        uint32_t glyph;
        text += tp_larger(tp_utf8_decode(text, &glyph), 1);
        sound = glyph == '\r' || tp_list_push(&layout.glyphs, glyph == '\t' ? ' ' : glyph, err);
    }
    const double fit = fmin(fmax((box.x / dot + 1) / TP_LETTER_WIDTH, 1), TP_MAX_LINE);
    sound = sound && break_lines(&layout, label->wrap && box.x > 0 ? (size_t)fit : SIZE_MAX, err);

    const double across = label->across == TP_JUSTIFIED ? 0 : (int)label->across / 2.0;
    double widest = 0;
    for (size_t i = 0; i < layout.lines.count; i++) {
        const double width = (double)layout.lines.items[i].count * TP_LETTER_WIDTH;
        layout.lines.items[i].left = -width * across;
        widest = fmax(widest, width);
    }
    const double height = (double)layout.lines.count * LINE_HEIGHT * dot;
    *corner = (struct tp_vector){ (box.x - widest * dot) * across,
                                  (box.y - height) * (int)label->down / 2 };
    sound =
        sound && tp_image_allocate(
                     image,
                     (struct tp_size){ (int32_t)fmin(ceil((widest + OVERHANG) * dot), INT32_MAX),
                                       (int32_t)fmin(ceil(height), INT32_MAX) },
                     err);
    if (sound)
        draw(&layout, -widest * across, dot, image);
    tp_free_all(layout.glyphs.items, layout.lines.items);
    return sound;
}
