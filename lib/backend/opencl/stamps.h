/* The OpenCL back end's slots for timing its queue. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_STAMPS_H
#define TRIVET_LIB_BACKEND_OPENCL_STAMPS_H

#include "lib/backend/opencl/queue.h"

trivet_status trivet_opencl_stamp(void *handle, void **stamp, trivet_reason *why);
trivet_status trivet_opencl_measure(void *handle, double *seconds, void *from, void *to,
                                    trivet_reason *why);
trivet_status trivet_opencl_release_stamp(void *handle, void *stamp, trivet_reason *why);

/* Releases what the first stamp made. */
void trivet_opencl_end_stamping(trivet_opencl_queue *q);

#endif
