/* The native binary format, which tilepipe(5) specifies. */
#include <endian.h>
#include <isa-l/crc.h>

#include "base/limits.h"
#include "base/text.h"
#include "format/packing.h"
#include "format/text.h"

static const char signature[8] = { '\x89', 'M', 'A', 'P', 'B', '\r', '\n', '\x1a' };

enum { TAG_SIZE = 4, SUM_SIZE = 4, ALIGNMENT = 8, CELLS_AT_ONCE = 16 << 10 };

/* These three are laid out as in the file, with little-endian numbers. */
struct section_header {
    char tag[TAG_SIZE];
    uint32_t sum; /* of the header with this as 0 */
    uint64_t size;
};

struct info {
    uint32_t version;
    uint32_t width, height, tile_width, tile_height;
    uint32_t orientation;
    uint32_t cell_sections;
};

struct cells_header {
    uint32_t layer;
    uint32_t packing;
    uint32_t x, y, width, height;
    uint32_t cell_size;
    uint32_t name_size; /* the name follows, then zeros up to the alignment, then the cells */
};

static uint32_t add_to_sum(uint32_t sum, const void *bytes, size_t size)
{
    return crc32_gzip_refl(sum, bytes, size);
}

static size_t padding(uint64_t size)
{
    return (size_t)(-size % ALIGNMENT);
}

static struct info info_of(const struct tp_map *map)
{
    const struct tp_grid *grid = &map->grid;
    uint32_t count = 0;
    for (size_t i = 0; i < map->layers.count; i++)
        count += tp_layer_has_cells(map->layers.items[i]);
    return (struct info){
        htole32(TP_NATIVE_VERSION),
        htole32((uint32_t)grid->size.width),
        htole32((uint32_t)grid->size.height),
        htole32((uint32_t)grid->tile_size.width),
        htole32((uint32_t)grid->tile_size.height),
        htole32(grid->orientation),
        htole32(count),
    };
}

static struct cells_header cells_header_of(const struct tp_map *map, size_t place,
                                           enum tp_packing packing)
{
    const struct tp_layer *layer = map->layers.items[place];
    return (struct cells_header){
        htole32((uint32_t)place),
        htole32(packing),
        htole32((uint32_t)layer->area.x),
        htole32((uint32_t)layer->area.y),
        htole32((uint32_t)layer->area.width),
        htole32((uint32_t)layer->area.height),
        htole32((uint32_t)tp_packed_size(packing)),
        htole32((uint32_t)strlen(tp_or_empty(layer->name))),
    };
}

static uint64_t cells_section_size(const struct tp_layer *layer, enum tp_packing packing)
{
    const size_t name_size = strlen(tp_or_empty(layer->name));
    return sizeof(struct cells_header) + name_size + padding(name_size) +
           tp_rect_count(layer->area) * tp_packed_size(packing);
}

/* Writing */

struct writer {
    struct tp_output *out;
    uint64_t size; /* of the open section */
    uint32_t sum;
};

static void begin_section(struct writer *writer, const char *tag, uint64_t size)
{
    struct section_header header = { .size = htole64(size) };
    memcpy(header.tag, tag, TAG_SIZE);
    header.sum = htole32(add_to_sum(0, &header, sizeof header));
    tp_put_bytes(writer->out, &header, sizeof header);
    writer->size = size;
    writer->sum = 0;
}

static void put_summed(struct writer *writer, const void *bytes, size_t size)
{
    writer->sum = add_to_sum(writer->sum, bytes, size);
    tp_put_bytes(writer->out, bytes, size);
}

static const char zeros[ALIGNMENT];

static void end_section(struct writer *writer)
{
    put_summed(writer, zeros, padding(writer->size + SUM_SIZE));
    const uint32_t sum = htole32(writer->sum);
    tp_put_bytes(writer->out, &sum, sizeof sum);
}

static void put_section(struct writer *writer, const char *tag, const void *bytes, size_t size)
{
    begin_section(writer, tag, size);
    put_summed(writer, bytes, size);
    end_section(writer);
}

