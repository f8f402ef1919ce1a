/* Look-up, rastering and weaving agree with a plain search of the squares. */
#include "plain_squares.h"
#include "world/weave.h"

enum { MOST_CELLS = 24 };

static void lengths_read_back(void)
{
    char text[TP_LENGTH_SIZE], typed[TP_LENGTH_SIZE];
    tp_length length = between(-9999, 9999), read = 0;
    for (uint32_t bits = below(112); bits > 0; bits--)
        length = 2 * length + below(2);
    tp_format_length(text, length);
    CHECK(tp_scan_length(text, &read) && read == length);

    const int whole = between(-99, 99);
    snprintf(typed, sizeof typed, "%d.%04u%d", whole, below(10000), between(1, 9));
    CHECK(tp_scan_length(typed, &read) && fabs(tp_units(read) - strtod(typed, NULL)) < 0x1p-22);
    tp_format_length(text, read);
    CHECK(strcmp(text, typed) == 0);
}

static void no_two_scales_share_a_corner(const struct tp_world *world)
{
    const struct tp_square *squares = world->layer->squares.items;
    for (const struct tp_square *a = squares; a < squares + world->layer->squares.count; a++) {
        for (const struct tp_square *b = squares; b < a; b++) {
            const struct tp_tract one = tp_square_tract(world, a),
                                  other = tp_square_tract(world, b);
            const tp_length edges[] = { one.low.on[0], one.high.on[0], other.low.on[0],
                                        other.high.on[0] };
            for (int i = 0; a->scale != b->scale && i < 4; i++)
                CHECK(tp_fold(edges[i / 2] - edges[2 + i % 2], world->girth.on[0]) != 0);
        }
    }
}

static tp_tile tile_at(const struct plain *plain, struct tp_vector at)
{
    const struct tp_square *square = tp_world_at(&plain->world, xy_of(plain, at));
    return square ? square->tile : TP_EMPTY;
}

static void the_smaller_wins(const struct plain *plain)
{
    for (int i = 0; i < 200; i++) {
        const struct tp_vector at = random_point(SIDE);
        const struct tp_square *found = tp_world_at(&plain->world, xy_of(plain, at));
        const struct plain_square *ruler = plain_ruler(plain, at);
        CHECK(found ? ruler && ruler->tile == found->tile &&
                          ruler->side == 1 << (found->scale - plain->cell_scale)
                    : !ruler);
    }
}

static struct tp_mesh random_mesh(const struct plain *plain, struct tp_vector corner, int level,
                                  int32_t most)
{
    const int32_t width = between(1, most);
    return (struct tp_mesh){ xy_of(plain, corner),
                             plain->cell_scale + level,
                             { width, between(1, most) } };
}

static void a_raster_samples_centres(const struct plain *plain)
{
    const struct tp_vector corner = random_point(SIDE);
    const int level = between(-1, 6);
    const struct tp_mesh mesh = random_mesh(plain, corner, level, MOST_CELLS);
    const struct tp_rect area = tp_rect_of_size(mesh.size);
    tp_tile cells[MOST_CELLS * MOST_CELLS] = { 0 };
    CHECK(tp_world_raster(&plain->world, &mesh, cells, &err));
    for (size_t i = 0; i < tp_rect_count(area); i++) {
        const struct tp_point cell = tp_rect_point(area, i);
        CHECK(cells[i] ==
              plain_tile(plain, (struct tp_vector){ corner.x + ldexp(cell.x + 0.5, level),
                                                    corner.y + ldexp(cell.y + 0.5, level) }));
    }
}

static void draw_patches(uint32_t *cells, struct tp_rect area, uint32_t kinds)
{
    for (int patch = 0, count = between(1, 12); patch < count; patch++) {
        struct tp_rect part = area;
        if (patch > 0)
            part = (struct tp_rect){ between(0, area.width), between(0, area.height), between(1, 9),
                                     between(1, 9) };
        const uint32_t kind = below(kinds);
        for (size_t i = 0; i < tp_rect_count(area); i++)
            cells[i] = tp_rect_holds(part, tp_rect_point(area, i)) ? kind : cells[i];
    }
}

/* With cells that are squares, every point is as the map says, and the rest as it was. */
static void only_the_cells_changed(const struct plain *plain, const struct tp_cloth *cloth,
                                   struct tp_vector corner)
{
    const struct tp_rect area = tp_rect_of_size(cloth->mesh.size);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            const struct tp_vector at = { corner.x + x, corner.y + y };
            const uint32_t kind = tp_rect_holds(area, (struct tp_point){ x / 2, y / 2 })
                                      ? cloth->cells[tp_rect_index(area, x / 2, y / 2)]
                                      : 0;
            CHECK(tile_at(plain, at) == (kind ? cloth->kinds[kind].tile : plain_tile(plain, at)));
        }
    }
}

static bool any_square(const struct tp_square *square, const void *context)
{
    (void)square, (void)context;
    return true;
}

static void weaving_then_rastering_is_the_identity(struct plain *plain)
{
    static const struct tp_cell_kind kinds[] = {
        { 0 }, { .tile = 11 }, { .tile = 12 }, { .tile = 13 }
    };
    const bool is_aligned = below(2), is_alone = below(2);
    struct tp_vector corner = random_point(SIDE);
    corner = (struct tp_vector){ 2 * floor(corner.x / 2) + is_aligned,
                                 2 * floor(corner.y / 2) + is_aligned };
    corner.x += !is_aligned && below(2) ? 0.75 : 0;
    uint32_t cells[SIDE * SIDE / 4] = { 0 };
    tp_tile back[SIDE * SIDE / 4] = { 0 };
    const struct tp_cloth cloth = { random_mesh(plain, corner, 1, SIDE / 2), cells, kinds,
                                    !is_aligned && is_alone && !plain->wraps[0] &&
                                        !plain->wraps[1] && below(2) };
    const struct tp_rect area = tp_rect_of_size(cloth.mesh.size);
    draw_patches(cells, area, TP_COUNT(kinds));
    if (is_alone) {
        tp_world_remove_if(&plain->world, any_square, NULL);
        plain->count = 0;
    }
    CHECK(tp_world_weave(&plain->world, &cloth, &err) &&
          tp_world_raster(&plain->world, &cloth.mesh, back, &err));
    for (size_t i = 0; i < tp_rect_count(area); i++)
        CHECK(back[i] == kinds[cells[i]].tile || (cells[i] == 0 && !is_alone));
    if (is_aligned)
        only_the_cells_changed(plain, &cloth, corner);
}

static void property(void)
{
    struct plain plain;
    lengths_read_back();
    open_plain(&plain);
    no_two_scales_share_a_corner(&plain.world);
    the_smaller_wins(&plain);
    a_raster_samples_centres(&plain);
    weaving_then_rastering_is_the_identity(&plain);
    close_plain(&plain);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, property);
}
