/* Any map comes back the same from either native encoding, and damaged bytes never read as a map.
 * Given files in place of a number of seeds, it damages those in every place. */
#include "base/number.h"
#include "cli/input.h"
#include "random_map.h"

static void check_damage(char *bytes, size_t size, bool is_binary, bool everywhere)
{
    /* Text may lose its last line end, as some editors save it. */
    const size_t whole = size - !is_binary;
    for (size_t cut = 1; cut <= whole; cut += everywhere || cut < 4 ? 1 : 1 + below(400))
        CHECK(!read_back(bytes, whole - cut));
    for (size_t at = 0; is_binary && at < size; at += everywhere ? 1 : 1 + below(200)) {
        const char original = bytes[at];
        bytes[at] = (char)(original + between(1, 255));
        CHECK(!read_back(bytes, size));
        bytes[at] = original;
    }
}

static void damage_file(const char *path)
{
    struct tp_input file;
    CHECK(cli_read_file(path, &file, &err));
    struct tp_map *map = read_back(file.next, file.available);
    CHECK(map);
    check_damage(file.next, file.available, strstr(path, ".mapb"), true);
    tp_map_free(map);
    tp_input_release(&file);
}

static struct tp_map *through(struct tp_map *map, const struct tp_format *format)
{
    struct tp_output file = written(map, format);
    struct tp_map *copy = read_back(file.bytes, file.size);
    CHECK(copy);
    check_same_map(map, copy);
    check_damage(file.bytes, file.size, format->binary, false);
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
    if (argc < 2 || tp_is_digit(argv[1][0]))
        return try_seeds(argc, argv, round_trip);
    for (int i = 1; i < argc; i++)
        damage_file(argv[i]);
    return 0;
}
