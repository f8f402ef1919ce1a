/* The syntax of an event's condition, such as "asked and not (keys >= 2 or rescued)". */
#ifndef TP_MODEL_CONDITION_H
#define TP_MODEL_CONDITION_H

#include "base/names.h"

enum tp_operator {
    TP_NUMBER,   /* its value is `a` */
    TP_VARIABLE, /* its number is `a` */
    TP_NOT,
    TP_AND,
    TP_OR,
    TP_LESS,
    TP_AT_MOST,
    TP_EQUAL,
    TP_UNEQUAL,
    TP_AT_LEAST,
    TP_MORE,
};

struct tp_term {
    enum tp_operator op;
    int32_t a, b; /* the places of its operands, which come before it */
};

/* The last term is the whole. With none, it always holds. Free the items. */
typedef TP_LIST(struct tp_term) tp_condition;

enum { TP_MAX_TERMS = 4096, TP_MAX_VALUE = 2000000000 };

/* Adds its variables to `variables`. Free the result even after a failure. */
TP_MUST_CHECK bool tp_condition_parse(const char *text, struct tp_names *variables,
                                      tp_condition *condition, struct tp_error *err);

/* Reads "<=" and the like. */
bool tp_parse_comparison(struct tp_text word, enum tp_operator *op);

/* For any operator that has two operands. */
bool tp_compare(enum tp_operator op, int32_t a, int32_t b);

/* `values` is by the numbers of the variables. */
bool tp_condition_holds(const tp_condition *condition, const int32_t *values);

/* For actions too. Both fail with a message that has no place in it yet. */
TP_MUST_CHECK bool tp_parse_variable(struct tp_text word, struct tp_names *variables,
                                     uint32_t *number, struct tp_error *err);
TP_MUST_CHECK bool tp_parse_value(struct tp_text word, int32_t *value, struct tp_error *err);

/* Puts the column of `place` in `text` before the message. Returns false. */
bool tp_blame_column(const char *text, const char *place, struct tp_error *err);

#endif
