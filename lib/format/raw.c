/* One layer as bare binary cells, whose bits are laid out as a game or a console wants them. */
#include "base/nearest.h"
#include "base/number.h"
#include "base/text.h"
#include "format/draft.h"
#include "format/numbering.h"
#include "format/single_layer.h"
#include "model/lookup.h"
#include "model/spelling.h"
#include "model/tile_index.h"

enum { MAX_BITS = 32 };

enum preset { GAME_BOY, GAME_BOY_ADVANCE, SUPER_NES };
static const char *const preset_names[] = { "gb", "gba", "snes", NULL };
static const char *const preset_cells[] = {
    [GAME_BOY] = "id:8",
    [GAME_BOY_ADVANCE] = "id:10,h:1,v:1,pal:4",
    [SUPER_NES] = "id:10,pal:3,priority:1,h:1,v:1",
};

enum byte_order { LOW_BYTE_FIRST, HIGH_BYTE_FIRST };
static const char *const byte_order_names[] = { "little", "big", NULL };

enum cell_order { BY_ROWS, BY_COLUMNS };
static const char *const cell_order_names[] = { "rows", "columns", NULL };

static const char *const flip_names[] = { "h", "v", "d", "r", NULL }; /* from the top bit down */

struct bit_field {
    const char *name;
    unsigned shift, bits;
    bool is_id;
    tp_tile flip;                /* the one that it holds, or 0 */
    const struct tp_layer *data; /* speaks before the tile does; may be NULL */
};

struct packer {
    struct tp_map *map;
    const struct tp_layer *layer;
    char *names; /* of the fields */
    TP_LIST(struct bit_field) fields;
    unsigned bits;
    tp_tile flips; /* those that have a field */
    bool has_data;
    int32_t base, empty;
    int byte_order, cell_order;
    struct tp_size block;
    struct tp_tile_index tiles;
    TP_LIST(uint32_t) words; /* by the number that `tiles` gives, if only the tile has a say */
    struct tp_output draft;
};

/* A field that nothing sets is 0, which a slip in its name must not bring about. */
static bool check_name(const struct packer *packer, const char *name, struct tp_error *err)
{
    return tp_word_index((const char *const[]){ "tile", "gid", NULL }, name) < 0
               ? tp_map_check_spelling(packer->map, TP_ATTRIBUTE_NAMES, name, err)
               : tp_fail(err, "a tile's number is the field \"id\", not \"%s\"", name);
}

static bool add_field(struct packer *packer, char *text, bool is_typed, struct tp_error *err)
{
    char *colon = strrchr(text, ':');
    int64_t bits;
    if (!colon || colon == text || !tp_parse_int(colon + 1, 1, MAX_BITS, &bits))
        return tp_fail(err, "found \"%s\", expected NAME:BITS, as in id:8", text);
    *colon = '\0';
    struct bit_field field = { tp_skip_space(text), packer->bits, (unsigned)bits, false, 0, NULL };
    const int flip = tp_word_index(flip_names, field.name);
    field.is_id = strcmp(field.name, "id") == 0;
    if (flip >= 0)
        field.flip = TP_FLIP_H >> flip;
    else if (!field.is_id)
        field.data = tp_map_layer_named(packer->map, TP_LAYER_DATA, field.name);
    else if (packer->layer->kind == TP_LAYER_DATA)
        field.data = packer->layer;

    if (!field.is_id && !field.flip && !field.data && is_typed &&
        !check_name(packer, field.name, err))
        return false;

    packer->bits += field.bits;
    packer->flips |= field.flip;
    packer->has_data |= field.data != NULL;
    if (packer->bits > MAX_BITS)
        return tp_fail(err, "the fields are past the limit of %d bits a cell", MAX_BITS);
    return tp_list_push(&packer->fields, field, err);
}

static bool parse_fields(struct packer *packer, const char *list, bool is_typed,
                         struct tp_error *err)
{
    bool sound = tp_set_text(&packer->names, list, err);
    for (char *rest = packer->names; sound && rest;)
        sound = add_field(packer, strsep(&rest, ","), is_typed, err);
    return sound || tp_while(err, "--cell");
}

