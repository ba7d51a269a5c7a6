#ifndef TRIVET_KERNELS_REDUCE_CPU_H
#define TRIVET_KERNELS_REDUCE_CPU_H

#include "kernels/common/isa.h"
#include "lib/family.h"

/* Reduces one tile, of at least one element, to *result. */
typedef void trivet_tile_reducer(void *result, const void *tile, size_t count, trivet_op op);

typedef void trivet_multiplier(void *products, const void *a, const void *b, size_t count);

/* By the input's type. */
typedef struct trivet_reduce_code {
    trivet_tile_reducer *same[TRIVET_TYPE_LIMIT];
    trivet_tile_reducer *wide_sum[TRIVET_TYPE_LIMIT]; /* into u64 or f64 */
    trivet_multiplier *multiply[TRIVET_TYPE_LIMIT];
} trivet_reduce_code;

TRIVET_DECLARE_PER_ISA(trivet_reduce_code, trivet_reduce_cpu);

#endif
