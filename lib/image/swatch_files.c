/* Palettes in GIMP's .gpl format, and as .hex. */
#include <strings.h>

#include "base/number.h"
#include "base/text.h"
#include "image/swatches.h"

const char *const tp_swatch_format_names[] = { "gpl", "hex", NULL };

static const char gimp_heading[] = "GIMP Palette";

enum { HEX_DIGITS = 6 };

static bool starts_as(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Returns where the colour ends, or NULL. */
static const char *scan_hex(const char *text, uint32_t *rgb)
{
    text += *text == '#' ? 1 : starts_as(text, "0x") ? 2 : 0;
    if (strspn(text, "0123456789abcdefABCDEF") != HEX_DIGITS ||
        (text[HEX_DIGITS] && !tp_is_space(text[HEX_DIGITS])))
        return NULL;
    *rgb = (uint32_t)strtoul(text, NULL, 16);
    return text + HEX_DIGITS;
}

static const char *scan_channels(const char *text, size_t count, uint32_t *rgb)
{
    *rgb = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value;
        text = tp_scan_int(tp_skip_space(text), &value);
        if (!text || value < 0 || value > UINT8_MAX || (*text && !tp_is_space(*text)))
            return NULL;
        *rgb = i < 3 ? *rgb << 8 | (uint32_t)value : *rgb;
    }
    return text;
}

bool tp_looks_like_swatches(const char *start)
{
    start = tp_skip_space(start);
    return starts_as(start, gimp_heading) || scan_hex(start, &(uint32_t){ 0 });
}

struct reader {
    struct tp_swatches *swatches;
    size_t channels; /* on a line of a GIMP palette; 0 until its heading is met */
};

static bool add(const struct reader *reader, uint32_t rgb, const char *rest, struct tp_error *err)
{
    const char *name = tp_skip_space(rest);
    struct tp_swatch *swatch = tp_list_add(&reader->swatches->list, err);
    if (swatch)
        swatch->rgb = rgb;
    /* A name is only a label, so one in an old encoding is not worth refusing the colour for. */
    return swatch && (!*name || tp_utf8_fault(name) || tp_set_text(&swatch->name, name, err));
}

static bool read_gimp_line(struct reader *reader, const char *line, struct tp_error *err)
{
    if (starts_as(line, "Channels:")) { /* Aseprite's addition */
        reader->channels = strcasestr(line, "RGBA") ? 4 : 3;
        return true;
    }
    if (*line == '#' || starts_as(line, "Name:") || starts_as(line, "Columns:"))
        return true;
    uint32_t rgb;
    const char *rest = scan_channels(line, reader->channels, &rgb);
    return rest ? add(reader, rgb, rest, err)
                : tp_fail(err, "found \"%.40s\", expected %zu numbers from 0 to 255", line,
                          reader->channels) ||
                      tp_hint(err, "a line is red, green, blue and any name: 116 180 80 grass");
}

static bool read_hex_line(const struct reader *reader, const char *line, struct tp_error *err)
{
    /* Anything else after a # may be a mistyped colour, and skipping it would shift the rest. */
    if (*line == ';' || (*line == '#' && (!line[1] || tp_is_space(line[1]))))
        return true;
    uint32_t rgb;
    const char *rest = scan_hex(line, &rgb);
    if (rest && !scan_hex(tp_skip_space(rest), &(uint32_t){ 0 }))
        return add(reader, rgb, rest, err);
    return tp_fail(err, "found \"%.40s\", expected one colour of six hexadecimal digits", line) ||
           tp_hint(err, "a palette has a colour such as 74b450 on each line, or starts with \"%s\"",
                   gimp_heading);
}

static bool read_line(struct reader *reader, const char *line, struct tp_error *err)
{
    if (reader->swatches->list.count == 0 && starts_as(line, gimp_heading)) {
        reader->channels = 3;
        return true;
    }
    return reader->channels > 0 ? read_gimp_line(reader, line, err)
                                : read_hex_line(reader, line, err);
}

bool tp_swatches_read(struct tp_swatches *swatches, struct tp_input *in, struct tp_error *err)
{
    struct reader reader = { .swatches = swatches };
    if (!tp_input_heed_mark(in, err))
        return false;
    for (;;) {
        char *line;
        size_t length;
        if (!tp_input_line(in, &line, &length, err))
            return false;
        if (!line)
            return swatches->list.count > 0 || tp_fail(err, "the palette has no colours");
        if (length > 0 && !read_line(&reader, tp_skip_space(line), err)) {
            tp_error_at(err, in->line, 0);
            return false;
        }
    }
}

static void put_gimp_line(const struct tp_swatch *swatch, struct tp_output *out)
{
    const struct tp_rgba color = tp_rgba_of_argb(swatch->rgb);
    tp_put_format(out, "%3d %3d %3d\t", color.red, color.green, color.blue);
    if (swatch->name)
        tp_put_escaped(out, swatch->name, "");
    else
        tp_put_format(out, "%06x", swatch->rgb);
    tp_put_char(out, '\n');
}

void tp_swatches_write(const struct tp_swatches *swatches, enum tp_swatch_format format,
                       const char *title, struct tp_output *out)
{
    if (format == TP_SWATCHES_GPL) {
        tp_put_format(out, "%s\nName: ", gimp_heading);
        tp_put_escaped(out, title, "");
        tp_put(out, "\n#\n");
    }
    for (size_t i = 0; i < swatches->list.count; i++) {
        if (format == TP_SWATCHES_GPL)
            put_gimp_line(&swatches->list.items[i], out);
        else
            tp_put_format(out, "%06x\n", swatches->list.items[i].rgb);
    }
}
