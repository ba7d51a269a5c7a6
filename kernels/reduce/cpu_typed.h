/* The tile reducers for one input type. */
#include "kernels/common/combine.h"

#define ACCUMULATOR T
#define COMBINE(op, a, b) TYPED(combine)(op, a, b)
#define NAMED(name) TYPED(name##_same)
#include "kernels/reduce/cpu_tile.h"

#if T_FLOAT
#define ACCUMULATOR double
#else
#define ACCUMULATOR uint64_t
#endif
#define COMBINE(op, a, b) ((void)(op), (a) + (b))
#define NAMED(name) TYPED(name##_wide)
#include "kernels/reduce/cpu_tile.h"

/* A constant op in each branch gives each its own vector loop. */
static void TYPED(reduce_tile)(void *result, const void *tile, size_t count, trivet_op op)
{
    if (op == TRIVET_ADD)
        TYPED(tile_same)(result, tile, count, OP_ADD);
    else if (op == TRIVET_MUL)
        TYPED(tile_same)(result, tile, count, OP_MUL);
    else if (op == TRIVET_MIN)
        TYPED(tile_same)(result, tile, count, OP_MIN);
    else
        TYPED(tile_same)(result, tile, count, OP_MAX);
}

static void TYPED(wide_sum_tile)(void *result, const void *tile, size_t count, trivet_op op)
{
    (void)op;
    TYPED(tile_wide)(result, tile, count, OP_ADD);
}

static void TYPED(multiply_tile)(void *restrict products, const void *a, const void *b,
                                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((T *)products)[i] = TYPED(multiply)(((const T *)a)[i], ((const T *)b)[i]);
}
