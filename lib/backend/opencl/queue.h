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
    cl_command_queue commands;
    _Atomic cl_int unreported; /* a failure of queued work, met by a call that cannot report it */
    struct trivet_opencl_object *objects;
} trivet_opencl_queue;

#endif
