#include "format/c_header.h"

#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"
#include "format/resolve.h"
#include "model/attribute.h"

enum { MAX_LITERAL = 4095 }; /* the longest string that C99 promises to take */

/* Every level has these, so that several can be included together. */
static const char shared_part[] =
    "#include <stdint.h>\n"
    "\n"
    "#ifndef TILEPIPE_TYPES\n"
    "#define TILEPIPE_TYPES\n"
    "\n"
    "#ifdef __GNUC__\n"
    "#define TILEPIPE_TABLE static __attribute__((unused)) const\n"
    "#else\n"
    "#define TILEPIPE_TABLE static const\n"
    "#endif\n"
    "\n"
    "/* A cell holds a tile's number, or 0 if it is empty, with any flips above it. */\n"
    "#define TILEPIPE_TILE(cell) ((cell) & 0x0fffffffUL)\n"
    "#define TILEPIPE_FLIP_H 0x80000000UL\n"
    "#define TILEPIPE_FLIP_V 0x40000000UL\n"
    "#define TILEPIPE_FLIP_D 0x20000000UL\n"
    "#define TILEPIPE_FLIP_R 0x10000000UL\n"
    "#define TILEPIPE_NO_VALUE INT32_MIN\n"
    "\n"
    "struct tilepipe_tileset { const char *name, *image; uint32_t first, columns; };\n"
    "struct tilepipe_frame { uint32_t tile; int32_t milliseconds; };\n"
    "struct tilepipe_animation { uint32_t tile, first_frame, frame_count; };\n"
    "struct tilepipe_property { const char *name, *text; double number; };\n"
    "struct tilepipe_point { double x, y; };\n"
    "\n"
    "struct tilepipe_object {\n"
    "    int32_t id;\n"
    "    const char *name, *class_name, *layer, *shape;\n"
    "    uint32_t tile;\n"
    "    double x, y, width, height, rotation; /* pixels and degrees */\n"
    "    int32_t cell_x, cell_y;\n"
    "    uint32_t first_property, property_count, first_point, point_count;\n"
    "};\n"
    "\n"
    "struct tilepipe_event {\n"
    "    int32_t id;\n"
    "    const char *name;\n"
    "    int32_t x, y, width, height; /* cells */\n"
    "    const char *on, *when, *actions;\n"
    "    int once;\n"
    "};\n"
    "\n"
    "#endif\n"
    "\n";

/* Values */

void tp_c_range_widen(struct tp_c_range *range, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double value = isnan(values[i]) ? TP_NO_INTEGER : values[i];
        range->low = TP_MIN(range->low, value);
        range->high = TP_MAX(range->high, value);
        range->has_fraction |= value != floor(value);
    }
}

const char *tp_c_type(struct tp_c_range range)
{
    static const struct {
        const char *name;
        double low, high;
    } types[] = {
        { "uint8_t", 0, UINT8_MAX },   { "int8_t", INT8_MIN, INT8_MAX },
        { "uint16_t", 0, UINT16_MAX }, { "int16_t", INT16_MIN, INT16_MAX },
        { "uint32_t", 0, UINT32_MAX }, { "int32_t", INT32_MIN, INT32_MAX },
    };
    for (size_t i = 0; !range.has_fraction && i < TP_COUNT(types); i++)
        if (range.low >= types[i].low && range.high <= types[i].high)
            return types[i].name;
    return "double";
}

static size_t spell_number(char text[TP_NUMBER_SIZE], double value)
{
    if (isnan(value))
        return (size_t)(stpcpy(text, "TILEPIPE_NO_VALUE") - text);
    if (fabs(value) <= UINT32_MAX && value == (double)(int64_t)value)
        return tp_format_int(text, (int64_t)value);
    /* Without a point, a large one would be an integer too wide for any type. */
    size_t length = tp_format_real(text, value);
    text[length] = '\0';
    if (!strpbrk(text, ".e"))
        text[length++] = '.';
    return length;
}

