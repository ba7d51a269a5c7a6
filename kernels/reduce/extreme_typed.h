#include "kernels/common/order.h"
#include "kernels/reduce/extreme_rank.h"

/* Finding the least rank vectorises; its place is looked for only if it is a new best. */
static void TYPED(find)(trivet_extreme *best, const void *in, size_t first, size_t end, int kind)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const T *elements = in;
    T min_rank = (T) ~(T)0;
    for (size_t i = first; i < end; i++) {
        const T rank = TYPED(rank_of)(order, elements[i]);
        min_rank = rank < min_rank ? rank : min_rank;
    }
    if (min_rank >= best->rank)
        return;
    while (TYPED(rank_of)(order, elements[first]) != min_rank)
        first++;
    *best = (trivet_extreme){min_rank, first};
}
