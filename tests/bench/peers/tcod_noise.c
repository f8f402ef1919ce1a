/* tcod_noise SIDE: the milliseconds that libtcod takes to fill a square with one field of noise in
 * six octaves, by the quicker of its two kinds. Allocating is not timed. */
#include <libtcod.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { OCTAVES = 6, WAVELENGTH = 128 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static double time_field(TCOD_noise_type_t type, int side, float *field)
{
    TCOD_Noise *noise =
        TCOD_noise_new(2, TCOD_NOISE_DEFAULT_HURST, TCOD_NOISE_DEFAULT_LACUNARITY, NULL);
    const double start = now();
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            *field++ = TCOD_noise_get_fbm_ex(
                noise, (float[]){ (float)x / WAVELENGTH, (float)y / WAVELENGTH }, OCTAVES, type);
    const double taken = now() - start;
    TCOD_noise_delete(noise);
    return taken;
}

int main(int argc, char **argv)
{
    const int side = argc == 2 ? atoi(argv[1]) : 0;
    float *field = side > 0 ? calloc((size_t)side * side, sizeof *field) : NULL;
    if (!field)
        return 2;
    const double perlin = time_field(TCOD_NOISE_PERLIN, side, field);
    const double simplex = time_field(TCOD_NOISE_SIMPLEX, side, field);
    printf("%.0f\n", perlin < simplex ? perlin : simplex);
    free(field);
    return 0;
}
