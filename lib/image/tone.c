#include "image/tone.h"

static void paint_toned(const void *painter, const struct tp_band *band)
{
    const struct tp_toner *toner = painter;
    toner->source.paint(toner->source.painter, band);
    for (size_t y = 0; y < (size_t)band->height; y++) {
        uint8_t *pixel = band->pixels + y * band->stride;
        for (int32_t x = 0; x < band->width; x++, pixel += band->format)
            for (size_t i = 0; i < TP_COUNT(toner->levels); i++)
                pixel[i] = toner->levels[i][pixel[i]];
    }
}

struct tp_picture tp_picture_tone(struct tp_toner *toner, struct tp_picture source,
                                  struct tp_effects effects)
{
    if (!effects.tint.given && effects.fade == 0)
        return source;
    const struct tp_rgba tint = effects.tint.rgba, end = effects.fade_color;
    const uint8_t tints[] = { tint.red, tint.green, tint.blue },
                  ends[] = { end.red, end.green, end.blue };
    for (size_t i = 0; i < TP_COUNT(toner->levels); i++) {
        const double kept = 1 - (1 - tints[i] / 255.0) * (tint.alpha / 255.0);
        for (int level = 0; level <= UINT8_MAX; level++)
            toner->levels[i][level] =
                (uint8_t)lround(level * kept * (1 - effects.fade) + ends[i] * effects.fade);
    }
    toner->source = source;
    if (source.format != TP_INDEXED) {
        source.paint = paint_toned;
        source.painter = toner;
        return source;
    }
    toner->palette = *source.palette;
    for (size_t i = 0; i < toner->palette.count; i++) {
        const struct tp_rgba was = tp_rgba_of_argb(toner->palette.colors[i]);
        if (was.alpha > 0)
            toner->palette.colors[i] =
                tp_argb_of((struct tp_rgba){ toner->levels[0][was.red], toner->levels[1][was.green],
                                             toner->levels[2][was.blue], was.alpha });
    }
    source.palette = &toner->palette;
    return source;
}
