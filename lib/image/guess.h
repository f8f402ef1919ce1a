/* Guesses the grid that a picture was made on: the one on which few tiles are repeated often. Only
 * a varied part of a large picture is looked at. */
#ifndef TP_IMAGE_GUESS_H
#define TP_IMAGE_GUESS_H

#include "image/image.h"

struct tp_guess {
    struct tp_size tile;
    struct tp_point offset; /* of the first whole cell */
    size_t distinct, cells; /* among the whole cells that were looked at */
    double cost;            /* the lower, the likelier */
};

enum { TP_MAX_GUESSES = 5 };

struct tp_guesses { /* the likeliest first; none if nothing repeats */
    struct tp_guess items[TP_MAX_GUESSES];
    size_t count;
};

/* Finds only the offset, unless `tile` is 0x0. */
TP_MUST_CHECK bool tp_guess_grid(const struct tp_image *picture, struct tp_size tile,
                                 struct tp_guesses *guesses, struct tp_error *err);

#endif
