/* Working beside the application's own CUDA code. Opt-in: trivet.h does not include this.
   It needs no CUDA header, and each call refuses a context on another back end. */
#ifndef TRIVET_CUDA_H
#define TRIVET_CUDA_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* The type behind both cudaStream_t and CUstream. */
typedef struct CUstream_st *trivet_cuda_stream;

/* Opens a context whose queue is the application's stream, which may be NULL for the legacy
   default stream. It must be in the device's primary context, and outlive ctx and its arrays.
   The options' selector is ignored; options may be NULL. */
TRIVET_API trivet_status trivet_cuda_open(trivet_context **ctx, int device,
                                          trivet_cuda_stream stream, const trivet_options *options);

/* The context's device number and stream. Either pointer may be NULL. */
TRIVET_API trivet_status trivet_cuda_get_stream(trivet_context *ctx, int *device,
                                                trivet_cuda_stream *stream);

/* The device address of the view's first element. */
TRIVET_API trivet_status trivet_cuda_get_pointer(trivet_array array, void **pointer);

/* A view of the application's device memory. trivet_free ends the view, and leaves the memory. */
TRIVET_API trivet_status trivet_cuda_wrap(trivet_context *ctx, trivet_array *array, void *pointer,
                                          trivet_type type, size_t count);

TRIVET_END_DECLARATIONS

#endif
