/**
 * @file
 * Arrays: small typed views of host or device memory, passed by value.
 */
#ifndef TRIVET_ARRAY_H
#define TRIVET_ARRAY_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/** Read the fields freely, but make views only with the functions below.
    All zeros is a valid empty array. */
typedef struct trivet_array {
    void *data;                   /**< the first element in host memory; else NULL */
    struct trivet_buffer *buffer; /**< the device memory; else NULL */
    size_t offset;                /**< bytes from the start of the device memory */
    size_t count;                 /**< elements */
    trivet_type type;
    uint16_t flags;       /**< private: constness and ownership */
    uint16_t flaw;        /**< not 0 in a bad view; the call that receives it says what is wrong */
    uint64_t serial;      /**< private: tells live device memory from freed */
    uint64_t reserved[2]; /**< private: a scalar's value, or what is wrong with a slice */
} trivet_array;

/** Row-major. Element (r, c) is array[r * row_stride + c]. */
typedef struct trivet_matrix {
    trivet_array array;
    size_t rows;
    size_t columns;
    size_t row_stride;    /**< elements */
    uint64_t reserved[2]; /**< zero */
} trivet_matrix;

/** Rows of pixels, each of one to four interleaved channels. */
typedef struct trivet_image {
    trivet_array array;
    size_t width;
    size_t height;
    size_t channels;
    size_t row_bytes;
    uint64_t reserved[2]; /**< zero */
} trivet_image;

/**
 * Makes an array of the caller's host memory.
 *
 * The caller still owns the memory. The macro trivet_host does the same, and takes the type from
 * the pointer.
 *
 * @param data The first element, aligned for the type.
 * @param type Any element type.
 * @param count The number of elements.
 * @view
 */
TRIVET_API trivet_array trivet_view(void *data, trivet_type type, size_t count);

/**
 * Makes an array of host memory that must not be changed.
 *
 * It is as trivet_view gives it, but is refused as an output.
 *
 * @param data The first element, aligned for the type.
 * @param type Any element type.
 * @param count The number of elements.
 * @view
 */
TRIVET_API trivet_array trivet_const_view(const void *data, trivet_type type, size_t count);

/**
 * Makes a view of part of an array.
 *
 * A part that does not fit is never clamped, and makes the view bad. The view owns no memory.
 *
 * @param array Any array.
 * @param first The part's first element.
 * @param count Its number of elements.
 * @view
 */
TRIVET_API trivet_array trivet_slice(trivet_array array, size_t first, size_t count);

/**
 * Makes a constant input of length 1.
 *
 * A scalar carries its value. It is neither on the host nor on a device, and serves as any input,
 * so a call with it and device arrays is queued.
 *
 * @param type Any element type.
 * @param value It is converted as trivet_convert does.
 * @view
 */
TRIVET_API trivet_array trivet_scalar(trivet_type type, double value);

/**
 * Makes a constant input of length 1, from the bytes of one element.
 *
 * It is as trivet_scalar gives it, but is exact for large integers and complex numbers too.
 *
 * @param type Any element type.
 * @param value One element of that type, which is copied.
 * @view
 */
TRIVET_API trivet_array trivet_scalar_of(trivet_type type, const void *value);

/**
 * Views the bytes of an array as elements of another type.
 *
 * Nothing is converted. The view is const if the array is, and owns no memory.
 *
 * @param array Its bytes must be a whole number of the new elements, and be aligned for them.
 * @param type Any element type.
 * @view
 */
TRIVET_API trivet_array trivet_as_type(trivet_array array, trivet_type type);

/**
 * Views an array as a row-major matrix.
 *
 * Keep the array that trivet_alloc gave, and free that, since freeing the matrix's array frees no
 * memory.
 *
 * @param array It must reach the last element. The last row needs no padding after it.
 * @param rows The number of rows.
 * @param columns The number of elements in a row.
 * @param row_stride The elements from the start of one row to that of the next, at least columns.
 * @view
 */
TRIVET_API trivet_matrix trivet_as_matrix(trivet_array array, size_t rows, size_t columns,
                                          size_t row_stride);

/**
 * Views an array as an image with interleaved channels.
 *
 * Keep the array that trivet_alloc gave, and free that, since freeing the image's array frees no
 * memory.
 *
 * @param array It must reach the last sample. The last row needs no padding after it.
 * @param width The pixels in a row.
 * @param height The number of rows.
 * @param channels From 1 to 4.
 * @param row_bytes The bytes from the start of one row to that of the next, a whole number of
 *     samples that holds at least a row.
 * @view
 */
TRIVET_API trivet_image trivet_as_image(trivet_array array, size_t width, size_t height,
                                        size_t channels, size_t row_bytes);

/**
 * Allocates an array on the context's device.
 *
 * The memory is not initialised. The context reuses that of freed arrays, without waiting for
 * queued work, until trivet_trim gives it back.
 *
 * @context
 * @param array It receives the array, which trivet_free frees, or an empty one on failure.
 * @param type Any element type.
 * @param count The number of elements.
 * @return TRIVET_OK; TRIVET_ERROR_MEMORY if there is too little; TRIVET_ERROR_ARGUMENT; or
 *     TRIVET_ERROR_DEVICE.
 */
TRIVET_API trivet_status trivet_alloc(trivet_context *ctx, trivet_array *array, trivet_type type,
                                      size_t count);

/**
 * Allocates host memory that the context's device copies at full speed.
 *
 * The memory is at the array's data, and is not initialised. Where the device cannot pin it, it is
 * ordinary memory. A forked child must not touch it.
 *
 * @context
 * @param array It receives the array, which trivet_free frees, or an empty one on failure.
 * @param type Any element type.
 * @param count The number of elements.
 * @return TRIVET_OK; TRIVET_ERROR_MEMORY if there is too little; TRIVET_ERROR_ARGUMENT; or
 *     TRIVET_ERROR_DEVICE in a forked child that inherited a context on a GPU.
 */
TRIVET_API trivet_status trivet_alloc_pinned(trivet_context *ctx, trivet_array *array,
                                             trivet_type type, size_t count);

/**
 * Frees an array, and empties it.
 *
 * Only the array that trivet_alloc or trivet_alloc_pinned gave owns memory. A slice, or the array
 * inside a matrix or an image, frees nothing. This is safe with work queued, and after
 * trivet_close. Other views of freed device memory are refused from then on.
 *
 * @param array The array to free.
 */
TRIVET_API void trivet_free(trivet_array *array);

/**
 * Copies one array to another.
 *
 * Either may be on the host, or belong to any open context that no other thread is using.
 *
 * @context
 * @param out It has in's type and length.
 * @param in Of any type.
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_copy(trivet_context *ctx, trivet_array out, trivet_array in);

TRIVET_END_DECLARATIONS

#endif
