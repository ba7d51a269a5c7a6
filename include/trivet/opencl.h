/* Working beside the application's own OpenCL code. Opt-in: trivet.h does not include this.
   It needs no OpenCL header, and each call refuses a context on another back end. */
#ifndef TRIVET_OPENCL_H
#define TRIVET_OPENCL_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* The types behind cl_context, cl_device_id, cl_command_queue and cl_mem. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the tags are OpenCL's */
typedef struct _cl_context *trivet_opencl_context;
typedef struct _cl_device_id *trivet_opencl_device_id;
typedef struct _cl_command_queue *trivet_opencl_queue;
typedef struct _cl_mem *trivet_opencl_mem;
/* NOLINTEND(bugprone-reserved-identifier) */

/* Opens a context on the application's in-order queue, and retains the queue.
   The options' selector is ignored; options may be NULL. */
TRIVET_API trivet_status trivet_opencl_open(trivet_context **ctx, trivet_opencl_queue queue,
                                            const trivet_options *options);

/* The context's OpenCL objects, not retained. Any of the pointers may be NULL. */
TRIVET_API trivet_status trivet_opencl_get_queue(trivet_context *ctx,
                                                 trivet_opencl_context *context,
                                                 trivet_opencl_device_id *device,
                                                 trivet_opencl_queue *queue);

/* The view's buffer, not retained, and its first element's offset in it, in elements.
   A complex view that trivet_as_type left between two whole offsets is refused. */
TRIVET_API trivet_status trivet_opencl_get_mem(trivet_array array, trivet_opencl_mem *mem,
                                               size_t *offset);

/* A view of the start of the application's buffer, which must outlive it.
   trivet_free ends the view, and leaves the buffer. */
TRIVET_API trivet_status trivet_opencl_wrap(trivet_context *ctx, trivet_array *array,
                                            trivet_opencl_mem mem, trivet_type type, size_t count);

TRIVET_END_DECLARATIONS

#endif
