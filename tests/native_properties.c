/* Any map comes back the same from either native encoding, and damaged bytes never read as a map.
 */
#include "random_map.h"

static void check_damage(const struct tp_output *file, bool is_binary)
{
    /* Text may lose its last line end, as some editors save it. */
    const size_t whole = file->size - !is_binary;
    for (int i = 0; i < 20; i++)
        CHECK(!read_back(file->bytes, i < 4 ? whole - 1 - (size_t)i : below((uint32_t)whole)));
    for (size_t at = 0; is_binary && at < file->size; at += seed < 10 ? 1 : 1 + below(200)) {
        const char original = file->bytes[at];
        file->bytes[at] = (char)(original + between(1, 255));
        CHECK(!read_back(file->bytes, file->size));
        file->bytes[at] = original;
    }
}

static struct tp_map *through(struct tp_map *map, const struct tp_format *format)
{
    struct tp_output file = written(map, format);
    struct tp_map *copy = read_back(file.bytes, file.size);
    CHECK(copy);
    check_same_map(map, copy);
    check_damage(&file, format->binary);
    tp_output_release(&file);
    return copy;
}

static void round_trip(void)
{
    struct tp_map *map = random_map();
    struct tp_map *from_text = through(map, &tp_format_text);
    struct tp_map *from_binary = through(from_text, &tp_format_binary);
    struct tp_output first = written(map, &tp_format_text),
                     last = written(from_binary, &tp_format_text);
    CHECK(first.size == last.size && memcmp(first.bytes, last.bytes, first.size) == 0);
    tp_output_release(&first);
    tp_output_release(&last);
    tp_map_free(map);
    tp_map_free(from_text);
    tp_map_free(from_binary);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, round_trip);
}
