#include "render/mix.h"

static float hard_light(float backdrop, float source)
{
    return source <= 0.5F ? 2 * backdrop * source : 1 - 2 * (1 - backdrop) * (1 - source);
}

static float soft_light(float backdrop, float source)
{
    if (source <= 0.5F)
        return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop);
    const float lifted =
        backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    return backdrop + (2 * source - 1) * (lifted - backdrop);
}

static float blended(enum tp_blend_mode mode, float backdrop, float source)
{
    switch (mode) {
    case TP_BLEND_MULTIPLY:
        return backdrop * source;
    case TP_BLEND_SCREEN:
        return backdrop + source - backdrop * source;
    case TP_BLEND_OVERLAY:
        return hard_light(/*backdrop=*/source, /*source=*/backdrop);
    case TP_BLEND_DARKEN:
        return TP_MIN(backdrop, source);
    case TP_BLEND_LIGHTEN:
        return TP_MAX(backdrop, source);
    case TP_BLEND_COLOR_DODGE:
        return backdrop == 0 ? 0 : backdrop / TP_MAX(1 - source, backdrop);
    case TP_BLEND_COLOR_BURN:
        return backdrop == 1 ? 1 : 1 - (1 - backdrop) / TP_MAX(source, 1 - backdrop);
    case TP_BLEND_HARD_LIGHT:
        return hard_light(backdrop, source);
    case TP_BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case TP_BLEND_DIFFERENCE:
        return fabsf(backdrop - source);
    case TP_BLEND_EXCLUSION:
        return backdrop + source - 2 * backdrop * source;
    default:
        return backdrop + source;
    }
}

void tp_mix(enum tp_blend_mode mode, uint8_t *below, const uint8_t *above, size_t count,
            float opacity)
{
    for (; count > 0; count--, below += 4, above += 4) {
        if (above[3] == 0 || opacity == 0)
            continue;
        const float under = (float)below[3] / 255, over = (float)above[3] / 255 * opacity,
                    both = under * over;
        const float alpha = mode == TP_BLEND_ADD ? TP_MIN(under + over, 1) : under + over - both;
        for (size_t i = 0; i < 3; i++) {
            const float backdrop = (float)below[i] / 255, source = (float)above[i] / 255;
            const float sum = backdrop * (under - both) + source * (over - both) +
                              blended(mode, backdrop, source) * both;
            below[i] = (uint8_t)(TP_MIN(sum / alpha, 1) * 255 + 0.5F);
        }
        below[3] = (uint8_t)(alpha * 255 + 0.5F);
    }
}
