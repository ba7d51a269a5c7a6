#ifndef TRIVET_KERNELS_SCAN_H
#define TRIVET_KERNELS_SCAN_H

#include "lib/job.h"

typedef struct trivet_scan_kind {
    trivet_op op;
    bool is_exclusive;
} trivet_scan_kind;

/* For checked, non-empty arrays that are both on the host, or both on the context's GPU. */
trivet_status trivet_scan_on_cpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                 trivet_scan_kind kind);
trivet_status trivet_scan_on_gpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                 trivet_scan_kind kind);

#endif
