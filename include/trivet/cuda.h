/**
 * @file
 * Working beside the application's own CUDA code. Opt-in: trivet.h does not include this. It needs
 * no CUDA header, and each call refuses a context on another back end.
 */
#ifndef TRIVET_CUDA_H
#define TRIVET_CUDA_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/** The type behind both cudaStream_t and CUstream. */
typedef struct CUstream_st *trivet_cuda_stream;

/**
 * Opens a context whose queue is the application's CUDA stream.
 *
 * @param ctx It receives the context, or NULL on failure.
 * @param device CUDA's number for the device.
 * @param stream A stream in the device's primary context, which must outlive ctx and its arrays; or
 *     NULL for the legacy default stream.
 * @param options As for trivet_open_with, but the selector is ignored. They may be NULL.
 * @return The statuses of trivet_open, or TRIVET_ERROR_DEVICE if the driver fails. A stream in
 *     another CUDA context gives TRIVET_ERROR_ARGUMENT.
 */
TRIVET_API trivet_status trivet_cuda_open(trivet_context **ctx, int device,
                                          trivet_cuda_stream stream, const trivet_options *options);

/**
 * Gives a context's CUDA device and stream.
 *
 * @param ctx A context on CUDA.
 * @param device It receives the device's number, unless it is NULL.
 * @param stream It receives the stream, unless it is NULL.
 * @return TRIVET_OK, or an error if the context is on another back end.
 */
TRIVET_API trivet_status trivet_cuda_get_stream(trivet_context *ctx, int *device,
                                                trivet_cuda_stream *stream);

/**
 * Gives the device address of an array's first element.
 *
 * @param array An array on a CUDA device, or an empty one on the host, which gives NULL.
 * @param pointer It receives the address.
 * @return TRIVET_OK, or an error if the array is anywhere else, or is a bad view.
 */
TRIVET_API trivet_status trivet_cuda_get_pointer(trivet_array array, void **pointer);

/**
 * Makes an array of the application's CUDA memory.
 *
 * trivet_free ends the view, and leaves the memory.
 *
 * @param ctx A context on CUDA.
 * @param array It receives the view.
 * @param pointer The first element, in the memory of the context's device.
 * @param type Any element type.
 * @param count The number of elements.
 * @return TRIVET_OK, or an error if the context is on another back end or the memory is not its
 *     device's.
 */
TRIVET_API trivet_status trivet_cuda_wrap(trivet_context *ctx, trivet_array *array, void *pointer,
                                          trivet_type type, size_t count);

TRIVET_END_DECLARATIONS

#endif
