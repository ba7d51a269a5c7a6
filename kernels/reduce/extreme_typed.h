#include "kernels/reduce/extreme_rank.h"

/* Finding the least rank vectorises; its place is looked for only if it is a new best. */
static void TYPED(find)(trivet_extreme *best, const void *in, size_t first, size_t end, int kind)
{
    const TYPED(order) order = TYPED(order_of)(kind);
    const KEY *elements = in;
    KEY least = (KEY) ~(KEY)0;
    for (size_t i = first; i < end; i++) {
        const KEY rank = TYPED(rank_of)(order, elements[i]);
        least = rank < least ? rank : least;
    }
    if (least >= best->rank)
        return;
    while (TYPED(rank_of)(order, elements[first]) != least)
        first++;
    *best = (trivet_extreme){least, first};
}
