/* Listing OpenCL devices in this process, which loads their drivers into it. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_DEVICES_H
#define TRIVET_LIB_BACKEND_OPENCL_DEVICES_H

#include "lib/backend/opencl/loader.h"

#define TRIVET_OPENCL_NO_DEVICE                                                                    \
    "the installed OpenCL drivers find no device; install the one for your GPU, and see that "     \
    "this user may open it (often the group render or video)"

enum {
    TRIVET_MAX_OPENCL_DRIVERS = 16,
    TRIVET_MAX_OPENCL_DEVICES = 64
};

typedef struct trivet_opencl_device {
    const trivet_opencl_functions *cl;
    cl_platform_id platform;
    cl_device_id id;
} trivet_opencl_device;

typedef struct trivet_opencl_listing {
    trivet_opencl_functions cl;
    bool has_erred; /* a driver did, so another listing might find more */
    size_t count;
    trivet_opencl_device devices[TRIVET_MAX_OPENCL_DEVICES];
} trivet_opencl_listing;

/* The devices of one driver, or of all if that is "", in the loader's order. Each listing is made
   once, and lasts. It fails rather than count none, but may set *listing all the same. */
trivet_status trivet_opencl_list(const char *driver, const trivet_opencl_listing **listing,
                                 trivet_reason *why);

trivet_status trivet_opencl_identify(trivet_native *native, trivet_reason *why);

#endif
