/* trivet_scan_steps for one output type. */
#include "kernels/common/combine.h"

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

static void TYPED(widen)(void *block, const void *in, trivet_type in_type, size_t count,
                         trivet_op op)
{
    T *restrict out = block;
#define WIDEN_FROM(name, constant, number, kind, size, alignment, storage, compute, fraction)      \
    if ((size) < sizeof(T) && ((kind) == TRIVET_KIND_FLOAT) == T_FLOAT && in_type == (number)) {   \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = (T)((const storage *)in)[i];                                                  \
    }
    if (trivet_type_size(in_type) == sizeof(T))
        memcpy(out, in, count * sizeof(T));
    TRIVET_NUMBERS(WIDEN_FROM)
#undef WIDEN_FROM
    const T padding = TYPED(identity)((int)op);
    for (size_t i = count; i < BLOCK_LENGTH; i++)
        out[i] = padding;
}

#if T_FLOAT

HELPER T TYPED(scan_block)(T *block, const T *in, T blocks, int op)
{
    for (size_t first = 0; first < BLOCK_LENGTH; first += RUNS_AT_ONCE * RUN_LENGTH) {
        T in_run[RUNS_AT_ONCE];
        for (size_t r = 0; r < RUNS_AT_ONCE; r++)
            in_run[r] = TYPED(identity)(op);
        for (size_t i = first; i < first + RUN_LENGTH; i++) {
#pragma GCC unroll 4
            for (size_t r = 0; r < RUNS_AT_ONCE; r++) {
                in_run[r] = TYPED(combine)(op, in_run[r], in[i + r * RUN_LENGTH]);
                block[i + r * RUN_LENGTH] = in_run[r];
            }
        }
    }
    T runs = TYPED(identity)(op);
    for (T *run = block; run < block + BLOCK_LENGTH; run += RUN_LENGTH) {
        const T total = run[RUN_LENGTH - 1];
        for (size_t i = 0; i < RUN_LENGTH; i++)
            run[i] = TYPED(combine)(op, blocks, TYPED(combine)(op, runs, run[i]));
        runs = TYPED(combine)(op, runs, total);
    }
    return TYPED(combine)(op, blocks, runs);
}

#else

/* Integers are associative, so any order gives the bits of shape.h. */
HELPER T TYPED(scan_block)(T *block, const T *in, T running, int op)
{
#if HAS_VECTOR_SUM_32 && T_BITS == 32
    if (op == OP_ADD)
        return (T)sum_block_32(block, in, (uint32_t)running);
#endif
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_LENGTH; i++)
        block[i] = running = TYPED(combine)(op, running, in[i]);
    return running;
}

#endif

/* A constant op in each branch gives each its own loops. */
static void TYPED(scan)(void *block, const void *in, trivet_element *running, trivet_op op)
{
    const T before = TYPED(value_of)(running);
    if (op == TRIVET_ADD)
        TYPED(set)(running, TYPED(scan_block)(block, in, before, OP_ADD));
    else if (op == TRIVET_MUL)
        TYPED(set)(running, TYPED(scan_block)(block, in, before, OP_MUL));
    else if (op == TRIVET_MIN)
        TYPED(set)(running, TYPED(scan_block)(block, in, before, OP_MIN));
    else
        TYPED(set)(running, TYPED(scan_block)(block, in, before, OP_MAX));
}

HELPER void TYPED(offset)(T *restrict out, const T *restrict block, size_t count, T before, int op)
{
    for (size_t i = 0; i < count; i++)
        out[i] = TYPED(combine)(op, before, block[i]);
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
