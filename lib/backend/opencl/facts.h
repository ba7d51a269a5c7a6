/* What a driver says of a device. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_FACTS_H
#define TRIVET_LIB_BACKEND_OPENCL_FACTS_H

#include "lib/backend/opencl/devices.h"

trivet_status trivet_opencl_ask(const trivet_opencl_device *device, cl_device_info question,
                                void *answer, size_t size, trivet_reason *why);

/* Fills in all the facts but the flaw, and the driver and number of the origin. */
trivet_status trivet_opencl_describe(const trivet_opencl_device *device, trivet_facts *facts,
                                     trivet_reason *why);

#endif
