#include "format/rewrite.h"

#include "base/text.h"
#include "format/source.h"
#include "model/field.h"

struct rewriter {
    const struct tp_format *format;
    const char *folder;
    struct tp_export *to;
    struct tp_output edited; /* the map itself, as binary */
    struct tp_output before, after, revised;
    struct tp_error *err;
};

static struct tp_text text_of(const struct tp_output *out)
{
    return (struct tp_text){ out->bytes, out->size };
}

static bool write_into(const struct rewriter *rewriter, struct tp_map *map,
                       const struct tp_format *format, struct tp_output *out)
{
    struct tp_export to = { .out = out,
                            .options = rewriter->to->options,
                            .name = rewriter->to->name };
    const bool sound = format->write(map, &to, rewriter->err) && tp_output_text(out, rewriter->err);
    tp_export_release(&to);
    return sound;
}

static bool convert(const struct rewriter *rewriter, struct tp_text text,
                    const struct tp_format *format, struct tp_output *out)
{
    struct tp_input in;
    struct tp_source source = { .in = &in,
                                .folder = rewriter->folder,
                                .format = rewriter->format,
                                .options = rewriter->to->options };
    struct tp_map *map = tp_input_from_memory(&in, text.bytes, text.size, rewriter->err)
                             ? tp_map_read(&source, rewriter->err)
                             : NULL;
    const bool sound = map && write_into(rewriter, map, format, out);
    tp_map_free(map);
    tp_input_release(&in);
    return sound;
}

/* Whether the text, read and then written in that format, is what is wanted. */
static bool means(const struct rewriter *rewriter, struct tp_text text,
                  const struct tp_format *format, const struct tp_output *wanted)
{
    struct tp_output read = { 0 };
    const bool same = convert(rewriter, text, format, &read) && read.size == wanted->size &&
                      memcmp(read.bytes, wanted->bytes, read.size) == 0;
    tp_output_release(&read);
    return same;
}

static bool keeps_layout(struct rewriter *rewriter, struct tp_text original)
{
    const struct tp_revision revision = { original, text_of(&rewriter->before),
                                          text_of(&rewriter->after) };
    struct tp_output wanted = { 0 };
    const bool kept = rewriter->format->revise &&
                      rewriter->format->revise(&revision, &rewriter->revised) &&
                      tp_output_flush(&rewriter->revised, rewriter->err) &&
                      convert(rewriter, revision.after, rewriter->format, &wanted) &&
                      means(rewriter, text_of(&rewriter->revised), rewriter->format, &wanted);
    tp_output_release(&wanted);
    return kept;
}

static bool differ_only_in_spaces(struct tp_text a, struct tp_text b)
{
    const char *x = a.bytes + (tp_starts_with(a.bytes, "\xef\xbb\xbf") ? 3 : 0), *y = b.bytes;
    while (*(x = tp_skip_space(x)) == *(y = tp_skip_space(y)) && *x) {
        x++;
        y++;
    }
    return x == a.bytes + a.size && y == b.bytes + b.size;
}

static bool fail_dropping(const struct rewriter *rewriter, const char *what)
{
    return tp_fail(rewriter->err, "rewriting this as %s would drop %s", rewriter->format->name,
                   what) ||
           tp_hint(rewriter->err, "save it as a native map with -o NAME.map");
}

static bool is_only_a_tileset(const struct tp_map *map)
{
    return map->links.count == 1 && map->layers.count == 0 && map->meta.properties.count == 0 &&
           tp_thing_is_plain(&tp_map_schema, map);
}

static bool rewrite(struct rewriter *rewriter, struct tp_map *map, struct tp_text original)
{
    const struct tp_format *format = rewriter->format;
    const bool is_partial = format->keeps == TP_KEEPS_PART;
    if (!format->write)
        return fail_dropping(rewriter, "everything, since that format can only be read");
    if (format->keeps == TP_KEEPS_TILESET && !is_only_a_tileset(map))
        return fail_dropping(rewriter, "the changes to all but its tiles");
    if (is_partial && !write_into(rewriter, map, &tp_format_binary, &rewriter->edited))
        return false;

    struct tp_output *out = rewriter->to->out;
    rewriter->to->out = &rewriter->after;
    const bool written = format->write(map, rewriter->to, rewriter->err);
    rewriter->to->out = out;
    if (!written || !tp_output_text(&rewriter->after, rewriter->err) ||
        !convert(rewriter, original, format, &rewriter->before))
        return false;

    const struct tp_output *result =
        keeps_layout(rewriter, original) ? &rewriter->revised : &rewriter->after;
    if (is_partial && !means(rewriter, text_of(result), &tp_format_binary, &rewriter->edited))
        return fail_dropping(rewriter, "changes that the format cannot hold");
    if (is_partial && result == &rewriter->after &&
        !differ_only_in_spaces(original, text_of(&rewriter->before)))
        return fail_dropping(rewriter, "its layout, its numbering or whatever else it holds");
    tp_put_bytes(out, result->bytes, result->size);
    return true;
}

bool tp_map_rewrite(struct tp_map *map, const struct tp_format *format, struct tp_text original,
                    struct tp_export *to, struct tp_error *err)
{
    struct rewriter rewriter = { .format = format, .folder = map->folder, .to = to, .err = err };
    const bool sound = rewrite(&rewriter, map, original);
    tp_output_release(&rewriter.edited);
    tp_output_release(&rewriter.before);
    tp_output_release(&rewriter.after);
    tp_output_release(&rewriter.revised);
    return sound;
}
