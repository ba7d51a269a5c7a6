#ifndef TRIVET_KERNELS_REDUCE_CPU_H
#define TRIVET_KERNELS_REDUCE_CPU_H

#include "kernels/common/isa.h"
#include "lib/family.h"

/* At least one element of a, or as many products with b's. */
typedef struct trivet_cpu_terms {
    const void *a;
    const void *b;
    size_t count;
    trivet_op op;
    bool prefetches;
} trivet_cpu_terms;

/* Reduces at most a tile. A wide reducer adds, and gives a u64 or an f64. */
typedef void trivet_tile_reducer(trivet_element *result, const trivet_cpu_terms *tile);

/* For one type of input. Those of 64 bits have no wide reducers. */
typedef struct trivet_reducers {
    trivet_tile_reducer *reduce;
    trivet_tile_reducer *dot;
    trivet_tile_reducer *wide_sum;
    trivet_tile_reducer *wide_dot;
    /* The place of the first NaN, or else of the first extreme under TRIVET_MIN or TRIVET_MAX. */
    size_t (*find)(const trivet_cpu_terms *terms);
} trivet_reducers;

typedef struct trivet_reduce_code {
    const trivet_reducers *of_type[TRIVET_TYPE_LIMIT];
} trivet_reduce_code;

TRIVET_DECLARE_PER_ISA(trivet_reduce_code, trivet_reduce_cpu);

#endif
