/* Queues a kernel on a GPU. Arguments point to values, and to arrays on that device. */
#ifndef TRIVET_LIB_DISPATCH_H
#define TRIVET_LIB_DISPATCH_H

#include <trivet/generated.h>

/* For built-in group kernels, whose families plan their own launches. */
typedef struct trivet_grid {
    size_t groups;
    uint32_t group_size;
} trivet_grid;

trivet_status trivet_dispatch_grid(trivet_context *ctx, const trivet_kernel *kernel,
                                   trivet_grid grid, const void *const *arguments);

trivet_status trivet_dispatch_range(trivet_context *ctx, const trivet_kernel *kernel,
                                    trivet_range range, const void *const *arguments);

#endif
