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

/* For up to LOCATED_AT_ONCE elements, writes twice the bin plus 1, or 0 if there is no bin. */
typedef void trivet_locator(int32_t *found, const void *in, size_t count,
                            const trivet_even_bins *bins);

typedef struct trivet_histogram_code {
    trivet_locator *locate[TRIVET_TYPE_LIMIT];
} trivet_histogram_code;

TRIVET_DECLARE_PER_ISA(trivet_histogram_code, trivet_histogram_cpu);

#endif
