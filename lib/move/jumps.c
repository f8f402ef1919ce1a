#include "move/jumps.h"

bool tp_jumps_suit(const struct tp_board *board)
{
    const struct tp_rules *rules = board->rules;
    return !tp_grid_is_staggered(&rules->map->grid) && rules->moves != rules->sides &&
           !rules->walker.cuts_corners && !board->wraps_x && !board->wraps_y &&
           !board->has_one_ways && !board->stops && board->least_cost == board->most_cost &&
           board->least_cost > 0;
}

/* Not a bool, so that two are joined without a branch. */
static unsigned is_open(const uint8_t *grade)
{
    return *grade != TP_SOLID_GRADE;
}

/* Gives each cell of a row a bit for each straight way that halts there. */
TP_VECTORISED static void find_halts(const uint8_t *grades, const int32_t *offsets, size_t count,
                                     uint8_t *restrict halts)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *here = grades + i;
        uint8_t ways = is_open(here) ? 0 : UINT8_MAX;
#pragma GCC unroll 4
        for (unsigned way = 0; way < TP_DIRECTIONS; way += 2) {
            const bool left =
                is_open(here + offsets[(way + 6) % 8]) & !is_open(here + offsets[(way + 5) % 8]);
            const bool right =
                is_open(here + offsets[(way + 2) % 8]) & !is_open(here + offsets[(way + 3) % 8]);
            ways |= (uint8_t)((left | right) << way);
        }
        halts[i] = ways;
    }
}

/* Only the first solid cell of a line can be met, so the inside of a wall needs no bits. */
static void set_halts(const struct tp_jumps *jumps, const struct tp_board *board, uint32_t y,
                      const uint8_t *halts)
{
    for (uint32_t x = 1; x + 1 < jumps->width; x++) {
        if (halts[x - 1] == 0)
            continue;
        const uint8_t *here = board->grades + (size_t)y * jumps->width + x;
#pragma GCC unroll 4
        for (enum tp_direction way = 0; way < TP_DIRECTIONS; way += 2) {
            const uint32_t bit = tp_jumps_bit(jumps, way, x, y);
            const unsigned is_met =
                (halts[x - 1] >> way & 1U) & is_open(here - board->offsets[0][way]);
            jumps->halts[way / 2][bit / 8] |= (uint8_t)(is_met << bit % 8);
        }
    }
}

bool tp_jumps_build(struct tp_jumps *jumps, const struct tp_board *board, struct tp_error *err)
{
    *jumps = (struct tp_jumps){ .width = board->stride, .height = board->size / board->stride };
    uint8_t *halts = tp_alloc(jumps->width, 1, err);
    bool sound = halts != NULL;
    for (size_t i = 0; sound && i < TP_STRAIGHT_WAYS; i++)
        sound =
            (jumps->halts[i] = tp_alloc(board->size / 8 + 2 * sizeof(uint64_t), 1, err)) != NULL;
    for (uint32_t y = 1; sound && y + 1 < jumps->height; y++) {
        find_halts(board->grades + (size_t)y * jumps->width + 1, board->offsets[0],
                   jumps->width - 2, halts);
        set_halts(jumps, board, y, halts);
    }
    free(halts);
    return sound;
}

void tp_jumps_release(struct tp_jumps *jumps)
{
    for (size_t i = 0; i < TP_STRAIGHT_WAYS; i++)
        free(jumps->halts[i]);
}
