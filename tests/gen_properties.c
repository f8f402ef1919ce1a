/* Wave function collapse beside a search of every arrangement, on small random puzzles. Some have
 * few pieces and some hundreds, since the two are worked in different ways. */
#include "gen/collapse.h"
#include "property.h"

enum { MAX_SIDE = 4, MAX_KINDS = 7 };

struct puzzle {
    struct tp_pieces pieces;
    uint32_t kinds, pitch; /* only so many pieces are ever allowed, and they lie so far apart */
    struct tp_rect area;
    int axes;
    uint32_t allowed[MAX_SIDE * MAX_SIDE]; /* a bit for each kind */
    uint32_t laid[MAX_SIDE * MAX_SIDE];
};

static bool meet(const struct puzzle *puzzle, size_t cell, size_t side, size_t other)
{
    const struct tp_piece *pieces = puzzle->pieces.list.items;
    return pieces[puzzle->laid[cell]].edges[side] ==
           pieces[puzzle->laid[other]].edges[(side + 2) % 4];
}

static bool is_allowed(const struct puzzle *puzzle, size_t cell, size_t piece)
{
    return piece % puzzle->pitch == 0 && puzzle->allowed[cell] >> piece / puzzle->pitch & 1;
}

/* With those that come before it by rows. */
static bool fits(const struct puzzle *puzzle, size_t cell)
{
    const size_t width = (size_t)puzzle->area.width, x = cell % width;
    return is_allowed(puzzle, cell, puzzle->laid[cell]) &&
           (cell < width || meet(puzzle, cell, 0, cell - width)) &&
           (x == 0 || meet(puzzle, cell, 3, cell - 1)) &&
           (!(puzzle->axes & 1) || x + 1 < width || meet(puzzle, cell, 1, cell - x)) &&
           (!(puzzle->axes & 2) || cell + width < tp_rect_count(puzzle->area) ||
            meet(puzzle, cell, 2, x));
}

static bool can_finish(struct puzzle *puzzle, size_t cell)
{
    if (cell == tp_rect_count(puzzle->area))
        return true;
    for (puzzle->laid[cell] = 0; puzzle->laid[cell] < puzzle->pieces.list.count;
         puzzle->laid[cell] += puzzle->pitch)
        if (fits(puzzle, cell) && can_finish(puzzle, cell + 1))
            return true;
    return false;
}

static void make_puzzle(struct puzzle *puzzle)
{
    struct tp_pieces *pieces = &puzzle->pieces;
    puzzle->kinds = (uint32_t)between(3, MAX_KINDS);
    puzzle->area.width = between(1, MAX_SIDE);
    puzzle->area.height = between(1, MAX_SIDE);
    puzzle->axes = between(0, 3);
    puzzle->pitch = (uint32_t)between(1, 90);
    pieces->edge_count = (size_t)between(2, 3);
    for (uint32_t i = 0; i < puzzle->kinds * puzzle->pitch; i++) {
        struct tp_piece piece = { .weight = between(1, 9) };
        for (size_t side = 0; side < TP_SIDES; side++)
            piece.edges[side] = below((uint32_t)pieces->edge_count);
        CHECK(tp_list_push(&pieces->list, piece, &err));
    }
    for (size_t cell = 0; cell < tp_rect_count(puzzle->area); cell++)
        puzzle->allowed[cell] = below(6) ? UINT32_MAX : below(1 << MAX_KINDS);
    CHECK(tp_pieces_prepare(pieces, &err));
}

static void agrees_with_brute_force(void)
{
    struct puzzle puzzle = { 0 };
    struct tp_wave wave;
    enum tp_outcome outcome;
    make_puzzle(&puzzle);
    const size_t count = tp_rect_count(puzzle.area);
    CHECK(tp_wave_open(&wave, &puzzle.pieces, tp_rect_size(puzzle.area), puzzle.axes, &err));
    for (size_t cell = 0; cell < count; cell++)
        for (size_t piece = 0; piece < puzzle.pieces.list.count; piece++)
            if (!is_allowed(&puzzle, cell, piece))
                tp_set_remove(tp_wave_set(&wave, cell), piece);
    CHECK(tp_collapse(&wave, seed, 1000000, &outcome, &err) && outcome != TP_GIVEN_UP);
    CHECK((outcome == TP_COLLAPSED) == can_finish(&puzzle, 0));
    for (size_t cell = 0; outcome == TP_COLLAPSED && cell < count; cell++) {
        puzzle.laid[cell] = tp_set_first(tp_wave_set(&wave, cell));
        CHECK(tp_set_count(tp_wave_set(&wave, cell), puzzle.pieces.words) == 1 &&
              fits(&puzzle, cell));
    }
    tp_wave_release(&wave);
    tp_pieces_release(&puzzle.pieces);
}

int main(int argc, char **argv)
{
    return try_seeds(argc, argv, agrees_with_brute_force);
}
