/* A counting sort of keys that have few different values, which a perfect hash tells apart. */
#include "kernels/sort/cpu_sort.h"

#include "kernels/common/fill.h"

#define TYPED(name) name
#include "kernels/common/sized.h"

#define FOR_UNROLLED _Pragma("GCC unroll 4") for

enum {
    MIN_COUNT = 4096,
    MAX_VALUES = 48,
    HASH_BITS = 10,
    MAX_REHASHES = 64,
    SAMPLES = 16,
    BATCH = 4
};

typedef struct census {
    uint64_t multiplier;
    size_t value_count;
    uint64_t values[MAX_VALUES];
    size_t counts[MAX_VALUES][BATCH];
    uint8_t slots[1 << HASH_BITS]; /* which value has each hash; if none has, any */
} census;

HELPER size_t hash(uint64_t key, uint64_t multiplier)
{
    return key * multiplier >> (64 - HASH_BITS);
}

static bool has_repeats(trivet_array keys, int size)
{
    uint64_t samples[SAMPLES];
    bool found = false;
    for (size_t i = 0; i < SAMPLES; i++) {
        samples[i] = load_sized(keys.data, size, (int64_t)(keys.count / SAMPLES * i));
        for (size_t j = 0; j < i; j++)
            found |= samples[j] == samples[i];
    }
    return found;
}

static bool assign_slots(census *c)
{
    for (size_t v = 0; v < c->value_count; v++)
        c->slots[hash(c->values[v], c->multiplier)] = (uint8_t)v;
    for (size_t v = 0; v < c->value_count; v++) {
        if (c->slots[hash(c->values[v], c->multiplier)] != v)
            return false;
    }
    return true;
}

static bool count_one(census *c, uint64_t key)
{
    const size_t known = c->slots[hash(key, c->multiplier)];
    if (c->value_count > 0 && c->values[known] == key) {
        c->counts[known][0]++;
        return true;
    }
    if (c->value_count == MAX_VALUES)
        return false;
    c->values[c->value_count] = key;
    c->counts[c->value_count++][0] = 1;
    for (int tries = 0; tries < MAX_REHASHES; tries++) {
        if (assign_slots(c))
            return true;
        c->multiplier *= UINT64_C(0xd1342543de82ef95);
    }
    return false;
}

/* Stops shortly before a new value or the end, and says where. */
HELPER size_t count_known(census *c, const uint8_t *keys, size_t first, size_t end, int size)
{
    const uint64_t multiplier = c->multiplier;
    for (; end - first >= BATCH; first += BATCH) {
        size_t known[BATCH];
        FOR_UNROLLED (size_t i = 0; i < BATCH; i++) {
            const uint64_t key = load_sized(keys, size, (int64_t)(first + i));
            known[i] = c->slots[hash(key, multiplier)];
            if (c->values[known[i]] != key)
                return first;
        }
        FOR_UNROLLED (size_t i = 0; i < BATCH; i++) {
            c->counts[known[i]][i]++;
        }
    }
    return first;
}

static bool take_census(census *c, trivet_array keys, int size)
{
    for (size_t i = 0; i < keys.count;) {
        if (!count_one(c, load_sized(keys.data, size, (int64_t)i)))
            return false;
        i = size == 8   ? count_known(c, keys.data, i + 1, keys.count, 8)
            : size == 4 ? count_known(c, keys.data, i + 1, keys.count, 4)
                        : count_known(c, keys.data, i + 1, keys.count, 2);
    }
    return true;
}

trivet_status trivet_sort_few_keys(trivet_context *ctx, trivet_array keys, int kind, bool *is_done)
{
    const int size = (int)trivet_type_size(keys.type);
    *is_done = false;
    if (keys.count < MIN_COUNT || !has_repeats(keys, size))
        return TRIVET_OK;
    census c = {UINT64_C(0x9e3779b97f4a7c15)};
    if (!take_census(&c, keys, size))
        return TRIVET_OK;
    uint64_t values[MAX_VALUES];
    uint32_t order[MAX_VALUES];
    for (size_t v = 0; v < c.value_count; v++)
        store_sized((uint8_t *)values, size, (int64_t)v, c.values[v]);
    TRIVET_TRY(trivet_argsort_on_cpu(ctx, trivet_view(order, TRIVET_U32, c.value_count),
                                     trivet_view(values, keys.type, c.value_count), kind));
    for (size_t v = 0, first = 0; v < c.value_count; v++) {
        size_t count = 0;
        for (size_t i = 0; i < BATCH; i++)
            count += c.counts[order[v]][i];
        const trivet_element value = {.u64 = c.values[order[v]]};
        TRIVET_TRY(trivet_fill_with(ctx, trivet_slice(keys, first, count), value));
        first += count;
    }
    *is_done = true;
    return TRIVET_OK;
}
