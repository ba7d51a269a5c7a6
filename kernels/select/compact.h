#ifndef TRIVET_KERNELS_SELECT_COMPACT_H
#define TRIVET_KERNELS_SELECT_COMPACT_H

#include "kernels/common/checks.h"
#include "kernels/common/order_host.h"
#include "kernels/select/shape.h"

typedef struct trivet_selection {
    trivet_array out;
    trivet_array places; /* u64: where the kept elements were; may be empty */
    trivet_array count;
    trivet_array in;   /* not empty, and apart from the outputs */
    trivet_array test; /* the mask, or the value to compare with */
    int rule;
    int comparison;
} trivet_selection;

/* The arrays are where the context works. */
trivet_status trivet_compact(trivet_context *ctx, const trivet_selection *selection);

#endif
