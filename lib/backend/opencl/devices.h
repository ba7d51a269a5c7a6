/* The OpenCL devices of all platforms, numbered in the loader's order.
   Asking loads every driver into the process that asks. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_DEVICES_H
#define TRIVET_LIB_BACKEND_OPENCL_DEVICES_H

#include "lib/backend/opencl/loader.h"

enum {
    TRIVET_MAX_OPENCL_DEVICES = 64
};

typedef struct trivet_opencl_device {
    cl_platform_id platform;
    cl_device_id id;
    cl_ulong memory;
    cl_ulong max_allocation;
    bool rounds_division; /* it can be asked for correctly rounded f32 divide and root */
} trivet_opencl_device;

trivet_status trivet_opencl_count_devices(size_t *count, trivet_reason *why);
bool trivet_opencl_listing_erred(void);
trivet_status trivet_opencl_describe(size_t device, trivet_facts *facts, trivet_reason *why);
trivet_status trivet_opencl_get_device(size_t device, trivet_opencl_device *result,
                                       trivet_reason *why);
trivet_status trivet_opencl_identify(trivet_native *native, trivet_reason *why);

#endif
