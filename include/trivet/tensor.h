/**
 * @file
 * Tensors: views with a shape and strides, and copies between them.
 */
#ifndef TRIVET_TENSOR_H
#define TRIVET_TENSOR_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_MAX_RANK = 6
};

/** Rank 0 is one element. Strides are in elements. The array starts at the lowest address, so an
    axis with a negative stride has its index 0 at the far end. An input's strides may be 0, or
    overlap; an output that overlaps itself is refused. An output may lie in an input's gaps.

    Read the fields freely, but make views only with the functions below. Like all views, these
   never fail: a bad one is marked, and the call that receives it says what is wrong. They own
   nothing, so keep the array that trivet_alloc gave, and free that. */
typedef struct trivet_tensor {
    trivet_array array;
    size_t rank;
    size_t shape[TRIVET_MAX_RANK];
    ptrdiff_t strides[TRIVET_MAX_RANK];
    uint64_t reserved[2]; /**< private */
} trivet_tensor;

/**
 * Views an array as a tensor.
 *
 * It owns no memory, so keep the array that trivet_alloc gave, and free that.
 *
 * @param array It starts at the lowest address, must reach the highest, and may be longer.
 * @param rank The number of axes, from 0 to 6.
 * @param shape A length for each axis.
 * @param strides The elements between neighbours along each axis, which may be 0 or negative. NULL
 *     means dense and row-major, as in a C array.
 * @view
 */
TRIVET_API trivet_tensor trivet_as_tensor(trivet_array array, size_t rank, const size_t *shape,
                                          const ptrdiff_t *strides);

/**
 * Views an array as a tensor with one axis.
 *
 * @param array Any array.
 * @view
 */
TRIVET_API trivet_tensor trivet_array_as_tensor(trivet_array array);

/**
 * Views a matrix as a tensor of the shape (rows, columns).
 *
 * @param matrix Any matrix.
 * @view
 */
TRIVET_API trivet_tensor trivet_matrix_as_tensor(trivet_matrix matrix);

/**
 * Views an image as a tensor of the shape (height, width, channels).
 *
 * @param image Any image.
 * @view
 */
TRIVET_API trivet_tensor trivet_image_as_tensor(trivet_image image);

/**
 * Makes a constant input of rank 0, which can be broadcast to any shape.
 *
 * @param type Any element type.
 * @param value It is converted as trivet_convert does.
 * @view
 */
TRIVET_API trivet_tensor trivet_scalar_tensor(trivet_type type, double value);

/**
 * Views a tensor with its axes in another order.
 *
 * @param tensor Any tensor.
 * @param axes Axis i of the result is axis `axes[i]` of the tensor, and each is named once. NULL
 *     reverses them, as a transpose does.
 * @view
 */
TRIVET_API trivet_tensor trivet_permute(trivet_tensor tensor, const size_t *axes);

/**
 * Views some of a tensor's places along one axis.
 *
 * They are first, first + step, and so on.
 *
 * @param tensor Any tensor.
 * @param axis It counts from 0.
 * @param first The first place. If count is 0, it may be the axis's length.
 * @param count The number of places, which must all lie in the axis.
 * @param step A negative one goes backwards from first, and 0 is bad.
 * @view
 */
TRIVET_API trivet_tensor trivet_slice_axis(trivet_tensor tensor, size_t axis, size_t first,
                                           size_t count, ptrdiff_t step);

/**
 * Views a tensor under a larger shape, by repeating it.
 *
 * As in NumPy, the shapes are compared from their last axes. An axis that is missing, or has length
 * 1, is repeated with a stride of 0.
 *
 * @param tensor Any tensor.
 * @param rank The new number of axes, up to 6.
 * @param shape A length for each.
 * @view
 */
TRIVET_API trivet_tensor trivet_broadcast(trivet_tensor tensor, size_t rank, const size_t *shape);

/**
 * Views a tensor's elements, in row-major order, under another shape.
 *
 * Axes of length 1 can always be added and dropped. The view is bad if no strides can give the
 * shape; copy the tensor first.
 *
 * @param tensor Any tensor.
 * @param rank The new number of axes, up to 6.
 * @param shape A length for each, whose product is the number of elements.
 * @view
 */
TRIVET_API trivet_tensor trivet_reshape(trivet_tensor tensor, size_t rank, const size_t *shape);

/**
 * Copies between any two layouts.
 *
 * @context
 * @param out Of any type.
 * @param in It has out's type, and is broadcast to out's shape, so this call can also fill.
 * @noflags
 * @overlap Out may be exactly in, and otherwise shares no element with it.
 * @statuses
 */
TRIVET_API trivet_status trivet_copy_tensor(trivet_context *ctx, trivet_tensor out,
                                            trivet_tensor in, unsigned flags);

/**
 * Converts between any two types and layouts.
 *
 * The values are those that trivet_convert gives.
 *
 * @context
 * @param out Of any type.
 * @param in Of any type. It is broadcast to out's shape.
 * @param flags 0, or TRIVET_TOWARD_ZERO if out holds integers.
 * @overlap Out may be exactly in, if their elements have one size. Otherwise it shares no element
 *     with it.
 * @statuses
 */
TRIVET_API trivet_status trivet_convert_tensor(trivet_context *ctx, trivet_tensor out,
                                               trivet_tensor in, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
