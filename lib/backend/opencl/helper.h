/* OpenCL drivers are listed in the helper process, so that one which aborts or hangs cannot take
   the application with it, and one that is not chosen never enters it. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_HELPER_H
#define TRIVET_LIB_BACKEND_OPENCL_HELPER_H

#include "lib/backend/opencl/devices.h"
#include "lib/backend/opencl/listing_cache.h"

/* The helper sends this before it opens any driver. */
typedef struct trivet_opencl_drivers {
    uint32_t abi;
    uint32_t count; /* 0 where the system does not keep .icd files */
    struct {
        char icd_file[256];
        char library[256];
    } at[TRIVET_MAX_OPENCL_DRIVERS];
} trivet_opencl_drivers;

/* Then it sends one byte when it has listed the devices, and this. */
typedef struct trivet_opencl_report {
    uint32_t count;
    trivet_reason why; /* if there are none */
    trivet_opencl_inputs inputs;
    trivet_facts devices[TRIVET_MAX_OPENCL_DEVICES];
} trivet_opencl_report;

/* Whether an earlier start found no GPU, with nothing changed since. */
bool trivet_opencl_has_cached_no_gpu(trivet_reason *why);

trivet_status trivet_opencl_helper_count_devices(size_t *count, trivet_reason *why);
trivet_status trivet_opencl_helper_describe(size_t device, trivet_facts *facts, trivet_reason *why);

#endif
