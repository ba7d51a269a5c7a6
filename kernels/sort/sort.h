#ifndef TRIVET_KERNELS_SORT_H
#define TRIVET_KERNELS_SORT_H

#include "kernels/common/order_host.h"

typedef struct trivet_pairs {
    trivet_array keys;
    trivet_array values; /* all zeros if there are only keys */
} trivet_pairs;

/* Scratch memory of the same types and length, in the same place. */
trivet_status trivet_spare_pairs(trivet_context *ctx, trivet_pairs *spare, trivet_pairs model);

/* A stable sort of at least one pair. Kind is as in order_kind.h. It gets all of its scratch
   memory before it moves anything. */
trivet_status trivet_sort_on_gpu(trivet_context *ctx, trivet_pairs pairs, int kind);

#endif