static bool parse_choice(struct tp_options options, const char *name, const char *const *words,
                         int *choice, struct tp_error *err)
{
    const char *text = tp_option(options, name);
    return !text || tp_parse_word(text, words, choice, err) || tp_while(err, "--%s", name);
}

static bool parse_blocks(const char *text, struct tp_size *block, struct tp_error *err)
{
    int32_t sides[2];
    if (!tp_parse_ints(text, 'x', sides, 2) || sides[0] < 1 || sides[1] < 1)
        return tp_fail(err, "--blocks: found \"%s\", expected a size such as 32x32", text);
    *block = (struct tp_size){ sides[0], sides[1] };
    return tp_check_size(*block, err) || tp_while(err, "--blocks");
}

static bool parse_options(struct packer *packer, struct tp_options options, struct tp_error *err)
{
    const char *cell = tp_option(options, "cell"), *blocks = tp_option(options, "blocks");
    int preset = GAME_BOY;
    /* A console has no empty cell, and counts its tiles from 0. */
    packer->base = tp_option(options, "preset") ? 0 : 1;
    return parse_choice(options, "preset", preset_names, &preset, err) &&
           parse_fields(packer, cell ? cell : preset_cells[preset], cell != NULL, err) &&
           parse_choice(options, "byte-order", byte_order_names, &packer->byte_order, err) &&
           parse_choice(options, "order", cell_order_names, &packer->cell_order, err) &&
           tp_option_number(options, "base", &packer->base, err) &&
           tp_option_number(options, "empty", &packer->empty, err) &&
           (!blocks || parse_blocks(blocks, &packer->block, err));
}

static bool tile_value(struct packer *packer, const struct bit_field *field, tp_tile tile,
                       double *value, struct tp_error *err)
{
    const double number = tp_unflipped(tile);
    if (field->is_id) {
        *value = number == TP_EMPTY ? packer->empty : number - 1 + packer->base;
        return true;
    }
    *value = (tile & field->flip) != 0;
    if (field->flip)
        return true;
    struct tp_located located;
    if (!tp_map_locate(packer->map, tile, &located, err))
        return false;
    const char *text =
        located.entry ? tp_properties_text(&located.entry->meta.properties, field->name) : NULL;
    return !text || tp_parse_quantity(text, value) ||
           tp_fail(err, "%s is \"%s\", expected a number, true or false", field->name, text);
}

static bool check_fit(const struct bit_field *field, double value, struct tp_error *err)
{
    const uint32_t most = UINT32_MAX >> (MAX_BITS - field->bits);
    if (value >= 0 && value <= most && value == floor(value))
        return true;
    char spelling[TP_NUMBER_SIZE];
    tp_format_real(spelling, value);
    return tp_fail(err, "%s is %s, which does not fit in %u bit%s", field->name, spelling,
                   field->bits, tp_plural(field->bits)) ||
           tp_hint(err, "the field holds whole numbers from 0 to %u; --cell sets its width", most);
}

static bool compose(struct packer *packer, struct tp_point cell, tp_tile tile, uint32_t *word,
                    struct tp_error *err)
{
    char lost[TP_FLIPS_SIZE];
    if (tp_format_flips(lost, tile & ~packer->flips) > 0)
        return tp_fail(err, "the tile is flipped (%s), and the cell has no bit for that", lost) ||
               tp_hint(err, "add %c:1 to --cell, or draw the flipped tile in the tileset", lost[1]);
    *word = 0;
    for (size_t i = 0; i < packer->fields.count; i++) {
        const struct bit_field *field = &packer->fields.items[i];
        double value = field->data ? tp_cell_value(field->data, cell) : NAN;
        if ((isnan(value) && !tile_value(packer, field, tile, &value, err)) ||
            !check_fit(field, value, err))
            return false;
        *word |= (uint32_t)value << field->shift;
    }
    return true;
}

