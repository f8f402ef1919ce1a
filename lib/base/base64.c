#include "base/base64.h"

#include "base/memory.h"
#include "base/text.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { FOREIGN = 0xff };

uint8_t *tp_base64_decode(const char *text, size_t length, size_t *size, struct tp_error *err)
{
    uint8_t values[256];
    memset(values, FOREIGN, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;

    uint8_t *bytes = tp_alloc(length / 4 + 1, 3, err);
    if (!bytes)
        return NULL;
    uint8_t *next = bytes;
    uint32_t bits = 0;
    unsigned pending = 0;
    for (size_t i = 0; i < length; i++) {
        const uint8_t value = values[(uint8_t)text[i]];
        if (value != FOREIGN) {
            bits = bits << 6 | value;
            pending += 6;
            if (pending >= 8) {
                pending -= 8;
                *next++ = (uint8_t)(bits >> pending);
            }
        } else if (!tp_is_space(text[i]) && text[i] != '=') {
            tp_error_set(err, "\"%c\" cannot appear in base64 data", text[i]);
            free(bytes);
            return NULL;
        }
    }
    *size = (size_t)(next - bytes);
    return bytes;
}

void tp_put_base64(struct tp_output *out, const void *bytes, size_t size)
{
    const size_t length = (size + 2) / 3 * 4;
    char *text = tp_output_room(out, length);
    if (!text)
        return;
    const uint8_t *next = bytes;
    for (size_t left = size; left > 0; left -= TP_MIN(left, 3), text += 4) {
        uint32_t bits = (uint32_t)*next++ << 16;
        bits |= left > 1 ? (uint32_t)*next++ << 8 : 0;
        bits |= left > 2 ? *next++ : 0U;
        for (size_t i = 0; i < 4; i++)
            text[i] = i <= left ? alphabet[bits >> (18 - 6 * i) & 63] : '=';
    }
    out->size += length;
}
