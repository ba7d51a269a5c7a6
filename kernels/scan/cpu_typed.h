/* trivet_scan_steps for one output type. */
#include "kernels/common/vector_typed.h"

#define RUN_LENGTH (SCAN_RUN_BYTES / sizeof(T))
#define BLOCK_LENGTH (SCAN_BLOCK_BYTES / sizeof(T))

HELPER T TYPED(value_of)(const trivet_element *element)
{
    T value;
    memcpy(&value, element, sizeof value);
    return value;
}

HELPER void TYPED(set)(trivet_element *element, T value)
{
    memcpy(element, &value, sizeof value);
}

static void TYPED(start)(trivet_element *value, trivet_op op)
{
    TYPED(set)(value, TYPED(identity)((int)op));
}

static void TYPED(advance)(trivet_element *running, const trivet_element *value, trivet_op op)
{
    TYPED(set)(running, TYPED(combine)((int)op, TYPED(value_of)(running), TYPED(value_of)(value)));
}

static void TYPED(widen)(void *block, const void *in, trivet_type in_type, size_t count)
{
    T *restrict out = block;
#define WIDEN_FROM(name, constant, number, kind, size, alignment, storage, compute, fraction)      \
    if ((size) < sizeof(T) && ((kind) == TRIVET_KIND_FLOAT) == T_FLOAT && in_type == (number)) {   \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = (T)((const storage *)in)[i];                                                  \
    }
    (void)out, (void)in, (void)in_type, (void)count; /* nothing is narrower than a byte */
    TRIVET_NUMBERS(WIDEN_FROM)
#undef WIDEN_FROM
}

#include "kernels/scan/cpu_block.h"

/* A constant op in each branch gives each its own loops. */
static void TYPED(scan)(void *block, const void *in, size_t count, trivet_element *running,
                        trivet_op op)
{
    const T before = TYPED(value_of)(running);
    if (op == TRIVET_ADD)
        TYPED(scan_block)(block, in, count, before, OP_ADD);
    else if (op == TRIVET_MUL)
        TYPED(scan_block)(block, in, count, before, OP_MUL);
    else if (op == TRIVET_MIN)
        TYPED(scan_block)(block, in, count, before, OP_MIN);
    else
        TYPED(scan_block)(block, in, count, before, OP_MAX);
    TYPED(set)(running, ((const T *)block)[count - 1]);
}

HELPER void TYPED(offset)(T *out, const T *block, size_t count, T before, int op)
{
    const TYPED(vector) befores = TYPED(splat)(before);
    if (count < LANES) {
        store_bytes(out, count * sizeof(T),
                    (words)TYPED(combine_lanes)(op, befores, TYPED(load)(block)));
        return;
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < count - LANES; i += LANES)
        store_words(out + i, (words)TYPED(combine_lanes)(op, befores, TYPED(load)(block + i)));
    store_words(out + count - LANES,
                (words)TYPED(combine_lanes)(op, befores, TYPED(load)(block + count - LANES)));
}

static void TYPED(finish)(void *out, const void *block, size_t count, const trivet_element *before,
                          trivet_op op, bool streams)
{
    _Alignas(TRIVET_CACHE_LINE) T results[BLOCK_LENGTH];
    T *to = streams ? results : out;
    const T value = TYPED(value_of)(before);
    if (op == TRIVET_ADD)
        TYPED(offset)(to, block, count, value, OP_ADD);
    else if (op == TRIVET_MUL)
        TYPED(offset)(to, block, count, value, OP_MUL);
    else if (op == TRIVET_MIN)
        TYPED(offset)(to, block, count, value, OP_MIN);
    else
        TYPED(offset)(to, block, count, value, OP_MAX);
    if (streams)
        trivet_stream(out, results, count * sizeof(T));
}

static const trivet_scan_steps TYPED(steps) = {TYPED(start), TYPED(advance), TYPED(widen),
                                               TYPED(scan), TYPED(finish)};

#undef BLOCK_LENGTH
#undef RUN_LENGTH
