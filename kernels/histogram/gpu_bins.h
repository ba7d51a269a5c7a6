/* Finding an element's bin, and adding to its count. An unsigned T stands for both integer types of
   its width, and T2 is the float in which positions among the bins are worked out. */
#include "kernels/histogram/tuning.h"

/* gpu.c explains these. With no edges, the bin is worked out in integers. */
typedef struct {
    GLOBAL const T *edges;
    int last;
    T lowest;
    T highest;
    T2 scale;
    T2 low_start;
    T2 high_start;
    uint32_t bias;
    uint32_t whole;
    uint64_t fraction;
} binning;

#if T_FLOAT
#define IS_COUNTED(b, x) ((x) >= (b).lowest && (x) <= (b).highest)
#define REACHES(b, x, edge) ((x) >= (edge))
#else
#define IS_COUNTED(b, x) ((T)((x) - (b).lowest) <= (T)((b).highest - (b).lowest))
#define REACHES(b, x, edge) ((T)((x) - (b).lowest) >= (T)((edge) - (b).lowest))
#endif

/* The bounds may differ between devices; the edges decide between them, so the result does not. */
HELPER int bin_by_edges(const binning b, T x)
{
    const T2 position = b.scale > 0 ? (T2)(T)(x - b.lowest) * b.scale : 0;
    int low = (int)(position + b.low_start);
    int high = (int)(position + b.high_start);
    if (low == high)
        return low;
    low = max(low, 0);
    high = min(high, b.last);
    FOR_ROLLED (; low < high;) {
        const int middle = (low + high + 1) / 2;
        if (REACHES(b, x, b.edges[middle]))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

HELPER int bin_by_integers(const binning b, T x)
{
    const uint32_t distance = (uint32_t)(T)(x - b.lowest) + b.bias;
    const uint64_t low = (uint64_t)distance * (uint32_t)b.fraction;
    const uint64_t high = (uint64_t)distance * (uint32_t)(b.fraction >> 32) + (low >> 32);
    return (int)(distance * b.whole + (uint32_t)(high >> 32));
}

/* -1 if the element is not counted. */
HELPER int bin_of(const binning b, bool has_edges, T x)
{
    if (!IS_COUNTED(b, x))
        return -1;
    return T_FLOAT || has_edges ? bin_by_edges(b, x) : bin_by_integers(b, x);
}

/* Adds to a count of one or two 32-bit words. OpenCL 1.2 has no 64-bit atomics, so the carry is
   made by whichever thread wraps the low word. */
HELPER void add_to_count(GLOBAL uint32_t *counts, int count_words, int bin, uint32_t amount)
{
    if (amount == 0)
        return;
    GLOBAL uint32_t *low = counts + bin * count_words;
    if (count_words == 1)
        ATOMIC_ADD(low, amount);
    else if (ATOMIC_ADD(low, amount) + amount < amount)
        ATOMIC_ADD(low + 1, 1u);
}

/* For every item. A lone group may be asked to clear the result too, which spares a launch. */
HELPER void clear_counters(IN_LOCAL uint32_t *counters, int count, GLOBAL uint32_t *result,
                           int words)
{
    FOR_UNROLLED_BY_4 (int i = ITEM; i < count; i += HISTOGRAM_GROUP)
        counters[i] = 0;
    FOR_ROLLED (int i = ITEM; i < words; i += HISTOGRAM_GROUP)
        result[i] = 0;
    TRIVET_FULL_BARRIER();
}

/* Each item starts at another copy, and so in another bank. Copies is a power of two. */
HELPER uint32_t sum_of_copies(IN_LOCAL const uint32_t *counters, int bin, int copies)
{
    uint32_t total = 0;
    FOR_UNROLLED_BY_4 (int c = 0; c < copies; c++)
        total += counters[bin * copies + ((bin + c) & (copies - 1))];
    return total;
}
