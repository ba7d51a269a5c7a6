#ifndef TRIVET_KERNELS_REDUCE_H
#define TRIVET_KERNELS_REDUCE_H

#include "lib/job.h"

/* For checked arrays that are both on the host, or both on the context's GPU. */
trivet_status trivet_reduce_array(trivet_context *ctx, trivet_array out, trivet_op op,
                                  trivet_array in);

#endif
