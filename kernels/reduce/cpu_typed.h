/* trivet_reducers for one input type. Each part uses those above it. */
#include "kernels/common/vector_typed.h"

#include "kernels/reduce/cpu_terms.h"

#include "kernels/reduce/cpu_any_order.h"

#include "kernels/reduce/cpu_find.h"

#if T_FLOAT
#include "kernels/reduce/cpu_tile.h"
#elif T_BITS < 64
#include "kernels/reduce/cpu_wide.h"
#endif

HELPER T TYPED(tile)(source s, size_t count, int op)
{
#if T_FLOAT
    return TYPED(in_order)(s, count, op);
#else
    return TYPED(in_any_order)(s, count, op, &(bool){false});
#endif
}

/* A constant op in each branch gives each its own loops. */
static void TYPED(reduce)(trivet_element *result, const trivet_cpu_terms *tile)
{
    const source s = source_of(tile, false, false);
    bool may_have_nan = false;
    T value;
    if (tile->op == TRIVET_ADD)
        value = TYPED(tile)(s, tile->count, OP_ADD);
    else if (tile->op == TRIVET_MUL)
        value = TYPED(tile)(s, tile->count, OP_MUL);
    else
        value = TYPED(extreme)(tile, &may_have_nan);
    /* A NaN's payload depends on the order. */
    if (T_FLOAT && may_have_nan)
        value = tile->op == TRIVET_MIN ? TYPED(tile)(s, tile->count, OP_MIN)
                                       : TYPED(tile)(s, tile->count, OP_MAX);
    memcpy(result, &value, sizeof value);
}

static void TYPED(dot)(trivet_element *result, const trivet_cpu_terms *tile)
{
    const T value = TYPED(tile)(source_of(tile, true, false), tile->count, OP_ADD);
    memcpy(result, &value, sizeof value);
}

static const trivet_reducers TYPED(reducers) = {
    .reduce = TYPED(reduce),
    .dot = TYPED(dot),
#if T_BITS < 64
    .wide_sum = TYPED(wide_sum),
    .wide_dot = TYPED(wide_dot),
#endif
    .find = TYPED(find),
};
