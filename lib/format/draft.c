#include "format/draft.h"

#include "base/number.h"
#include "base/text.h"

bool tp_draft_send(struct tp_output *draft, struct tp_output *out, struct tp_error *err)
{
    if (!tp_output_flush(draft, err))
        return false;
    tp_put_bytes(out, draft->bytes, draft->size);
    return true;
}

bool tp_claim_name(struct tp_table *taken, char **name, struct tp_error *err)
{
    const size_t length = strlen(*name);
    for (int64_t attempt = 2;; attempt++) {
        const uint64_t key = tp_hash(*name, strlen(*name));
        if (tp_table_get(taken, key) == TP_ABSENT)
            return tp_table_put(taken, key, true, err);
        char suffix[1 + TP_NUMBER_SIZE] = "_";
        tp_format_int(suffix + 1, attempt);
        (*name)[length] = '\0';
        if (!tp_append_text(name, suffix, err))
            return false;
    }
}

void tp_put_literal(struct tp_output *out, const char *text, enum tp_radix radix)
{
    tp_put_char(out, '"');
    for (const char *at = text; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        const bool opens_trigraph = at[0] == '?' && at[1] == '?';
        if (byte == '"' || byte == '\\')
            tp_put_char(out, '\\');
        if (byte < ' ' || byte > '~' || opens_trigraph)
            tp_put_format(out, radix == TP_OCTAL ? "\\%03o" : "\\%03u", byte);
        else
            tp_put_char(out, *at);
    }
    tp_put_char(out, '"');
}
