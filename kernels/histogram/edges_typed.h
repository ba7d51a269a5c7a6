#include "kernels/common/combine.h"

/* The neighbour of a value that has one, above or below it. */
static T TYPED(step)(T value, bool upward)
{
#if T_FLOAT
    const T smallest = TYPED(from_bits)(1);
    if (value == 0)
        return upward ? smallest : -smallest;
    const T_WORD bits = TYPED(bits_of)(value);
    return TYPED(from_bits)((value > 0) == upward ? bits + 1 : bits - 1);
#else
    return TYPED(add)(value, (T)(upward ? 1 : -1));
#endif
}

/* The least T that is not below bound. False if there is none. */
static bool TYPED(round_up)(T *rounded, double bound)
{
#if T_FLOAT
    *rounded = (T)bound;
#else
    const T lowest = TYPED(identity)(OP_MAX);
    const double past_highest = 2.0 * (double)((T_WORD)1 << (T_BITS - 1 - T_SIGNED));
    if (bound >= past_highest)
        return false;
    *rounded = (T)(bound <= (double)lowest ? lowest : (T)bound);
    if ((double)*rounded < bound && *rounded == TYPED(identity)(OP_MIN))
        return false;
#endif
    if ((double)*rounded < bound)
        *rounded = TYPED(step)(*rounded, true);
    return true;
}

/* The number of bins that an element can fall in. Sets the greatest element that is counted. */
static size_t TYPED(count_reached)(trivet_element *last, const division *d)
{
    T highest = TYPED(identity)(OP_MIN);
    T edge;
    if (TYPED(round_up)(&edge, d->upper)) {
        if (edge == TYPED(identity)(OP_MAX))
            return 0;
        highest = TYPED(step)(edge, false);
    }
    memcpy(last, &highest, sizeof highest);
    /* The edges never fall, so the bins that are reached come first. */
    size_t low = 0;
    for (size_t high = d->bins; low < high;) {
        const size_t middle = (low + high) / 2;
        if (TYPED(round_up)(&edge, edge_of(middle, d)) && edge <= highest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void TYPED(set_edges)(trivet_array edges, const division *d)
{
    for (size_t bin = 0; bin < edges.count; bin++)
        TYPED(round_up)((T *)edges.data + bin, edge_of(bin, d));
}
