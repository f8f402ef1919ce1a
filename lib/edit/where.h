/* A test of cells, such as "grass and near water and not in 0,0,4,4". mappaint(1) has the syntax.
 */
#ifndef TP_EDIT_WHERE_H
#define TP_EDIT_WHERE_H

#include "edit/brush.h"
#include "model/condition.h"

struct tp_test {
    enum tp_test_kind {
        TP_TEST_NOT,
        TP_TEST_AND,
        TP_TEST_OR,
        TP_TEST_NEAR,
        TP_TEST_IN,
        TP_TEST_TILE,
        TP_TEST_VALUE
    } kind;
    size_t a, b; /* the places of its operands, which come before it */
    int32_t reach;
    struct tp_rect cells;
    const struct tp_layer *layer; /* the only one that counts, or NULL */
    struct tp_kind tile;
    char *name; /* of an attribute */
    enum tp_operator op;
    double number;
};

/* The last test is the whole. With none, every cell passes. */
typedef TP_LIST(struct tp_test) tp_where;

/* The result holds on to the map's layers. Release it even after a failure. */
TP_MUST_CHECK bool tp_where_parse(struct tp_map *map, const char *text, tp_where *where,
                                  struct tp_error *err);

void tp_where_release(tp_where *where);

struct tp_mask { /* all zeros lets everything pass; free its flags */
    struct tp_rect area;
    uint8_t *flags;
};

/* Tests the cells of the area as they are now. `where` may be NULL. */
TP_MUST_CHECK bool tp_mask_find(struct tp_map *map, const tp_where *where, struct tp_rect area,
                                struct tp_mask *mask, struct tp_error *err);

static inline bool tp_mask_passes(const struct tp_mask *mask, struct tp_point cell)
{
    return !mask->flags || (tp_rect_holds(mask->area, cell) &&
                            mask->flags[tp_rect_index(mask->area, cell.x, cell.y)]);
}

#endif
