/* The packed sort for one width of key. */
#include "kernels/common/order.h"

#if T_BITS <= 16
#define WORD uint32_t
#else
#define WORD uint64_t
#endif

#if T_BITS < 64

HELPER void TYPED(rank)(WORD *restrict words, const T *keys, size_t count, const TYPED(order) order)
{
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        words[i] = (WORD)TYPED(encode)(order, keys[i]) << PACKED_BITS | i;
    sort_words(words, count, sizeof(WORD));
}

#else

/* Sorts each group of words that differ only in their places, by the bits that had no room. */
static void rank_by_low_bits(WORD *words, const T *keys, size_t count, const TYPED(order) order)
{
    for (size_t first = 0, end = 1; first < count; first = end++) {
        const T key = keys[words[first] % MAX_PACKED];
        bool differ = false;
        for (; end < count && (words[first] ^ words[end]) < MAX_PACKED; end++)
            differ |= keys[words[end] % MAX_PACKED] != key;
        if (!differ)
            continue;
        for (size_t i = first; i < end; i++) {
            const WORD place = words[i] % MAX_PACKED;
            words[i] = TYPED(encode)(order, keys[place]) % MAX_PACKED << PACKED_BITS | place;
        }
        sort_words(words + first, end - first, sizeof(WORD));
    }
}

/* The leading bits that all codes share make room for the place; failing those, the last do. */
HELPER void TYPED(rank)(WORD *restrict words, const T *keys, size_t count, const TYPED(order) order)
{
    const T sign = (T)1 << (T_BITS - 1);
    const T model = TYPED(encode)(order, keys[0]);
    T varying = 1;
    for (size_t i = 0; i < count; i++)
        varying |= TYPED(encode)(order, keys[i]) ^ model;
    const int shared = __builtin_clzll(varying);
    for (size_t i = 0; i < count; i++)
        words[i] = ((TYPED(encode)(order, keys[i]) << shared ^ sign) & -(T)MAX_PACKED) | i;
    sort_words(words, count, sizeof(WORD));
    T has_ties = 0;
    for (size_t i = 1; i < count && shared < PACKED_BITS; i++)
        has_ties |= (words[i - 1] ^ words[i]) < MAX_PACKED ? ~(T)0 : 0;
    if (has_ties)
        rank_by_low_bits(words, keys, count, order);
}

#endif

static void TYPED(sort_packed)(trivet_side to, trivet_side from, size_t count, int kind,
                               size_t value_size)
{
    WORD words[MAX_PACKED];
    TYPED(rank)(words, (const T *)from.keys, count, TYPED(order_of)(kind));
    uint16_t places[MAX_PACKED];
    for (size_t i = 0; i < count; i++)
        places[i] = (uint16_t)(words[i] % MAX_PACKED);
    if (to.keys)
        permute(to.keys, from.keys, places, count, sizeof(T));
    if (from.values)
        permute(to.values, from.values, places, count, value_size);
    else
        write_places(to.values, from.first, places, count, value_size);
}

#undef WORD
