/* compose WIDTH HEIGHT OUT.png
 * Paints what standard input lists, a line at a time, on a clear picture:
 *     X Y SIDE OPACITY MIRRORS SOURCE_X SOURCE_Y IMAGE
 * IMAGE is a PNG file to cut that square from, or a colour as #rrggbb. MIRRORS is 1 for x, 2 for y.
 */
#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { X, Y, SIDE, OPACITY, MIRRORS, SOURCE_X, SOURCE_Y, NUMBERS, LINE = 4096 };

struct picture {
    png_image png;
    uint8_t *pixels;
};

static void load(struct picture *sheet, const char *path)
{
    free(sheet->pixels);
    sheet->png = (png_image){ .version = PNG_IMAGE_VERSION };
    if (!png_image_begin_read_from_file(&sheet->png, path))
        exit(2);
    sheet->png.format = PNG_FORMAT_RGBA;
    sheet->pixels = calloc((size_t)sheet->png.width * sheet->png.height, 4);
    if (!sheet->pixels || !png_image_finish_read(&sheet->png, NULL, sheet->pixels, 0, NULL))
        exit(2);
}

/* NULL outside the picture. */
static uint8_t *pixel_at(const struct picture *picture, long x, long y)
{
    const long width = picture->png.width, height = picture->png.height;
    return x >= 0 && y >= 0 && x < width && y < height ? picture->pixels + 4 * (y * width + x)
                                                       : NULL;
}

static void blend(uint8_t *under, const uint8_t *over, double opacity)
{
    const double top = over[3] / 255.0 * opacity, rest = under[3] / 255.0 * (1 - top);
    for (int i = 0; top > 0 && i < 3; i++)
        under[i] = (uint8_t)lround((over[i] * top + under[i] * rest) / (top + rest));
    under[3] = (uint8_t)lround((top + rest) * 255);
}

static void paint(const struct picture *canvas, const double *numbers, const struct picture *sheet,
                  const char *image)
{
    const unsigned long rgb = strtoul(image + 1, NULL, 16);
    const uint8_t color[] = { (uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255 };
    const long side = (long)numbers[SIDE], mirrors = (long)numbers[MIRRORS];
    for (long y = 0; y < side; y++) {
        for (long x = 0; x < side; x++) {
            const long from_x = (long)numbers[SOURCE_X] + (mirrors & 1 ? side - 1 - x : x);
            const long from_y = (long)numbers[SOURCE_Y] + (mirrors & 2 ? side - 1 - y : y);
            const uint8_t *over = *image == '#' ? color : pixel_at(sheet, from_x, from_y);
            uint8_t *under = pixel_at(canvas, (long)numbers[X] + x, (long)numbers[Y] + y);
            if (under && over)
                blend(under, over, numbers[OPACITY]);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    png_image png = { .version = PNG_IMAGE_VERSION,
                      .width = (uint32_t)strtoul(argv[1], NULL, 10),
                      .height = (uint32_t)strtoul(argv[2], NULL, 10),
                      .format = PNG_FORMAT_RGBA };
    const struct picture canvas = { png, calloc((size_t)png.width * png.height, 4) };
    if (!canvas.pixels)
        return 2;
    struct picture sheet = { 0 };
    char line[LINE], loaded[LINE] = "";
    while (fgets(line, sizeof line, stdin)) {
        double numbers[NUMBERS];
        char *image = line;
        for (int i = 0; i < NUMBERS; i++)
            numbers[i] = strtod(image, &image);
        image += strspn(image, " ");
        image[strcspn(image, "\n")] = '\0';
        if (*image != '#' && strcmp(image, loaded) != 0) {
            load(&sheet, image);
            snprintf(loaded, sizeof loaded, "%s", image);
        }
        paint(&canvas, numbers, &sheet, image);
    }
    const int written = png_image_write_to_file(&png, argv[3], 0, canvas.pixels, 0, NULL);
    free(canvas.pixels);
    free(sheet.pixels);
    return !written;
}
