#include "image/swatches.h"

static bool shows(struct tp_rgba pixel, struct tp_color unseen)
{
    return pixel.alpha != 0 && !(unseen.given && pixel.alpha == UINT8_MAX &&
                                 tp_rgb_of(pixel) == tp_rgb_of(unseen.rgba));
}

bool tp_swatches_count(struct tp_swatches *swatches, const struct tp_image *image,
                       struct tp_color unseen, struct tp_error *err)
{
    for (size_t i = 0; i < tp_image_count(image); i++) {
        if (!shows(image->pixels[i], unseen))
            continue;
        const uint32_t rgb = tp_rgb_of(image->pixels[i]);
        uint32_t place = tp_table_get(&swatches->places, rgb);
        if (place == TP_ABSENT) {
            place = (uint32_t)swatches->list.count;
            if (!tp_list_push(&swatches->list, (struct tp_swatch){ .rgb = rgb }, err) ||
                !tp_table_put(&swatches->places, rgb, place, err))
                return false;
        }
        swatches->list.items[place].pixels++;
    }
    return true;
}

size_t tp_image_recolor(const struct tp_image *image, const struct tp_table *swaps,
                        struct tp_color unseen)
{
    size_t count = 0;
    for (size_t i = 0; i < tp_image_count(image); i++) {
        struct tp_rgba *pixel = &image->pixels[i];
        const uint32_t rgb = tp_table_get(swaps, tp_rgb_of(*pixel));
        if (rgb != TP_ABSENT && shows(*pixel, unseen)) {
            *pixel = tp_rgba_of_argb((uint32_t)pixel->alpha << 24 | rgb);
            count++;
        }
    }
    return count;
}

void tp_swatches_release(struct tp_swatches *swatches)
{
    for (size_t i = 0; i < swatches->list.count; i++)
        free(swatches->list.items[i].name);
    free(swatches->list.items);
    tp_table_release(&swatches->places);
}