static void put_cells(struct writer *writer, const struct tp_map *map, size_t place)
{
    const struct tp_layer *layer = map->layers.items[place];
    const enum tp_packing packing = tp_packing_for(layer);
    const struct cells_header header = cells_header_of(map, place, packing);
    const char *name = tp_or_empty(layer->name);
    begin_section(writer, "CELL", cells_section_size(layer, packing));
    put_summed(writer, &header, sizeof header);
    put_summed(writer, name, strlen(name));
    put_summed(writer, zeros, padding(strlen(name)));

    const size_t count = tp_rect_count(layer->area);
    for (size_t first = 0; first < count; first += CELLS_AT_ONCE) {
        const size_t some = TP_MIN(count - first, CELLS_AT_ONCE);
        const size_t size = some * tp_packed_size(packing);
        char *room = tp_output_room(writer->out, size);
        if (!room)
            return;
        tp_pack(layer, first, some, packing, room);
        writer->sum = add_to_sum(writer->sum, room, size);
        writer->out->size += size;
    }
    end_section(writer);
}

static bool write_binary(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct tp_output *out = to->out;
    struct tp_output outline = { 0 };
    const bool sound = tp_text_write_outline(map, &outline, err) && tp_output_flush(&outline, err);
    if (sound) {
        struct writer writer = { .out = out };
        const struct info info = info_of(map);
        tp_put_bytes(out, signature, sizeof signature);
        put_section(&writer, "INFO", &info, sizeof info);
        put_section(&writer, "TEXT", outline.bytes, outline.size);
        for (size_t i = 0; i < map->layers.count; i++)
            if (tp_layer_has_cells(map->layers.items[i]))
                put_cells(&writer, map, i);
        put_section(&writer, "DONE", "", 0);
    }
    tp_output_release(&outline);
    return sound;
}

/* Reading */

struct reader {
    struct tp_input *in;
    uint64_t offset; /* in the file */
    uint64_t size;   /* of the open section */
    uint32_t sum;
    struct tp_error *err;
};

static bool fail_damaged(const struct reader *reader, const char *why)
{
    return tp_fail(reader->err, "the binary map is damaged before byte %llu: %s",
                   (unsigned long long)reader->offset, why) ||
           tp_hint(reader->err, "make it again from its source, and copy it only as binary data");
}

/* The next bytes, valid until the next call; NULL after a failure. */
static const char *take(struct reader *reader, size_t size)
{
    struct tp_input *in = reader->in;
    if (!tp_input_fill(in, size, reader->err))
        return NULL;
    if (in->available < size) {
        tp_error_set(reader->err, "the binary map is cut short after %llu bytes",
                     (unsigned long long)reader->offset + in->available);
        tp_error_hint(reader->err, "the command that wrote it did not finish");
        return NULL;
    }
    const char *bytes = in->next;
    tp_input_skip(in, size);
    reader->offset += size;
    reader->sum = add_to_sum(reader->sum, bytes, size);
    return bytes;
}

static bool take_into(struct reader *reader, void *copy, size_t size)
{
    const char *bytes = take(reader, size);
    return bytes && memcpy(copy, bytes, size);
}

static bool pass_over(struct reader *reader, uint64_t size)
{
    for (; size > 0; size -= TP_MIN(size, CELLS_AT_ONCE))
        if (!take(reader, (size_t)TP_MIN(size, CELLS_AT_ONCE)))
            return false;
    return true;
}

static bool close_section(struct reader *reader)
{
    if (!take(reader, padding(reader->size + SUM_SIZE)))
        return false;
    const uint32_t found = reader->sum;
    uint32_t stated;
    return take_into(reader, &stated, sizeof stated) &&
           (le32toh(stated) == found || fail_damaged(reader, "a section's checksum is wrong"));
}

/* Passes over sections whose tags begin in lower case: those are optional. */
static bool open_section(struct reader *reader, const char *tag)
{
    for (;;) {
        struct section_header header;
        if (!take_into(reader, &header, sizeof header))
            return false;
        const uint32_t stated = le32toh(header.sum);
        header.sum = 0;
        if (stated != add_to_sum(0, &header, sizeof header))
            return fail_damaged(reader, "a section's header has the wrong checksum");
        reader->size = le64toh(header.size);
        reader->sum = 0;
        if (header.tag[0] < 'a' || header.tag[0] > 'z')
            return memcmp(header.tag, tag, TAG_SIZE) == 0 ||
                   fail_damaged(reader, "a section is out of place");
        if (!pass_over(reader, reader->size) || !close_section(reader))
            return false;
    }
}

