/**
 * @file
 * Calls along one axis of a tensor. A line is the elements that differ only in their place along
 * the axis. Its results never depend on the strides, or on the other lines.
 *
 * Axes count up from 0. An output has in's shape, unless its call says how long the axis is. Where
 * a line gives one result, that length is 1, so that the output broadcasts against in.
 */
#ifndef TRIVET_AXIS_H
#define TRIVET_AXIS_H

#include <trivet/reduce.h>
#include <trivet/sort.h>
#include <trivet/tensor.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_SKIP_NAN = 16, /**< trivet_mean, trivet_variance and trivet_quantiles: leave NaNs out */
    TRIVET_SMALLEST = 32  /**< trivet_top_k: the least elements, and not the greatest */
};

/**
 * Reduces each line of a tensor along an axis.
 *
 * Each gets the bits that trivet_reduce gives for it, but for a NaN's sign and payload. So an empty
 * axis gives the identity.
 *
 * @context
 * @param out It has in's shape, but a length of 1 along the axis. Its type is in's, or in a sum a
 *     wider one, as for trivet_reduce.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in Of integers, f32 or f64.
 * @axis @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_reduce_axis(trivet_context *ctx, trivet_tensor out, trivet_op op,
                                            trivet_tensor in, size_t axis, unsigned flags);

/**
 * Scans each line of a tensor along an axis.
 *
 * Each gets the bits that trivet_scan gives for it, but for a NaN's sign and payload.
 *
 * @context
 * @param out It has in's shape. Its type is in's, or with any op a wider one, as for trivet_scan.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in Of integers, f32 or f64.
 * @axis
 * @param flags 0, or TRIVET_EXCLUSIVE.
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses
 */
TRIVET_API trivet_status trivet_scan_axis(trivet_context *ctx, trivet_tensor out, trivet_op op,
                                          trivet_tensor in, size_t axis, unsigned flags);

/**
 * Finds the first least element of each line along an axis.
 *
 * Each gets the place that trivet_argmin gives for it, so an empty axis gives 0.
 *
 * @context
 * @param indices Integers of 32 or 64 bits that can hold the axis's last place. They have in's
 *     shape, but a length of 1 along the axis.
 * @param in Of integers, f32 or f64.
 * @axis @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_argmin_axis(trivet_context *ctx, trivet_tensor indices,
                                            trivet_tensor in, size_t axis, unsigned flags);

/**
 * Finds the first greatest element of each line along an axis.
 *
 * Each gets the place that trivet_argmax gives for it, so an empty axis gives 0.
 *
 * @context
 * @param indices Integers of 32 or 64 bits that can hold the axis's last place. They have in's
 *     shape, but a length of 1 along the axis.
 * @param in Of integers, f32 or f64.
 * @axis @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_argmax_axis(trivet_context *ctx, trivet_tensor indices,
                                            trivet_tensor in, size_t axis, unsigned flags);

/**
 * Sorts each line of a tensor in place, along an axis.
 *
 * The order is that of trivet_sort.
 *
 * @context
 * @param keys Of integers, f32 or f64.
 * @axis
 * @param flags 0, or TRIVET_DESCENDING.
 * @statuses
 */
TRIVET_API trivet_status trivet_sort_axis(trivet_context *ctx, trivet_tensor keys, size_t axis,
                                          unsigned flags);

/**
 * Gives the order in which each line along an axis would be sorted.
 *
 * Each gets the indices that trivet_argsort gives for it.
 *
 * @context
 * @param indices Integers of 32 or 64 bits that can hold the axis's last place, in the shape of
 *     keys.
 * @param keys Of integers, f32 or f64.
 * @axis
 * @param flags 0, or TRIVET_DESCENDING.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_argsort_axis(trivet_context *ctx, trivet_tensor indices,
                                             trivet_tensor keys, size_t axis, unsigned flags);

/**
 * Finds the greatest few elements of each line along an axis.
 *
 * They are the start of a stable descending sort, in which NaNs come last. Their number is the
 * outputs' length along the axis, and at most in's. Along the other axes they have in's lengths.
 * One output may be `(trivet_tensor){0}`, and is then left out.
 *
 * @context
 * @param values It gets the elements, and has in's type.
 * @param indices It gets their places, as integers of 32 or 64 bits that can hold the axis's last
 *     place.
 * @param in Of integers, f32 or f64.
 * @axis
 * @param flags 0, or TRIVET_SMALLEST for the start of an ascending sort.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_top_k(trivet_context *ctx, trivet_tensor values,
                                      trivet_tensor indices, trivet_tensor in, size_t axis,
                                      unsigned flags);

/**
 * Gives the mean of each line of a tensor along an axis.
 *
 * A line with a NaN gives NaN, and so does one with no element that counts.
 *
 * @context
 * @param out Of f32 or f64. It has in's shape, but a length of 1 along the axis.
 * @param in Of integers or f32, or of f64 if out is.
 * @axis
 * @param flags 0, or TRIVET_SKIP_NAN to leave NaNs out.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_mean(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                     size_t axis, unsigned flags);

/**
 * Gives the variance of each line of a tensor along an axis.
 *
 * That is the sum of the squared distances from the mean, divided by the number of elements less
 * ddof. It is NaN unless that divisor is positive, and for a line with a NaN. It stays accurate
 * where the mean is far larger than the spread.
 *
 * @context
 * @param out Of f32 or f64. It has in's shape, but a length of 1 along the axis.
 * @param in Of integers or f32, or of f64 if out is.
 * @axis
 * @param ddof 0 for a population, or 1 for a sample.
 * @param flags 0, or TRIVET_SKIP_NAN to leave NaNs out.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_variance(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                         size_t axis, size_t ddof, unsigned flags);

/**
 * Gives quantiles of each line of a tensor along an axis, such as the median.
 *
 * Between two elements the result is interpolated linearly, as NumPy does by default. A line with a
 * NaN gives NaN, and so does one with no element that counts.
 *
 * @context
 * @param out Of f32 or f64. It has in's shape, but a length of count along the axis.
 * @param in Of integers or f32, or of f64 if out is.
 * @axis
 * @param fractions Numbers from 0 to 1, in any order; 0.5 gives the median. They are on the host,
 *     and have been read when the call returns.
 * @param count The number of fractions.
 * @param flags 0, or TRIVET_SKIP_NAN to leave NaNs out.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_quantiles(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                          size_t axis, const double *fractions, size_t count,
                                          unsigned flags);

/**
 * Turns each line of scores along an axis into probabilities.
 *
 * It sets `out = exp(in - m) / s`, where m is the line's maximum and s the sum of its numerators. A
 * line with a NaN or +infinity, or with nothing but -infinity, gives NaN throughout. A result below
 * the least normal number may be 0.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of f32 or f64.
 * @axis @noflags
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_softmax(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                        size_t axis, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
