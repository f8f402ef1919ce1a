#include "format/text.h"

#include "base/text.h"

bool tp_check_native_version(int64_t version, struct tp_error *err)
{
    return version == TP_NATIVE_VERSION ||
           tp_fail(err, "the map is in version %lld of the format, but this tilepipe reads %d",
                   (long long)version, TP_NATIVE_VERSION) ||
           tp_hint(err, "a later release of tilepipe wrote it, or it is damaged");
}

static bool looks_like_text(const char *start, size_t size)
{
    (void)size;
    for (start = tp_skip_space(start); *start == '#';)
        start = tp_skip_space(start + strcspn(start, "\r\n"));
    return tp_starts_with(start, "tilepipe");
}

static bool read_text(struct tp_map *map, struct tp_input *in, struct tp_options options,
                      struct tp_error *err)
{
    (void)options;
    return tp_text_read(map, in, TP_TEXT_WHOLE, err);
}

const struct tp_format tp_format_text = {
    .name = "text",
    .summary = "native map, for people and git",
    .extensions = { ".map" },
    .keeps = TP_KEEPS_ALL,
    .detect = looks_like_text,
    .read = read_text,
    .write = tp_text_write,
};
