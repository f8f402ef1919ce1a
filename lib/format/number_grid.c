#include "format/number_grid.h"

#include "base/text.h"
#include "format/draft.h"
#include "format/numbering.h"

enum { SHOWN_LENGTH = 40 }; /* of a field, in an error */

struct tp_number_grid {
    struct tp_numbering numbering;
    struct tp_ragged rows; /* the low 32 bits of each number; a blank is TP_NO_NUMBER */
    bool keeps_places;
    TP_LIST(struct tp_text) places; /* one for each of those */

    /* A blank at the end of a row may be a cell or a stray separator, so the width is a range. */
    size_t least_width, most_width;
    size_t row_reach;          /* the current row's length up to its last number */
    size_t first_row, end_row; /* around the rows that have numbers */
    size_t number_count;
    bool has_negative; /* as only Tiled's export has, which counts tiles from 0 */
    bool spells_empty; /* as 0 or -1 */
    struct tp_size size;
};

static bool take_number(struct tp_number_grid *grid, struct tp_grid_field field,
                        struct tp_error *err)
{
    if (field.kind == TP_TEXT_FIELD)
        return tp_fail(err, "found \"%.*s\", expected a whole number",
                       (int)TP_MIN(field.place.size, SHOWN_LENGTH), field.place.bytes);
    grid->has_negative |= field.number < 0;
    grid->spells_empty |= field.number == 0 || field.number == TP_NO_NUMBER;
    grid->number_count++;
    grid->row_reach = tp_ragged_length(&grid->rows, grid->rows.row_ends.count) + 1;
    return tp_numbering_check(&grid->numbering, field.number, err);
}

bool tp_number_grid_add(struct tp_number_grid *grid, const struct tp_lines *lines,
                        struct tp_grid_field field, struct tp_error *err)
{
    const bool is_blank = field.kind == TP_BLANK_FIELD;
    return ((is_blank || take_number(grid, field, err)) &&
            tp_ragged_add(&grid->rows, (uint32_t)(is_blank ? TP_NO_NUMBER : field.number), err) &&
            (!grid->keeps_places || tp_list_push(&grid->places, field.place, err))) ||
           tp_lines_blame(lines, field.place.bytes, err);
}

static bool narrow_width(struct tp_number_grid *grid, size_t length, struct tp_error *err)
{
    const size_t row = grid->rows.row_ends.count, reach = grid->row_reach;
    if (grid->end_row == 0) {
        grid->first_row = row;
        grid->most_width = length;
    }
    if (length < grid->least_width || reach > grid->most_width)
        return tp_fail(err, "this row has %zu cell%s, but those above it have %zu", reach,
                       tp_plural(reach), grid->least_width) ||
               tp_hint(err, "every row needs a number for each column");
    grid->least_width = TP_MAX(grid->least_width, reach);
    grid->most_width = TP_MIN(grid->most_width, length);
    grid->end_row = row + 1;
    grid->row_reach = 0;
    return true;
}

bool tp_number_grid_end_row(struct tp_number_grid *grid, const struct tp_lines *lines,
                            struct tp_error *err)
{
    const size_t length = tp_ragged_length(&grid->rows, grid->rows.row_ends.count);
    return length == 0 ||
           ((grid->row_reach == 0 || narrow_width(grid, length, err)) &&
            tp_ragged_end_row(&grid->rows, err)) ||
           tp_lines_blame(lines, lines->start, err);
}

void tp_number_grid_restart(struct tp_number_grid *grid)
{
    grid->rows.cells.count = grid->rows.row_ends.count = grid->places.count = 0;
}

/* Blank fields around the numbers are a margin, unless blanks are how this grid writes an empty
 * cell: then a level's open sky must not be cut off. */
static bool scan_grid(struct tp_number_grid *grid, tp_grid_scanner *scan, struct tp_lines lines,
                      struct tp_error *err)
{
    if (!scan(grid, &lines, err))
        return false;
    if (grid->number_count == 0)
        return tp_fail(err, "found no rows of numbers");
    size_t width = grid->least_width;
    if (!grid->spells_empty && grid->number_count < width * (grid->end_row - grid->first_row)) {
        width = grid->most_width;
        grid->first_row = 0;
        grid->end_row = grid->rows.row_ends.count;
    }
    grid->size = (struct tp_size){ (int32_t)width, (int32_t)(grid->end_row - grid->first_row) };
    if (grid->has_negative && !grid->numbering.stated)
        grid->numbering.base = 0;
    return true;
}

/* Where a cell is among the grid's fields, or SIZE_MAX if its row stops short of it. */
static size_t field_at(const struct tp_number_grid *grid, int32_t x, int32_t y)
{
    const size_t row = grid->first_row + (size_t)y;
    return (size_t)x < tp_ragged_length(&grid->rows, row)
               ? tp_ragged_start(&grid->rows, row) + (size_t)x
               : SIZE_MAX;
}

