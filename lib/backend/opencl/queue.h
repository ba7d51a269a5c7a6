#ifndef TRIVET_LIB_BACKEND_OPENCL_QUEUE_H
#define TRIVET_LIB_BACKEND_OPENCL_QUEUE_H

#include "lib/backend/opencl/devices.h"

#include <stdatomic.h>

typedef struct trivet_opencl_queue {
    const trivet_opencl_functions *cl;
    trivet_opencl_device device;
    trivet_facts facts;
    cl_ulong max_allocation;
    cl_context context;
    _Atomic(cl_command_queue) commands; /* the first stamp may replace it */
    bool is_exposed;                    /* to the application */
    /* For stamps; NULL until the first. */
    cl_mem stamp_memory;
    cl_command_queue timed;    /* has profiling, and may be commands itself */
    cl_command_queue replaced; /* kept, since another thread may be unpinning through it */
    _Atomic cl_int unreported; /* a failure of queued work, met by a call that cannot report it */
    struct trivet_opencl_object *objects;
} trivet_opencl_queue;

#endif
