/* Remembering between runs that OpenCL has no GPU here, since listing a CPU driver is slow.

   The cache lists what the drivers consulted, one to a line: "$NAME" for a variable, or the path of
   a library. It counts only while a fingerprint of all those, of the machine's devices and of the
   hour still matches. So one that is stale or damaged is simply not believed. Linux only. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_LISTING_CACHE_H
#define TRIVET_LIB_BACKEND_OPENCL_LISTING_CACHE_H

#include "lib/base/reason.h"

#include <stdbool.h>

typedef struct trivet_opencl_inputs {
    char lines[12 << 10]; /* "" if they are not all known */
} trivet_opencl_inputs;

bool trivet_load_no_gpu(trivet_reason *why);

/* These do nothing where the cache folder cannot be written. */
void trivet_store_no_gpu(const trivet_opencl_inputs *inputs, const trivet_reason *why);
void trivet_remove_no_gpu(void);

#endif