static uint32_t number_at(const struct tp_number_grid *grid, int32_t x, int32_t y)
{
    const size_t field = field_at(grid, x, y);
    return field == SIZE_MAX ? (uint32_t)TP_NO_NUMBER : grid->rows.cells.items[field];
}

static tp_tile tile_at(const struct tp_number_grid *grid, int32_t x, int32_t y)
{
    return tp_numbering_tile(&grid->numbering, number_at(grid, x, y));
}

static void release_grid(struct tp_number_grid *grid)
{
    tp_numbering_release(&grid->numbering);
    tp_ragged_release(&grid->rows);
    free(grid->places.items);
}

bool tp_number_grid_read(tp_grid_scanner *scan, struct tp_map *map, struct tp_input *in,
                         struct tp_options options, struct tp_error *err)
{
    struct tp_number_grid grid = { 0 };
    struct tp_lines lines;
    struct tp_layer *layer = NULL;
    if (tp_ground_add_tileset(map, err) &&
        tp_numbering_choose(&grid.numbering, map, options, err) &&
        tp_lines_of_input(&lines, in, err) && scan_grid(&grid, scan, lines, err))
        layer = tp_ground_add_layer(map, grid.size, err);
    for (int32_t y = 0; layer && y < grid.size.height; y++)
        for (int32_t x = 0; x < grid.size.width; x++)
            layer->tiles[tp_rect_index(layer->area, x, y)] = tile_at(&grid, x, y);
    release_grid(&grid);
    return layer != NULL;
}

/* Revising. What we write follows the options, as the reading did, so its numbers can be carried
 * over as they are. The exception is an original whose own -1 showed that it counts from 0. */

struct versions {
    struct tp_number_grid original, before, after;
};

static bool scan_version(struct tp_number_grid *grid, tp_grid_scanner *scan, const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    struct tp_error ignored;
    const struct tp_lines lines = { .rest =
                                        text + (tp_starts_with(text, mark) ? strlen(mark) : 0) };
    grid->numbering.base = 1;
    return scan_grid(grid, scan, lines, &ignored);
}

static bool was_renumbered(const struct versions *versions)
{
    bool same_tiles = versions->original.has_negative && !versions->before.has_negative;
    for (int32_t y = 0; same_tiles && y < versions->before.size.height; y++)
        for (int32_t x = 0; x < versions->before.size.width; x++)
            same_tiles &= tile_at(&versions->original, x, y) == tile_at(&versions->before, x, y);
    return same_tiles;
}

static bool splice(const struct versions *versions, const char *text, struct tp_output *draft)
{
    const struct tp_number_grid *original = &versions->original, *after = &versions->after;
    const bool renumbers = was_renumbered(versions);
    for (int32_t y = 0; y < after->size.height; y++) {
        for (int32_t x = 0; x < after->size.width; x++) {
            if (number_at(after, x, y) == number_at(&versions->before, x, y))
                continue;
            const size_t field = field_at(original, x, y);
            if (field == SIZE_MAX)
                return false;
            const struct tp_text place = original->places.items[field];
            int64_t number;
            tp_numbering_number(&(renumbers ? original : after)->numbering, tile_at(after, x, y),
                                &number);
            tp_put_bytes(draft, text, (size_t)(place.bytes - text));
            tp_put_int(draft, number);
            text = place.bytes + place.size;
        }
    }
    tp_put(draft, text);
    return true;
}

/* An edit may take away what showed how to read the file, such as its last -1. */
static bool reads_alike(const struct versions *versions, tp_grid_scanner *scan, const char *text)
{
    struct tp_number_grid revised = { 0 };
    const bool alike = text && scan_version(&revised, scan, text) &&
                       tp_same_size(revised.size, versions->after.size) &&
                       (revised.has_negative || !was_renumbered(versions));
    release_grid(&revised);
    return alike;
}

bool tp_number_grid_revise(tp_grid_scanner *scan, const struct tp_revision *revision,
                           struct tp_output *out)
{
    struct versions versions = { .original = { .keeps_places = true } };
    struct tp_output draft = { 0 };
    struct tp_error ignored;
    const char *text = revision->original.bytes;
    const bool revised = strlen(text) == revision->original.size &&
                         scan_version(&versions.original, scan, text) &&
                         scan_version(&versions.before, scan, revision->before.bytes) &&
                         scan_version(&versions.after, scan, revision->after.bytes) &&
                         tp_same_size(versions.original.size, versions.before.size) &&
                         tp_same_size(versions.original.size, versions.after.size) &&
                         splice(&versions, text, &draft) &&
                         reads_alike(&versions, scan, tp_output_text(&draft, &ignored)) &&
                         tp_draft_send(&draft, out, &ignored);
    tp_output_release(&draft);
    release_grid(&versions.original);
    release_grid(&versions.before);
    release_grid(&versions.after);
    return revised;
}
