#include "kernels/common/combine.h"
#include "kernels/histogram/find_bin.h"

static void TYPED(count_even)(uint64_t *counts, const void *data, size_t count,
                              const trivet_bins *bins)
{
    const T *in = data;
    const T *edges = bins->edges.data;
    const int bin_count = (int)bins->edges.count;
    const float scale = bins->scale;
    const T lowest = edges[0];
    T highest;
    memcpy(&highest, &bins->highest, sizeof highest);
    for (size_t i = 0; i < count; i++) {
        if (in[i] >= lowest && in[i] <= highest)
            counts[TYPED(find_bin)(edges, bin_count, lowest, scale, in[i])]++;
    }
}
