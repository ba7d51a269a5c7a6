#ifndef TRIVET_KERNELS_REDUCE_EXTREME_H
#define TRIVET_KERNELS_REDUCE_EXTREME_H

#include "kernels/common/isa.h"
#include "lib/family.h"

typedef struct trivet_extreme {
    uint64_t rank; /* as in extreme_rank.h */
    size_t place;
} trivet_extreme;

/* Replaces *best if an element from first to end has a lower rank. */
typedef void trivet_extreme_finder(trivet_extreme *best, const void *in, size_t first, size_t end,
                                   int kind);

typedef struct trivet_extreme_code {
    trivet_extreme_finder *of_type[TRIVET_TYPE_LIMIT];
} trivet_extreme_code;

TRIVET_DECLARE_PER_ISA(trivet_extreme_code, trivet_extreme_cpu);

#endif