static bool read_info(struct reader *reader, struct info *info)
{
    if (!open_section(reader, "INFO"))
        return false;
    if (reader->size < sizeof *info)
        return fail_damaged(reader, "its INFO section is too short");
    return take_into(reader, info, sizeof *info) &&
           pass_over(reader, reader->size - sizeof *info) && close_section(reader) &&
           tp_check_native_version(le32toh(info->version), reader->err);
}

static bool read_outline(struct reader *reader, struct tp_map *map)
{
    struct tp_input outline = { 0 };
    const char *text = open_section(reader, "TEXT") ? take(reader, (size_t)reader->size) : NULL;
    const bool sound = text &&
                       tp_input_from_memory(&outline, text, (size_t)reader->size, reader->err) &&
                       close_section(reader) &&
                       (tp_text_read(map, &outline, TP_TEXT_OUTLINE, reader->err) ||
                        tp_while(reader->err, "in its TEXT section"));
    tp_input_release(&outline);
    return sound;
}

static bool read_cells(struct reader *reader, struct tp_map *map, size_t place)
{
    struct tp_layer *layer = map->layers.items[place];
    struct cells_header header;
    if (!open_section(reader, "CELL") || !take_into(reader, &header, sizeof header))
        return false;
    const enum tp_packing packing = (enum tp_packing)le32toh(header.packing);
    if (!tp_packing_suits(packing, layer))
        return fail_damaged(reader, "a layer's cells are of the wrong kind");
    const struct cells_header expected = cells_header_of(map, place, packing);
    if (memcmp(&header, &expected, sizeof header) != 0 ||
        reader->size != cells_section_size(layer, packing))
        return fail_damaged(reader, "a CELL section does not match its layer");
    const size_t name_size = le32toh(header.name_size);
    if (!take(reader, name_size + padding(name_size)))
        return false;

    const size_t count = tp_rect_count(layer->area);
    for (size_t first = 0; first < count; first += CELLS_AT_ONCE) {
        const size_t some = TP_MIN(count - first, CELLS_AT_ONCE);
        const char *bytes = take(reader, some * tp_packed_size(packing));
        if (!bytes)
            return false;
        tp_unpack(layer, first, some, packing, bytes);
    }
    return close_section(reader);
}

static bool read_binary(struct tp_map *map, struct tp_input *in, struct tp_options options,
                        struct tp_error *err)
{
    (void)options;
    struct reader reader = { .in = in, .err = err };
    struct info stated;
    const char *start = take(&reader, sizeof signature);
    if (!start)
        return false;
    if (memcmp(start, signature, sizeof signature) != 0)
        return fail_damaged(&reader, "its signature is wrong");
    if (!read_info(&reader, &stated) || !read_outline(&reader, map))
        return false;
    const struct info found = info_of(map);
    if (memcmp(&stated, &found, sizeof found) != 0)
        return fail_damaged(&reader, "its INFO and TEXT sections disagree");
    for (size_t i = 0; i < map->layers.count; i++)
        if (tp_layer_has_cells(map->layers.items[i]) && !read_cells(&reader, map, i))
            return false;
    if (!open_section(&reader, "DONE") || !pass_over(&reader, reader.size) ||
        !close_section(&reader) || !tp_input_fill(in, 1, err))
        return false;
    return in->available == 0 || tp_fail(err, "there is more after the end of the binary map") ||
           tp_hint(err, "a stream holds one map");
}

/* The line end and the byte after it are left to the reader, which can say that they changed. */
static bool looks_like_binary(const char *start, size_t size)
{
    return memcmp(start, signature, TP_MIN(size, strlen("\x89MAPB"))) == 0;
}

const struct tp_format tp_format_binary = {
    .name = "binary",
    .summary = "native map, for speed and for games",
    .extensions = { ".mapb" },
    .binary = true,
    .keeps = TP_KEEPS_ALL,
    .detect = looks_like_binary,
    .read = read_binary,
    .write = write_binary,
};
