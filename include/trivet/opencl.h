/**
 * @file
 * Working beside the application's own OpenCL code. Opt-in: trivet.h does not include this. It
 * needs no OpenCL header, and each call refuses a context on another back end.
 */
#ifndef TRIVET_OPENCL_H
#define TRIVET_OPENCL_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* NOLINTBEGIN(bugprone-reserved-identifier): the tags are OpenCL's */
typedef struct _cl_context *trivet_opencl_context;     /**< the same type as cl_context */
typedef struct _cl_device_id *trivet_opencl_device_id; /**< the same type as cl_device_id */
typedef struct _cl_command_queue *trivet_opencl_queue; /**< the same type as cl_command_queue */
typedef struct _cl_mem *trivet_opencl_mem;             /**< the same type as cl_mem */
/* NOLINTEND(bugprone-reserved-identifier) */

/**
 * Opens a context on the application's OpenCL queue.
 *
 * @param ctx It receives the context, or NULL on failure.
 * @param queue An in-order queue, which is retained.
 * @param options As for trivet_open_with, but the selector is ignored. They may be NULL.
 * @return The statuses of trivet_open, or TRIVET_ERROR_DEVICE if the driver fails. A queue that is
 *     out of order, or is on a sub-device, gives TRIVET_ERROR_ARGUMENT.
 */
TRIVET_API trivet_status trivet_opencl_open(trivet_context **ctx, trivet_opencl_queue queue,
                                            const trivet_options *options);

/**
 * Gives a context's OpenCL objects, without retaining them.
 *
 * @param ctx A context on OpenCL.
 * @param context It receives the cl_context, unless it is NULL.
 * @param device It receives the cl_device_id, unless it is NULL.
 * @param queue It receives the cl_command_queue, unless it is NULL.
 * @return TRIVET_OK, or an error if the context is on another back end.
 */
TRIVET_API trivet_status trivet_opencl_get_queue(trivet_context *ctx,
                                                 trivet_opencl_context *context,
                                                 trivet_opencl_device_id *device,
                                                 trivet_opencl_queue *queue);

/**
 * Gives an array's OpenCL buffer, without retaining it.
 *
 * @param array An array on an OpenCL device, or an empty one on the host, which gives NULL. A
 *     complex view that trivet_as_type left between two whole offsets is refused.
 * @param mem It receives the cl_mem.
 * @param offset It receives the place of the array's first element in the buffer, in elements.
 * @return TRIVET_OK, or an error if the array is anywhere else, or is a bad view.
 */
TRIVET_API trivet_status trivet_opencl_get_mem(trivet_array array, trivet_opencl_mem *mem,
                                               size_t *offset);

/**
 * Makes an array of the start of the application's OpenCL buffer.
 *
 * trivet_free ends the view, and leaves the buffer.
 *
 * @param ctx A context on OpenCL.
 * @param array It receives the view.
 * @param mem A buffer of the context's cl_context, which must outlive the view.
 * @param type Any element type.
 * @param count The number of elements.
 * @return TRIVET_OK, or an error if the context is on another back end or the buffer does not suit
 *     it.
 */
TRIVET_API trivet_status trivet_opencl_wrap(trivet_context *ctx, trivet_array *array,
                                            trivet_opencl_mem mem, trivet_type type, size_t count);

TRIVET_END_DECLARATIONS

#endif
