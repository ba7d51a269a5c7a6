#include "kernels/histogram/cpu.h"

#include <string.h>

HELPER double edge_of(const trivet_even_bins *b, double bin)
{
    return b->lower + (b->upper - b->lower) * bin / b->count;
}

/* For bins so narrow that rounding moves their edges by much of their width, or more. */
static int32_t bisect(const trivet_even_bins *b, double x)
{
    int32_t low = 0;
    int32_t high = (int32_t)b->count - 1;
    if (b->error < b->count) {
        const double guess = (x - b->lower) * b->scale;
        low = guess - b->error > 1 ? (int32_t)(guess - b->error) - 1 : low;
        high = guess + b->error < high ? (int32_t)(guess + b->error) + 1 : high;
    }
    while (low < high) {
        const int32_t middle = (low + high + 1) / 2;
        if (x >= edge_of(b, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* The guess finds the nearest edge, and the element is in the bin on one side of that. */
static void locate_doubles(int32_t *restrict found, const double *restrict in, size_t count,
                           const trivet_even_bins *bins)
{
    const trivet_even_bins b = *bins;
    if (!(b.error < 0.25)) {
        for (size_t i = 0; i < count; i++)
            found[i] = in[i] >= b.lower && in[i] < b.upper ? 2 * bisect(&b, in[i]) + 1 : 0;
        return;
    }
    const double last = b.count - 1;
    const double whole = 0x1p52; /* the doubles from here on have no fraction */
    for (size_t i = 0; i < count; i++) {
        const double x = in[i];
        const double guess = (x - b.lower) * b.scale;
        const double nearest = ((guess < last ? guess : last) + whole) - whole;
        const double code = nearest + nearest + (x < edge_of(&b, nearest) ? -1.0 : 1.0);
        found[i] = (int32_t)((x >= b.lower) & (x < b.upper) ? code : 0.0);
    }
}

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/histogram/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_histogram_code TRIVET_THIS_ISA(trivet_histogram_cpu) = {TYPED_TABLE(locate)};