void tp_c_put_row(struct tp_output *out, const double *values, size_t count)
{
    char *row = tp_output_room(out, count * (TP_NUMBER_SIZE + 1)), *next = row;
    if (!row)
        return;
    for (size_t i = 0; i < count; i++) {
        next += spell_number(next, values[i]);
        *next++ = ',';
    }
    out->size += (size_t)(next - row);
}

void tp_c_put_string(struct tp_output *out, const char *text)
{
    text = tp_or_empty(text);
    if (strlen(text) <= MAX_LITERAL) {
        tp_put_literal(out, text, TP_OCTAL);
    } else {
        tp_put(out, "(const char[]){");
        for (; *text; text++)
            tp_put_format(out, "'\\%o',", (uint8_t)*text);
        tp_put(out, "0}");
    }
    tp_put_char(out, ',');
}

/* Names. Each has the prefix and then a word of ours, so none can be a keyword. */

static void make_identifier(char *text, char letter_a)
{
    for (; *text; text++) {
        const int letter = (*text | ('a' - 'A')) - 'a';
        if (letter >= 0 && letter <= 'z' - 'a')
            *text = (char)(letter_a + letter);
        else if (!tp_is_digit(*text))
            *text = '_';
    }
}

static bool choose_prefix(struct tp_header *header, const char *name, struct tp_error *err)
{
    const int initial = *name | ('a' - 'A');
    if (!tp_set_text(&header->prefix, initial >= 'a' && initial <= 'z' ? "" : "map_", err) ||
        !tp_append_text(&header->prefix, name, err) ||
        !tp_set_text(&header->macro_prefix, header->prefix, err))
        return false;
    make_identifier(header->prefix, 'a');
    make_identifier(header->macro_prefix, 'A');
    return true;
}

void tp_header_define(struct tp_header *header, const char *name, int64_t value)
{
    tp_put_format(&header->draft, value < 0 ? "#define %s_%s (%lld)\n" : "#define %s_%s %lld\n",
                  header->macro_prefix, name, (long long)value);
}

void tp_header_declare(struct tp_header *header, const char *type, const char *kind)
{
    tp_put_format(&header->draft, "TILEPIPE_TABLE %s %s_%s", type, header->prefix, kind);
}

bool tp_header_declare_named(struct tp_header *header, const char *type, const char *kind,
                             const char *name, struct tp_error *err)
{
    char *identifier = NULL;
    bool sound = tp_append_text(&identifier, kind, err) && tp_append_text(&identifier, "_", err) &&
                 tp_append_text(&identifier, tp_or_empty(name), err);
    if (sound)
        make_identifier(identifier, 'a');
    sound = sound && tp_claim_name(&header->names, &identifier, err);
    if (sound)
        tp_header_declare(header, type, identifier);
    free(identifier);
    return sound;
}

/* Lists */

struct tp_output *tp_c_list_add(struct tp_c_list *list)
{
    tp_put(&list->rows, list->count++ > 0 ? "},\n    {" : "    {");
    return &list->rows;
}

bool tp_header_put_list(struct tp_header *header, const char *type, const char *kind,
                        const char *count_name, struct tp_c_list *list, struct tp_error *err)
{
    struct tp_output *out = &header->draft;
    tp_header_define(header, count_name, (int64_t)list->count);
    tp_header_declare(header, type, kind);
    tp_put(out, "[] = {\n");
    if (!tp_draft_send(&list->rows, out, err))
        return false;
    tp_put(out, list->count > 0 ? "},\n};\n\n" : "    {0}, /* C has no empty arrays */\n};\n\n");
    return true;
}

/* Tables by cell */

struct cell_table {
    const char *kind, *name;
    const struct tp_layer *layer; /* it holds one of these two */
    struct tp_attribute *attribute;
};

static bool read_row(const struct cell_table *table, struct tp_rect row, double *values,
                     struct tp_error *err)
{
    if (!table->layer)
        return tp_attribute_read(table->attribute, row, values, err);
    for (int32_t i = 0; i < row.width; i++) {
        const struct tp_point cell = { row.x + i, row.y };
        values[i] = table->layer->kind == TP_LAYER_TILES ? tp_layer_tile(table->layer, cell)
                                                         : tp_cell_value(table->layer, cell);
    }
    return true;
}

