/* Finding even bins, built for each instruction set. The edges are worked out as they are needed.
 */
#ifndef TRIVET_KERNELS_HISTOGRAM_CPU_H
#define TRIVET_KERNELS_HISTOGRAM_CPU_H

#include "kernels/common/isa.h"

enum {
    LOCATED_AT_ONCE = 256
};

typedef struct trivet_even_bins {
    double lower;
    double upper;
    double count;
    double scale; /* bins per unit */
    double error; /* bounds how many bins rounding can move an edge or a guess */
} trivet_even_bins;

/* Of up to LOCATED_AT_ONCE elements, writes the bins of those that have one, and says how many. */
typedef size_t trivet_locator(int32_t *found, const void *in, size_t count,
                              const trivet_even_bins *bins);

typedef struct trivet_histogram_code {
    trivet_locator *locate[TRIVET_TYPE_LIMIT];
} trivet_histogram_code;

TRIVET_DECLARE_PER_ISA(trivet_histogram_code, trivet_histogram_cpu);

#endif
