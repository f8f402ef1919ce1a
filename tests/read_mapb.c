/* read_mapb IN.mapb OUT.mapb
 * Prints the cells of a binary map, as a game would find them by tilepipe(5) and with none of our
 * code. It also copies the file, with an optional section after each one but the last. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static uint64_t number_at(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static void print_cells(const uint8_t *section)
{
    const uint64_t packing = number_at(section + 4, 4), size = number_at(section + 24, 4);
    const uint64_t count = number_at(section + 16, 4) * number_at(section + 20, 4);
    const uint64_t name_size = number_at(section + 28, 4), sign = 1ULL << (8 * size - 1);
    const uint8_t *cells = section + 32 + (name_size + 7) / 8 * 8;
    printf("%.*s", (int)name_size, (const char *)section + 32);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t cell = number_at(cells + i * size, size);
        if (packing < 4)
            printf(" %llu",
                   (unsigned long long)(packing == 2 ? (cell & 0xfff) | cell >> 12 << 28 : cell));
        else if (cell == sign)
            printf(" .");
        else
            printf(" %lld", (long long)(cell ^ sign) - (long long)sign);
    }
    printf("\n");
}

static void put_optional_section(FILE *out)
{
    uint8_t section[24] = { 'n', 'o', 't', 'e', [8] = 2, [16] = 'h', 'i' };
    const uLong sums[] = { crc32(0, section, 16), crc32(0, section + 16, 4) };
    for (size_t i = 0; i < 8; i++)
        section[4 + i / 4 * 16 + i % 4] = (uint8_t)(sums[i / 4] >> i % 4 * 8);
    fwrite(section, 1, sizeof section, out);
}

int main(int argc, char **argv)
{
    static uint8_t file[1 << 16];
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL, *out = in ? fopen(argv[2], "wb") : NULL;
    const size_t size = out ? fread(file, 1, sizeof file, in) : 0;
    if (size < 8 || memcmp(file, "\x89MAPB\r\n\x1a", 8) != 0)
        return 1;
    fwrite(file, 1, 8, out);
    for (const uint8_t *at = file + 8; at < file + size;) {
        const uint8_t *payload = at + 16;
        const size_t padded = (number_at(at + 8, 8) + 4 + 7) / 8 * 8 - 4;
        if (crc32(0, payload, (uInt)padded) != number_at(payload + padded, 4))
            return 1;
        if (memcmp(at, "INFO", 4) == 0)
            printf("size %dx%d\n", (int)number_at(payload + 4, 4), (int)number_at(payload + 8, 4));
        if (memcmp(at, "CELL", 4) == 0)
            print_cells(payload);
        fwrite(at, 1, 16 + padded + 4, out);
        if (memcmp(at, "DONE", 4) != 0)
            put_optional_section(out);
        at = payload + padded + 4;
    }
    fclose(in);
    return fclose(out) != 0;
}
