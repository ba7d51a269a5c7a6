/* radix_steps for one width of key. Keys keep their own bits, and floats are encoded as they are
 * read. */
#include "kernels/common/order.h"
#include "kernels/common/sized.h"

/* A batch's loads come before its stores: with Spectre's mitigations, a load waits until every
   earlier store has its address. Count is a constant, up to BATCH. */
HELPER void TYPED(take_places)(size_t *restrict taken, size_t *restrict places, const T *keys,
                               size_t count, const TYPED(order) order, int digit)
{
    if (order.rotation != 0) {
        FOR_UNROLLED (size_t i = 0; i < count; i++) {
            taken[i] = (uint8_t)(TYPED(encode)(order, keys[i]) >> digit * DIGIT_BITS);
        }
    } else {
        FOR_UNROLLED (size_t i = 0; i < count; i++) {
            taken[i] = ((const uint8_t *)&keys[i])[digit];
        }
    }
    FOR_UNROLLED (size_t i = 0; i < count; i++) {
        taken[i] = places[taken[i]]++;
    }
}

static void TYPED(count)(size_t *counts, trivet_side from, size_t count, int kind, int digit)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const T *keys = (const T *)from.keys;
    size_t taken[BATCH];
    size_t i = 0;
    for (; count - i >= BATCH; i += BATCH)
        TYPED(take_places)(taken, counts, keys + i, BATCH, order, digit);
    for (; i < count; i++)
        TYPED(take_places)(taken, counts, keys + i, 1, order, digit);
}

HELPER void TYPED(put)(char *to, const size_t *places, const char *from, size_t count, size_t size)
{
    FOR_UNROLLED (size_t i = 0; i < count; i++) {
        memcpy(to + places[i] * size, from + i * size, size);
    }
}

HELPER void TYPED(put_numbers)(char *to, const size_t *places, size_t first, size_t count, int size)
{
    FOR_UNROLLED (size_t i = 0; i < count; i++) {
        TYPED(store_sized)((uint8_t *)to, size, (int64_t)places[i], first + i);
    }
}

/* A constant size in each branch gives each its own stores. */
HELPER void TYPED(put_pairs)(trivet_side to, const size_t *places, trivet_side from, size_t first,
                             size_t count, size_t value_size)
{
    if (to.keys)
        TYPED(put)(to.keys, places, from.keys + first * sizeof(T), count, sizeof(T));
    if (!from.values) {
        if (value_size == 4)
            TYPED(put_numbers)(to.values, places, from.first + first, count, 4);
        else if (value_size == 8)
            TYPED(put_numbers)(to.values, places, from.first + first, count, 8);
    } else if (value_size == 4) {
        TYPED(put)(to.values, places, from.values + first * 4, count, 4);
    } else if (value_size == 8) {
        TYPED(put)(to.values, places, from.values + first * 8, count, 8);
    } else if (value_size == 2) {
        TYPED(put)(to.values, places, from.values + first * 2, count, 2);
    } else {
        TYPED(put)(to.values, places, from.values + first, count, 1);
    }
}

static void TYPED(move)(trivet_side to, size_t *places, trivet_side from, size_t count, int kind,
                        int digit, size_t value_size)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const T *keys = (const T *)from.keys;
    size_t taken[BATCH];
    size_t i = 0;
    for (; count - i >= BATCH; i += BATCH) {
        TYPED(take_places)(taken, places, keys + i, BATCH, order, digit);
        TYPED(put_pairs)(to, taken, from, i, BATCH, value_size);
    }
    for (; i < count; i++) {
        TYPED(take_places)(taken, places, keys + i, 1, order, digit);
        TYPED(put_pairs)(to, taken, from, i, 1, value_size);
    }
}

static void TYPED(rank)(trivet_side to, trivet_side from, size_t count, int kind, size_t value_size)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    T codes[MAX_RANKED];
    for (size_t i = 0; i < count; i++)
        codes[i] = TYPED(encode)(order, ((const T *)from.keys)[i]);
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        for (size_t j = 0; j < i; j++)
            place += codes[j] <= codes[i];
        for (size_t j = i + 1; j < count; j++)
            place += codes[j] < codes[i];
        TYPED(put_pairs)(to, &place, from, i, 1, value_size);
    }
}

static const radix_steps TYPED(steps) = {TYPED(count), TYPED(move), TYPED(rank)};
