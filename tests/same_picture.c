/* same_picture A.png B.png TOLERANCE [STRAYS]
 * Succeeds if the pictures have one size and, but for STRAYS pixels, no channel differs by more
 * than the tolerance. Colours are premultiplied first, since under a faint pixel they hardly show.
 */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t *load(const char *path, png_image *image)
{
    *image = (png_image){ .version = PNG_IMAGE_VERSION };
    if (png_image_begin_read_from_file(image, path)) {
        image->format = PNG_FORMAT_RGBA;
        uint8_t *pixels = malloc((size_t)image->width * image->height * 4);
        if (pixels && png_image_finish_read(image, NULL, pixels, 0, NULL))
            return pixels;
    }
    fprintf(stderr, "%s: %s\n", path, image->message);
    exit(2);
}

static int difference(const uint8_t *a, const uint8_t *b)
{
    int worst = abs(a[3] - b[3]);
    for (int i = 0; i < 3; i++) {
        const int apart = abs((a[i] * a[3] + 127) / 255 - (b[i] * b[3] + 127) / 255);
        worst = apart > worst ? apart : worst;
    }
    return worst;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    const long tolerance = strtol(argv[3], NULL, 10),
               strays = argc > 4 ? strtol(argv[4], NULL, 10) : 0;
    png_image first, second;
    uint8_t *a = load(argv[1], &first), *b = load(argv[2], &second);
    const int same_size = first.width == second.width && first.height == second.height;
    if (!same_size)
        printf("the sizes are %ux%u and %ux%u\n", first.width, first.height, second.width,
               second.height);

    long count = 0;
    int worst = 0;
    size_t place = 0;
    for (size_t i = 0; same_size && i < (size_t)first.width * first.height; i++) {
        const int apart = difference(a + 4 * i, b + 4 * i);
        count += apart > tolerance;
        if (apart > worst) {
            worst = apart;
            place = i;
        }
    }
    if (count > strays)
        printf("%ld pixels differ, by up to %d at %zu,%zu\n", count, worst, place % first.width,
               place / first.width);
    free(a);
    free(b);
    return !same_size || count > strays;
}
