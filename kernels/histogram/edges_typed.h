#include "kernels/histogram/round_up.h"

/* The number of bins that an element can fall in. Sets the least and greatest that are counted. */
static size_t TYPED(count_reached)(trivet_element *first, trivet_element *last, const division *d)
{
    T highest = TYPED(identity)(OP_MIN);
    T edge = 0;
    if (TYPED(round_up)(&edge, d->upper)) {
        if (edge == TYPED(identity)(OP_MAX))
            return 0;
        highest = TYPED(step)(edge, false);
    }
    memcpy(last, &highest, sizeof highest);
    TYPED(round_up)(&edge, d->lower);
    memcpy(first, &edge, sizeof edge);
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
