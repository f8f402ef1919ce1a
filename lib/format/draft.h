/* What the writers of other programs' formats have in common. */
#ifndef TP_FORMAT_DRAFT_H
#define TP_FORMAT_DRAFT_H

#include "base/table.h"
#include "format/format.h"

/* For a writer that finds faults as it goes: it writes a draft in memory, which this passes on. */
TP_MUST_CHECK bool tp_draft_send(struct tp_output *draft, struct tp_output *out,
                                 struct tp_error *err);

/* Adds _2, _3... to the name if it is in `taken`, and then puts it there. */
TP_MUST_CHECK bool tp_claim_name(struct tp_table *taken, char **name, struct tp_error *err);

/* Writes a string literal in printable ASCII, with three digits for any other byte: octal ones for
 * C, or decimal ones for Lua. */
enum tp_radix { TP_OCTAL = 8, TP_DECIMAL = 10 };
void tp_put_literal(struct tp_output *out, const char *text, enum tp_radix radix);

#endif
