/* Built OpenCL programs, and failures to build them, kept from one process to the next. */
#ifndef TRIVET_LIB_DEVICE_BINARY_CACHE_H
#define TRIVET_LIB_DEVICE_BINARY_CACHE_H

#include "lib/device/binary.h"

/* From the cache, or else from the helper process. Fails only if the host is out of memory. */
trivet_status trivet_obtain_binary(trivet_context *ctx, const trivet_kernel *kernel,
                                   trivet_binary **binary);

/* So that the next request builds it again. */
void trivet_discard_binary(trivet_context *ctx, const trivet_kernel *kernel);

/* The same, if what is cached is a failure. */
void trivet_discard_failure(trivet_context *ctx, const trivet_kernel *kernel);

#endif
