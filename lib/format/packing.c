#include "format/packing.h"

#include <endian.h>
#include <string.h>

/* Numbers that may lie at any address, among bytes of any type. */
typedef uint16_t loose16 __attribute__((aligned(1), may_alias));
typedef uint32_t loose32 __attribute__((aligned(1), may_alias));
typedef uint64_t loose64 __attribute__((aligned(1), may_alias));

enum { FLIPPED_ID_BITS = 0x0fff };

TP_VECTORISED static tp_tile all_bits(const tp_tile *tiles, size_t count)
{
    tp_tile bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= tiles[i];
    return bits;
}

enum tp_packing tp_packing_for(const struct tp_layer *layer)
{
    if (layer->kind == TP_LAYER_TILES) {
        const tp_tile bits = all_bits(layer->tiles, tp_rect_count(layer->area));
        if (bits <= UINT16_MAX)
            return bits <= UINT8_MAX ? TP_TILES_8 : TP_TILES_16;
        return tp_unflipped(bits) <= FLIPPED_ID_BITS ? TP_FLIPPED_TILES_16 : TP_TILES_32;
    }
    if (layer->numbers == TP_REALS)
        return TP_REALS_64;
    const struct tp_extremes extremes = tp_layer_extremes(layer);
    const double reach = fmax(-extremes.low, extremes.high);
    if (reach > INT16_MAX)
        return TP_INTEGERS_32;
    return reach > INT8_MAX ? TP_INTEGERS_16 : TP_INTEGERS_8;
}

bool tp_packing_suits(enum tp_packing packing, const struct tp_layer *layer)
{
    if (layer->kind == TP_LAYER_TILES)
        return packing <= TP_TILES_32;
    return layer->numbers == TP_REALS ? packing == TP_REALS_64
                                      : packing >= TP_INTEGERS_8 && packing <= TP_INTEGERS_32;
}

size_t tp_packed_size(enum tp_packing packing)
{
    static const uint8_t sizes[] = { 1, 2, 2, 4, 1, 2, 4, 8 };
    return sizes[packing];
}

/* The bit that makes "no value" the lowest integer of a narrower width; 0 for tiles. */
static uint32_t no_value_bit(enum tp_packing packing)
{
    return packing >= TP_INTEGERS_8 ? 1U << (8 * tp_packed_size(packing) - 1) : 0;
}

TP_VECTORISED static void narrow(const uint32_t *restrict cells, size_t count,
                                 enum tp_packing packing, void *restrict bytes)
{
    const uint32_t none = no_value_bit(packing);
    if (packing == TP_FLIPPED_TILES_16)
        for (size_t i = 0; i < count; i++)
            ((loose16 *)bytes)[i] = htole16((uint16_t)(cells[i] | cells[i] >> 16));
    else if (tp_packed_size(packing) == 1)
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)bytes)[i] = (uint8_t)(cells[i] | (cells[i] >> 24 & none));
    else if (tp_packed_size(packing) == 2)
        for (size_t i = 0; i < count; i++)
            ((loose16 *)bytes)[i] = htole16((uint16_t)(cells[i] | (cells[i] >> 16 & none)));
    else
        for (size_t i = 0; i < count; i++)
            ((loose32 *)bytes)[i] = htole32(cells[i]);
}

TP_VECTORISED static void pack_reals(const double *restrict reals, size_t count,
                                     void *restrict bytes)
{
    for (size_t i = 0; i < count; i++) {
        /* There are many NaNs, and the same map must give the same bytes. */
        const double value = isnan(reals[i]) ? NAN : reals[i];
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        ((loose64 *)bytes)[i] = htole64(bits);
    }
}

void tp_pack(const struct tp_layer *layer, size_t first, size_t count, enum tp_packing packing,
             void *bytes)
{
    if (packing == TP_REALS_64)
        pack_reals(layer->reals + first, count, bytes);
    else
        narrow(layer->tiles + first, count, packing, bytes);
}

static inline uint32_t widened(uint32_t cell, uint32_t none)
{
    return none && cell == none ? (uint32_t)TP_NO_INTEGER : (cell ^ none) - none;
}

TP_VECTORISED static void widen(const void *restrict bytes, size_t count, enum tp_packing packing,
                                uint32_t *restrict cells)
{
    const uint32_t none = no_value_bit(packing);
    const loose16 *pairs = bytes;
    if (packing == TP_FLIPPED_TILES_16)
        for (size_t i = 0; i < count; i++)
            cells[i] = le16toh(pairs[i]) * 0x10001U & (TP_FLIPS | FLIPPED_ID_BITS);
    else if (tp_packed_size(packing) == 1)
        for (size_t i = 0; i < count; i++)
            cells[i] = widened(((const uint8_t *)bytes)[i], none);
    else if (tp_packed_size(packing) == 2)
        for (size_t i = 0; i < count; i++)
            cells[i] = widened(le16toh(pairs[i]), none);
    else
        for (size_t i = 0; i < count; i++)
            cells[i] = le32toh(((const loose32 *)bytes)[i]);
}

void tp_unpack(struct tp_layer *layer, size_t first, size_t count, enum tp_packing packing,
               const void *bytes)
{
    if (packing != TP_REALS_64) {
        widen(bytes, count, packing, layer->tiles + first);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = le64toh(((const loose64 *)bytes)[i]);
        double value;
        memcpy(&value, &bits, sizeof value);
        layer->reals[first + i] = isfinite(value) ? value : NAN;
    }
}
