/* Runs the commands of $FUZZ_COMMANDS in this process, on one input after another. The file
 * "targets" explains them. Built without libFuzzer, it tries the one file that it is given. */
#include <endian.h>
#include <stdio.h>
#include <zlib.h>

#include "base/compress.h"
#include "cli/input.h"
#include "cli/script.h"
#include "verbs/tools.h"

enum { TROUBLE = 2, MAGIC_SIZE = 8, HEADER_SIZE = 16, SUM_SIZE = 4 };

static const struct cli_tool *const tools[] = {
    &attr_tool, &check_tool, &conv_tool,  &cost_tool,   &diff_tool,  &event_tool,
    &info_tool, &merge_tool, &paint_tool, &render_tool, &tiles_tool, &world_tool,
};

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz: failed: %s\n", what);
        abort();
    }
}

static void put_sum(char *place, const char *bytes, size_t size)
{
    const uint32_t sum = htole32((uint32_t)crc32_z(0, (const Bytef *)bytes, size));
    memcpy(place, &sum, SUM_SIZE);
}

/* Mends the checksums of a binary map, which no mutation would otherwise get past. */
static void seal(char *bytes, size_t size)
{
    for (size_t at = MAGIC_SIZE; at + HEADER_SIZE <= size;) {
        uint64_t length;
        memcpy(&length, bytes + at + 8, sizeof length);
        memset(bytes + at + 4, 0, SUM_SIZE);
        put_sum(bytes + at + 4, bytes + at, HEADER_SIZE);
        at += HEADER_SIZE;
        length = TP_MIN(le64toh(length), size);
        length += (8 - (at + length + SUM_SIZE) % 8) % 8;
        if (at + length + SUM_SIZE > size)
            return;
        put_sum(bytes + at + length, bytes + at, length);
        at += length + SUM_SIZE;
    }
}

/* Into a file that is named after its form. */
static void save(const char *form, struct tp_text input)
{
    struct tp_output bytes = { 0 };
    struct tp_error err;
    if (strcmp(form, "GZIPPED") == 0)
        require(tp_compress(TP_GZIP, 1, input.bytes, input.size, &bytes, &err), "gzip");
    else
        tp_put_bytes(&bytes, input.bytes, input.size);
    if (strcmp(form, "SEALED") == 0)
        seal(bytes.bytes, bytes.size);
    FILE *file = fopen(form, "w");
    require(file && (bytes.size == 0 || fwrite(bytes.bytes, bytes.size, 1, file) == 1) &&
                fclose(file) == 0,
            form);
    tp_output_release(&bytes);
}

static int run(char **words, size_t count)
{
    for (size_t i = 0; i < TP_COUNT(tools); i++)
        if (strcmp(tools[i]->name, words[0]) == 0)
            return cli_run(tools[i], (int)count, words);
    require(false, words[0]);
    return TROUBLE;
}

static bool is_separator(const char *word)
{
    return strcmp(word, "&&") == 0 || strcmp(word, "=>") == 0 || strcmp(word, "&") == 0;
}

/* Returns whether the last command of some chain was run without trouble. */
static bool run_all(char **words, size_t count, struct tp_text input, char *as_text)
{
    bool is_taken = false, goes_on = true;
    save("FILE", input);
    for (size_t first = 1, end; first < count; first = end + 1) {
        for (end = first; end < count && !is_separator(words[end]); end++) {
            if (strcmp(words[end], "TEXT") == 0)
                words[end] = as_text;
            else if (strcmp(words[end], "SEALED") == 0 || strcmp(words[end], "GZIPPED") == 0)
                save(words[end], input);
        }
        if (goes_on) {
            goes_on = run(words + first, end - first) != TROUBLE;
            require(goes_on || strcmp(words[first - 1], "=>") != 0, "a command after =>");
        }
        if (end == count || strcmp(words[end], "&") == 0) {
            is_taken |= goes_on;
            goes_on = true;
        }
    }
    return is_taken;
}

static bool try_input(struct tp_text input)
{
    struct tp_error err;
    cli_word_list words = { 0 };
    const char *commands = tp_or_empty(getenv("FUZZ_COMMANDS"));
    char *line = tp_copy_text(commands, strlen(commands), &err),
         *as_text = tp_copy_text(input.bytes, input.size, &err);
    require(line && as_text && cli_split_words(line, &words, &err) && words.count > 1,
            "$FUZZ_COMMANDS");
    const bool is_taken = run_all(words.items, words.count, input, as_text);
    tp_free_all(line, as_text, words.items);
    return is_taken;
}

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_input((struct tp_text){ (const char *)data, size });
    return 0;
}
#else
/* Exits with 0 if the input is taken, and with 1 if it is refused. */
int main(int argc, char **argv)
{
    struct tp_input input;
    struct tp_error err;
    require(argc == 2 && cli_read_file(argv[1], &input, &err), "reading the input");
    const bool is_taken = try_input((struct tp_text){ input.next, input.available });
    tp_input_release(&input);
    return is_taken ? EXIT_SUCCESS : EXIT_FAILURE;
}
#endif
