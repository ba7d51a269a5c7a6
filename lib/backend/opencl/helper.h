/* OpenCL drivers are first listed in a short-lived helper process, so that one which aborts or
   hangs cannot take the application with it, and one that is not chosen never enters it. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_HELPER_H
#define TRIVET_LIB_BACKEND_OPENCL_HELPER_H

#include "lib/backend/opencl/devices.h"
#include "lib/backend/opencl/listing_cache.h"

/* What the helper writes to its standard output, as bytes: it is of the same build as the library.
 */
typedef struct trivet_opencl_report {
    uint32_t abi;
    uint32_t count;
    trivet_reason why; /* if there are none */
    trivet_opencl_inputs inputs;
    trivet_facts devices[TRIVET_MAX_OPENCL_DEVICES];
} trivet_opencl_report;

/* Whether an earlier start found no GPU, with nothing changed since. */
bool trivet_opencl_has_cached_no_gpu(trivet_reason *why);

trivet_status trivet_opencl_helper_count_devices(size_t *count, trivet_reason *why);
trivet_status trivet_opencl_helper_describe(size_t device, trivet_facts *facts, trivet_reason *why);

/* Loads the drivers into this process, and finds the device that the helper described. */
trivet_status trivet_opencl_helper_get_device(size_t device, trivet_opencl_device *result,
                                              trivet_reason *why);

#endif
