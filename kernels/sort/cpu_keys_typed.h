/* trivet_key_steps for one width of key: plain loops, which the compiler vectorises. */
#include "kernels/common/order.h"

static unsigned TYPED(survey)(const void *data, size_t count, int kind)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const T *keys = data;
    if (count > 1 && trivet_is_uniform(keys, count, sizeof(T)))
        return KEYS_TIE;
    unsigned found = 0;
    /* The first block is short, since that is enough for most keys that are in no order. */
    size_t block = sizeof(T) > 2 ? 16 : 64;
    for (size_t first = 0; first + 1 < count && !trivet_is_unordered(found);) {
        const size_t end = trivet_min(first + block, count - 1);
        T rises = 0;
        T falls = 0;
        T least_change = (T) ~(T)0;
        for (size_t i = first; i < end; i++) {
            const T code = TYPED(encode)(order, keys[i]);
            const T next = TYPED(encode)(order, keys[i + 1]);
            const T greater = code > next ? code : next;
            const T change = code ^ next;
            rises |= greater ^ code;
            falls |= greater ^ next;
            least_change = change < least_change ? change : least_change;
        }
        found |=
            (rises ? KEYS_RISE : 0U) | (falls ? KEYS_FALL : 0U) | (least_change ? 0U : KEYS_TIE);
        first = end;
        block = SURVEY_BYTES / sizeof(T);
    }
    return found;
}

static void TYPED(swap_ends)(void *restrict front, void *restrict back, size_t count)
{
    T *a = front;
    T *b = back;
    for (size_t i = 0; i < count; i++) {
        const T held = a[i];
        a[i] = b[count - 1 - i];
        b[count - 1 - i] = held;
    }
}

static size_t TYPED(find_tie)(const void *data, size_t first, size_t end, size_t count,
                              size_t *length)
{
    const T *keys = data;
    while (first < end && (first + 1 == count || keys[first] != keys[first + 1]))
        first++;
    size_t last = first;
    while (first < end && count - last > SHORT_RUN && keys[last + SHORT_RUN] == keys[first])
        last += SHORT_RUN;
    while (first < end && last + 1 < count && keys[last + 1] == keys[first])
        last++;
    *length = last + 1 - first;
    return first;
}

/* The steps of search.trv, level by level, so that the keys' loads overlap. Where the least and the
   greatest key step alike so do all between, and one step serves them all. */
HELPER void TYPED(search_batch)(size_t *restrict places, const T *restrict codes, size_t count,
                                const T *sorted, size_t left, const TYPED(order) order)
{
    T least = codes[0];
    T greatest = codes[0];
    for (size_t i = 0; i < count; i++) {
        least = codes[i] < least ? codes[i] : least;
        greatest = codes[i] > greatest ? codes[i] : greatest;
    }
    size_t first = 0;
    for (; left > 0; left /= 2) {
        const T middle = TYPED(encode)(order, sorted[first + left / 2]);
        if ((middle < least) != (middle < greatest))
            break;
        first += middle < least ? left - left / 2 : 0;
    }
    for (size_t i = 0; i < count; i++)
        places[i] = first;
    for (; left > 0; left /= 2) {
        const size_t step = left - left / 2;
        T middles[SEARCH_BATCH];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            middles[i] = sorted[left / 2 + places[i]];
        for (size_t i = 0; i < count; i++)
            places[i] += step & -(size_t)(TYPED(encode)(order, middles[i]) < codes[i]);
    }
}

static void TYPED(search)(const trivet_search *s, size_t first, size_t end)
{
    const TYPED(order) order = TYPED(order_of)(s->kind);
    const bool is_narrow = trivet_type_size(s->indices.type) == sizeof(uint32_t);
    T codes[SEARCH_BATCH] = {0};
    size_t places[SEARCH_BATCH];
    for (; first < end; first += SEARCH_BATCH) {
        const size_t count = trivet_min(end - first, SEARCH_BATCH);
        const T *keys = (const T *)s->keys.data + first;
        for (size_t i = 0; i < count; i++)
            codes[i] = TYPED(encode)(order, keys[i]);
        TYPED(search_batch)(places, codes, count, s->sorted.data, s->sorted.count, order);
        for (size_t i = 0; i < count && is_narrow; i++)
            ((uint32_t *)s->indices.data)[first + i] = (uint32_t)places[i];
        for (size_t i = 0; i < count && !is_narrow; i++)
            ((uint64_t *)s->indices.data)[first + i] = places[i];
    }
}

static const trivet_key_steps TYPED(key_steps) = {TYPED(survey), TYPED(swap_ends), TYPED(find_tie),
                                                  TYPED(search)};
