/* Runs a built-in that has "#pragma trivet elementwise", where the context works. */
#ifndef TRIVET_KERNELS_MAP_H
#define TRIVET_KERNELS_MAP_H

#include "lib/family.h"

/* The kernel's first parameter is its output, whose length is the range. Item i uses element i of
   each array, or the only element of an array of length 1. The arrays whose bits are set in
   whole_arrays, by parameter number, are indexed freely instead. */
trivet_status trivet_map(trivet_context *ctx, const trivet_kernel *kernel, unsigned whole_arrays,
                         const void *const *arguments);

#endif