/* The rows are read twice, since the type comes before them and depends on them all. */
static bool put_cell_table(struct tp_header *header, struct cell_table table, double *values,
                           struct tp_error *err)
{
    const struct tp_rect bounds = header->bounds;
    struct tp_rect row = { .x = bounds.x, .width = bounds.width, .height = 1 };
    struct tp_c_range range = { 0 };
    for (row.y = bounds.y; row.y < bounds.y + bounds.height; row.y++) {
        if (!read_row(&table, row, values, err))
            return false;
        tp_c_range_widen(&range, values, (size_t)row.width);
    }
    if (!tp_header_declare_named(header, tp_c_type(range), table.kind, table.name, err))
        return false;
    tp_put_format(&header->draft, "[%d][%d] = {\n", bounds.height, bounds.width);
    for (row.y = bounds.y; row.y < bounds.y + bounds.height; row.y++) {
        if (!read_row(&table, row, values, err))
            return false;
        tp_put(&header->draft, "    {");
        tp_c_put_row(&header->draft, values, (size_t)row.width);
        tp_put(&header->draft, "},\n");
    }
    tp_put(&header->draft, "};\n\n");
    return true;
}

static bool put_cell_tables(struct tp_header *header, struct tp_error *err)
{
    static const char *const attributes[] = { "cost", "solid", "opaque" };
    double *values = tp_alloc((size_t)header->bounds.width, sizeof *values, err);
    bool sound = values != NULL;
    for (size_t i = 0; sound && i < header->map->layers.count; i++) {
        const struct tp_layer *layer = header->map->layers.items[i];
        const struct cell_table table = { "layer", layer->name, layer, NULL };
        sound = !tp_layer_has_cells(layer) || put_cell_table(header, table, values, err);
    }
    for (size_t i = 0; sound && i < TP_COUNT(attributes); i++) {
        const struct cell_table table = { "cell", attributes[i], NULL,
                                          tp_attribute_open(header->map, attributes[i], err) };
        sound = table.attribute && put_cell_table(header, table, values, err);
        tp_attribute_close(table.attribute);
    }
    free(values);
    return sound;
}

static bool put_header(struct tp_header *header, struct tp_error *err)
{
    struct tp_output *out = &header->draft;
    tp_put(out, "/* A level compiled by tilepipe; see mapconv(1). */\n");
    tp_put_format(out, "#ifndef TILEPIPE_LEVEL_%s\n#define TILEPIPE_LEVEL_%s\n\n%s",
                  header->macro_prefix, header->macro_prefix, shared_part);
    tp_header_define(header, "WIDTH", header->bounds.width);
    tp_header_define(header, "HEIGHT", header->bounds.height);
    tp_header_define(header, "LEFT", header->bounds.x);
    tp_header_define(header, "TOP", header->bounds.y);
    tp_header_define(header, "TILE_PIXELS_X", header->map->grid.tile_size.width);
    tp_header_define(header, "TILE_PIXELS_Y", header->map->grid.tile_size.height);
    tp_put(out, "\n/* By cell, as [y - TOP][x - LEFT]. */\n");
    if (!put_cell_tables(header, err) || !tp_header_put_tiles(header, err) ||
        !tp_header_put_objects(header, err))
        return false;
    tp_put(out, "#endif\n");
    return true;
}

static bool write_header(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct tp_header header = { .map = map };
    const char *name = tp_option(to->options, "name");
    const bool sound = tp_map_bounds(map, &header.bounds, err) &&
                       tp_check_cells(header.bounds, err) && tp_export_resolve(map, err) &&
                       choose_prefix(&header, name ? name : to->name, err) &&
                       put_header(&header, err) && tp_draft_send(&header.draft, to->out, err);
    tp_output_release(&header.draft);
    tp_table_release(&header.names);
    free(header.prefix);
    free(header.macro_prefix);
    return sound;
}

static const struct tp_format_option options[] = {
    { "name", "NAME", "what the names in a C header begin with", NULL },
    { 0 },
};

const struct tp_format tp_format_c = {
    .name = "c",
    .summary = "level as a C header",
    .extensions = { ".h" },
    .options = options,
    .write = write_header,
};
