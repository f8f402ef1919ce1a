#include "image/catalog.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "image/atlas.h"
#include "image/ink.h"

enum {

    GAP = 6,
    HEADING_HEIGHT = TP_LETTER_HEIGHT + GAP,
    CHECK_SIDE = 4,
    EASY_SIDE = 48,    /* pixels that a tile is enlarged toward */
    WIDEST_LABEL = 12, /* letters that a card is widened for; longer names take more lines */
    MOST_NAME_LINES = 4,
};

static const struct tp_rgba paper = { 0x24, 0x26, 0x2e, UINT8_MAX };
static const struct tp_rgba checks[] = { { 0x50, 0x52, 0x5c, UINT8_MAX },
                                         { 0x64, 0x66, 0x70, UINT8_MAX } };

struct plan { /* of one gallery */
    int32_t scale;
    int32_t picture_height;
    struct tp_size card; /* a picture and its label, with the gap after them */
    struct tp_size layout;
    int32_t letters, name_lines; /* that fit on a card */
};

void tp_gallery_release(struct tp_gallery *gallery)
{
    for (size_t i = 0; i < gallery->exhibits.count; i++)
        free(gallery->exhibits.items[i].picture.pixels);
    free(gallery->exhibits.items);
}

struct tp_size tp_gallery_tile_size(const struct tp_gallery *gallery)
{
    struct tp_rect box = { 0, 0, 1, 1 };
    for (size_t i = 0; i < gallery->exhibits.count; i++)
        box = tp_rect_union(box, tp_rect_of_size(gallery->exhibits.items[i].picture.size));
    return tp_rect_size(box);
}

static int32_t count_letters(const char *text)
{
    return tp_utf8_column(text, text + strlen(text)) - 1;
}

static struct plan plan_for(const struct tp_gallery *gallery, int32_t scale)
{
    int32_t longest_name = 0, longest_number = 0;
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        const struct tp_exhibit *exhibit = &gallery->exhibits.items[i];
        char number[TP_NUMBER_SIZE];
        const int32_t digits = (int32_t)tp_format_int(number, gallery->first + exhibit->id);
        const int32_t letters = count_letters(tp_or_empty(exhibit->name));
        longest_number = TP_MAX(longest_number, digits);
        longest_name = TP_MAX(longest_name, letters);
    }
    /* A side past the limit fails later, and until then must not overflow. */
    const struct tp_size largest = tp_gallery_tile_size(gallery);
    const struct tp_size tile = { TP_MIN(largest.width, TP_MAX_PICTURE_SIDE),
                                  TP_MIN(largest.height, TP_MAX_PICTURE_SIDE) };
    struct plan plan = { .layout = tp_layout_for(gallery->exhibits.count, gallery->columns) };
    plan.scale = scale > 0 ? scale : TP_MAX(EASY_SIDE / TP_MAX(tile.width, tile.height), 1);
    const int32_t label = TP_MAX(longest_number, TP_MIN(longest_name, WIDEST_LABEL));
    const int32_t width = TP_MAX(tile.width * plan.scale, label * TP_LETTER_WIDTH);
    plan.letters = TP_MAX(width / TP_LETTER_WIDTH, 1);
    plan.name_lines = TP_MIN((longest_name + plan.letters - 1) / plan.letters, MOST_NAME_LINES);
    plan.picture_height = tile.height * plan.scale;
    plan.card = (struct tp_size){ width + GAP, plan.picture_height + 1 +
                                                   (1 + plan.name_lines) * TP_LETTER_HEIGHT + GAP };
    return plan;
}

/* Writes at most `most` letters, and returns the rest of the text. */
static const char *draw_text(const struct tp_image *catalog, struct tp_point corner,
                             const char *text, int32_t most)
{
    const struct tp_band band = tp_band_of_image(catalog);
    return tp_ink_text(&band, corner, text, most, tp_rgba_of_argb(0xfff4f4f0));
}

/* A chequered ground shows where the picture is transparent. */
static void draw_picture(const struct tp_image *catalog, struct tp_point corner,
                         const struct tp_image *picture, int32_t scale)
{
    for (int32_t y = 0; y < picture->size.height * scale; y++) {
        struct tp_rgba *row = tp_image_row(catalog, corner.y + y) + corner.x;
        for (int32_t x = 0; x < picture->size.width * scale; x++) {
            const struct tp_rgba over = tp_image_row(picture, y / scale)[x / scale];
            const struct tp_rgba under = checks[(x / CHECK_SIDE + y / CHECK_SIDE) % 2];
            row[x] = tp_laid_over(over, under);
        }
    }
}

static void draw_card(const struct tp_image *catalog, struct tp_point corner,
                      const struct plan *plan, const struct tp_exhibit *exhibit, int32_t first)
{
    corner.y += plan->picture_height;
    draw_picture(
        catalog,
        (struct tp_point){ corner.x, corner.y - exhibit->picture.size.height * plan->scale },
        &exhibit->picture, plan->scale);
    char number[TP_NUMBER_SIZE];
    tp_format_int(number, first + exhibit->id);
    corner.y++;
    draw_text(catalog, corner, number, plan->letters);
    const char *name = tp_or_empty(exhibit->name);
    for (int32_t line = 0; line < plan->name_lines; line++) {
        corner.y += TP_LETTER_HEIGHT;
        name = draw_text(catalog, corner, name, plan->letters);
    }
}

/* Returns where the next one starts. */
static int32_t draw_gallery(const struct tp_image *catalog, int32_t top,
                            const struct tp_gallery *gallery, int32_t scale)
{
    const struct plan plan = plan_for(gallery, scale);
    draw_text(catalog, (struct tp_point){ GAP, top }, gallery->title,
              (catalog->size.width - GAP) / TP_LETTER_WIDTH);
    top += HEADING_HEIGHT;
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        const struct tp_point cell = tp_rect_point(tp_rect_of_size(plan.layout), i);
        const struct tp_point corner = { GAP + cell.x * plan.card.width,
                                         top + cell.y * plan.card.height };
        draw_card(catalog, corner, &plan, &gallery->exhibits.items[i], gallery->first);
    }
    return top + plan.layout.height * plan.card.height;
}

bool tp_draw_catalog(struct tp_image *catalog, const struct tp_gallery *galleries, size_t count,
                     int32_t scale, struct tp_error *err)
{
    int64_t width = 0, height = GAP;
    for (size_t i = 0; i < count; i++) {
        const struct plan plan = plan_for(&galleries[i], scale);
        const int64_t title = (int64_t)count_letters(galleries[i].title) * TP_LETTER_WIDTH + GAP;
        const int64_t cards = (int64_t)plan.layout.width * plan.card.width;
        width = TP_MAX(width, GAP + TP_MAX(title, cards));
        height += HEADING_HEIGHT + (int64_t)plan.layout.height * plan.card.height;
    }
    if (TP_MAX(width, height) > TP_MAX_PICTURE_SIDE)
        return tp_fail(err, "the picture is past the limit of %d pixels a side",
                       TP_MAX_PICTURE_SIDE);
    if (!tp_image_allocate(catalog, (struct tp_size){ (int32_t)width, (int32_t)height }, err))
        return false;
    for (size_t i = 0; i < tp_image_count(catalog); i++)
        catalog->pixels[i] = paper;
    int32_t top = GAP;
    for (size_t i = 0; i < count; i++)
        top = draw_gallery(catalog, top, &galleries[i], scale);
    return true;
}
