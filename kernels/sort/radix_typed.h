/* radix_steps for one width of key. Keys keep their own bits, and are encoded as they are read. */
#include "kernels/common/order.h"
#include "kernels/common/sized.h"

HELPER size_t TYPED(digit_of)(TYPED(order) order, T key, int digit)
{
    return (uint8_t)(TYPED(encode)(order, key) >> digit * DIGIT_BITS);
}

static void TYPED(count)(size_t *restrict counts, side from, size_t count, int kind, int digit)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const T *keys = (const T *)from.keys;
    for (size_t i = 0; i < count; i++)
        counts[TYPED(digit_of)(order, keys[i], digit)]++;
}

HELPER void TYPED(move_sized)(side to, size_t *restrict places, side from, size_t count, int kind,
                              int digit, size_t value_size)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    for (size_t i = 0; i < count; i++) {
        const T key = ((const T *)from.keys)[i];
        const size_t place = places[TYPED(digit_of)(order, key, digit)]++;
        ((T *)to.keys)[place] = key;
        if (value_size > 0)
            memcpy(to.values + place * value_size, from.values + i * value_size, value_size);
    }
}

/* A constant size in each branch gives each its own loop. */
static void TYPED(move)(side to, size_t *places, side from, size_t count, int kind, int digit,
                        size_t value_size)
{
    if (value_size == 0)
        TYPED(move_sized)(to, places, from, count, kind, digit, 0);
    else if (value_size == 1)
        TYPED(move_sized)(to, places, from, count, kind, digit, 1);
    else if (value_size == 2)
        TYPED(move_sized)(to, places, from, count, kind, digit, 2);
    else if (value_size == 4)
        TYPED(move_sized)(to, places, from, count, kind, digit, 4);
    else
        TYPED(move_sized)(to, places, from, count, kind, digit, 8);
}

static void TYPED(rank)(side to, side from, size_t count, int kind, size_t value_size)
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
        ((T *)to.keys)[place] = ((const T *)from.keys)[i];
        if (value_size > 0)
            TYPED(store_sized)
        ((uint8_t *)to.values, (int)value_size, (int64_t)place,
         TYPED(load_sized)((uint8_t *)from.values, (int)value_size, (int64_t)i));
    }
}

static const radix_steps TYPED(steps) = {TYPED(count), TYPED(move), TYPED(rank)};