static bool word_at(struct packer *packer, struct tp_point cell, uint32_t *word,
                    struct tp_error *err)
{
    const tp_tile tile =
        packer->layer->kind == TP_LAYER_TILES ? tp_layer_tile(packer->layer, cell) : TP_EMPTY;
    const uint32_t kind = tp_tile_index_find(&packer->tiles, tile);
    if (kind < packer->words.count) {
        *word = packer->words.items[kind];
        return true;
    }
    return compose(packer, cell, tile, word, err) &&
           (packer->has_data || (tp_tile_index_add(&packer->tiles, &tile, 1, err) &&
                                 tp_list_push(&packer->words, *word, err)));
}

/* The nth of a rectangle's places, in the chosen order. */
static struct tp_point nth_place(const struct packer *packer, struct tp_size size, uint32_t nth)
{
    const uint32_t width = (uint32_t)size.width, height = (uint32_t)size.height;
    if (packer->cell_order == BY_COLUMNS)
        return (struct tp_point){ (int32_t)(nth / height), (int32_t)(nth % height) };
    return (struct tp_point){ (int32_t)(nth % width), (int32_t)(nth / width) };
}

static bool put_block(struct packer *packer, struct tp_point corner, struct tp_error *err)
{
    const size_t count = tp_rect_count(tp_rect_of_size(packer->block));
    const size_t size = (packer->bits + 7) / 8;
    char *next = tp_output_room(&packer->draft, count * size);
    if (!next)
        return tp_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) {
        const struct tp_point place = nth_place(packer, packer->block, i);
        const struct tp_point cell = { corner.x + place.x, corner.y + place.y };
        uint32_t word;
        if (!word_at(packer, cell, &word, err))
            return tp_blame_cell(packer->layer, cell, err);
        for (size_t byte = 0; byte < size; byte++, word >>= 8)
            next[packer->byte_order == HIGH_BYTE_FIRST ? size - 1 - byte : byte] = (char)word;
        next += size;
    }
    packer->draft.size += count * size;
    return true;
}

/* Blocks that reach past the map are filled out with empty cells. */
static bool put_blocks(struct packer *packer, struct tp_rect bounds, struct tp_error *err)
{
    const struct tp_size block = packer->block;
    const struct tp_size blocks = { (bounds.width - 1) / block.width + 1,
                                    (bounds.height - 1) / block.height + 1 };
    if (!tp_check_size((struct tp_size){ blocks.width * block.width, blocks.height * block.height },
                       err))
        return tp_while(err, "--blocks");
    for (uint32_t i = 0; i < tp_rect_count(tp_rect_of_size(blocks)); i++) {
        const struct tp_point place = nth_place(packer, blocks, i);
        const struct tp_point corner = { bounds.x + place.x * block.width,
                                         bounds.y + place.y * block.height };
        if (!put_block(packer, corner, err))
            return false;
    }
    return true;
}

static bool write_raw(struct tp_map *map, struct tp_export *to, struct tp_error *err)
{
    struct tp_rect bounds;
    const struct tp_layer *layer = tp_single_layer(map, to->options, err);
    if (!layer || !tp_map_bounds(map, &bounds, err))
        return false;
    struct packer packer = { .map = map, .layer = layer, .block = tp_rect_size(bounds) };
    const bool sound = parse_options(&packer, to->options, err) &&
                       (tp_rect_is_empty(bounds) || put_blocks(&packer, bounds, err)) &&
                       tp_draft_send(&packer.draft, to->out, err);
    tp_output_release(&packer.draft);
    tp_tile_index_release(&packer.tiles);
    free(packer.words.items);
    free(packer.fields.items);
    free(packer.names);
    return sound;
}

static const struct tp_format_option options[] = {
    { "cell", "NAME:BITS,...", "fields of a raw cell, from the low bit up", NULL },
    { "preset", "MACHINE", "raw cells for a console", preset_names },
    TP_BASE_OPTION,
    { "empty", "N", "id of an empty raw cell", NULL },
    { "byte-order", "ORDER", "which end of a raw cell comes first", byte_order_names },
    { "order", "ORDER", "how raw cells run", cell_order_names },
    { "blocks", "WxH", "raw cells in blocks of this size", NULL },
    { 0 },
};

const struct tp_format tp_format_raw = {
    .name = "raw",
    .summary = "one layer as binary cells",
    .extensions = { ".bin" },
    .binary = true,
    .options = options,
    .write = write_raw,
};
