/* Arrays: small typed views of host or device memory, passed by value. */
#ifndef TRIVET_ARRAY_H
#define TRIVET_ARRAY_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/* Read the fields freely, but make views only with the functions below.
   All zeros is a valid empty array. */
typedef struct trivet_array {
    void *data;                   /* the first element in host memory; else NULL */
    struct trivet_buffer *buffer; /* the device memory; else NULL */
    size_t offset;                /* bytes from the start of the device memory */
    size_t count;                 /* elements */
    trivet_type type;
    uint16_t flags;       /* private: constness and ownership */
    uint16_t flaw;        /* not 0 in a bad view; the call that receives it says what is wrong */
    uint64_t serial;      /* private: tells live device memory from freed */
    uint64_t reserved[2]; /* private: a scalar's value; else zero */
} trivet_array;

/* Row-major. Element (r, c) is array[r * row_stride + c]. */
typedef struct trivet_matrix {
    trivet_array array;
    size_t rows;
    size_t columns;
    size_t row_stride;    /* elements */
    uint64_t reserved[2]; /* zero */
} trivet_matrix;

/* Rows of pixels, each of one to four interleaved channels. */
typedef struct trivet_image {
    trivet_array array;
    size_t width;
    size_t height;
    size_t channels;
    size_t row_bytes;
    uint64_t reserved[2]; /* zero */
} trivet_image;

/* Views never fail and never clamp: a bad one is marked. The caller still owns the memory,
   which must be aligned for its type. A const view is refused as an output. */
TRIVET_API trivet_array trivet_view(void *data, trivet_type type, size_t count);
TRIVET_API trivet_array trivet_const_view(const void *data, trivet_type type, size_t count);
TRIVET_API trivet_array trivet_slice(trivet_array array, size_t first, size_t count);

/* A const input of length 1 that carries its value. It is neither on the host nor on a device, and
   serves as any input, so a call with it and device arrays is queued. The first converts the value
   as trivet_convert does; the second copies one element of the type exactly. */
TRIVET_API trivet_array trivet_scalar(trivet_type type, double value);
TRIVET_API trivet_array trivet_scalar_of(trivet_type type, const void *value);

/* The same bytes as elements of another type. The view is marked unless they are a whole number of
   those, and aligned for them. It is const if the array is, and owns nothing. */
TRIVET_API trivet_array trivet_as_type(trivet_array array, trivet_type type);

/* The last row needs no padding after it. As a slice does, these views own nothing: keep the array
   that trivet_alloc gave, and free that, since trivet_free(&matrix.array) frees no memory. */
TRIVET_API trivet_matrix trivet_as_matrix(trivet_array array, size_t rows, size_t columns,
                                          size_t row_stride);
TRIVET_API trivet_image trivet_as_image(trivet_array array, size_t width, size_t height,
                                        size_t channels, size_t row_bytes);

/* Uninitialised memory on the context's device. On failure *array is empty. The context reuses the
   memory of freed arrays, without waiting for queued work, until trivet_trim gives it back. */
TRIVET_API trivet_status trivet_alloc(trivet_context *ctx, trivet_array *array, trivet_type type,
                                      size_t count);

/* Uninitialised host memory at array->data, which the context's device copies at full speed.
   Where the device cannot pin it, it is ordinary memory. A forked child must not touch it. */
TRIVET_API trivet_status trivet_alloc_pinned(trivet_context *ctx, trivet_array *array,
                                             trivet_type type, size_t count);

/* Empties *array, and frees the memory if one of these two gave this view. A slice, or the array
   inside a matrix or an image, frees nothing. Safe with work queued and after trivet_close. Other
   views of freed device memory are refused. */
TRIVET_API void trivet_free(trivet_array *array);

/* Copies between arrays of one type and length. Either may be on the host, or belong to any open
   context that no other thread is using. */
TRIVET_API trivet_status trivet_copy(trivet_context *ctx, trivet_array out, trivet_array in);

TRIVET_END_DECLARATIONS

#endif
