/* Histograms on CPU threads. Counting is scalar work, so one build serves every instruction set. */
#ifndef TRIVET_KERNELS_HISTOGRAM_COUNTING_H
#define TRIVET_KERNELS_HISTOGRAM_COUNTING_H

#include "kernels/histogram/edges.h"

/* With NULL bins, counts bytes by their value. */
trivet_status trivet_count_on_cpu(trivet_context *ctx, trivet_array counts, trivet_array in,
                                  const trivet_bins *bins);

#endif
