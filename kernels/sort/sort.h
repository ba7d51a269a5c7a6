#ifndef TRIVET_KERNELS_SORT_H
#define TRIVET_KERNELS_SORT_H

#include "kernels/common/order_host.h"

typedef struct trivet_pairs {
    trivet_array keys;
    trivet_array values; /* all zeros if there are only keys */
} trivet_pairs;

/* Scratch memory of the same types and length, in the same place. */
trivet_status trivet_spare_pairs(trivet_context *ctx, trivet_pairs *spare, trivet_pairs model);

/* Stable sorts of at least one pair. Kind is as in order_kind.h. They get all of their scratch
   memory before they move anything. */
trivet_status trivet_sort_on_gpu(trivet_context *ctx, trivet_pairs pairs, int kind);
trivet_status trivet_argsort_on_gpu(trivet_context *ctx, trivet_array indices, trivet_array keys,
                                    int kind);
trivet_status trivet_radix_sort_on_cpu(trivet_context *ctx, trivet_pairs pairs, int kind);

/* Needs no memory. Does nothing, and says so, if this CPU has no vector code for such keys. */
bool trivet_quicksort(const trivet_cpu *cpu, trivet_array keys, int kind);

#endif
