/**
 * @file
 * Reductions and scans, with TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 */
#ifndef TRIVET_REDUCE_H
#define TRIVET_REDUCE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_EXCLUSIVE = 1 /**< trivet_scan: leave in[i] out of out[i] */
};

/**
 * Combines all the elements of an array into one.
 *
 * Empty input gives the operation's identity. The order of a float sum depends on the length alone,
 * so its bits are the same on every exact device, but for a NaN's sign and payload.
 *
 * @context
 * @param out One element of in's type. In a sum its type is the accumulator, and may also be any
 *     integer type at least as wide as an integer in's, or f64 for f32.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX. Complex numbers can only be added,
 *     part by part.
 * @param in Of integers, f32, f64, cf32 or cf64.
 * @noflags
 * @overlap Out may be exactly in, if that has one element of the same size. It must not be a part
 *     of in.
 * @statuses
 */
TRIVET_API trivet_status trivet_reduce(trivet_context *ctx, trivet_array out, trivet_op op,
                                       trivet_array in, unsigned flags);

/**
 * Gives the running results of an operation, such as prefix sums.
 *
 * It sets `out[i] = in[0] op ... op in[i]`. The order depends on the place alone, so the bits are
 * the same on every exact device, but for a NaN's sign and payload.
 *
 * @context
 * @param out It has in's length and type. With any op, it may also have any integer type at least
 *     as wide as an integer in's, or f64 for f32.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in Of integers, f32 or f64.
 * @param flags 0, or TRIVET_EXCLUSIVE, with which the same results stand one place later, after the
 *     identity.
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses
 */
TRIVET_API trivet_status trivet_scan(trivet_context *ctx, trivet_array out, trivet_op op,
                                     trivet_array in, unsigned flags);

/**
 * Gives the sum of the products of two arrays.
 *
 * The result is what trivet_reduce would give for the products.
 *
 * @context
 * @param out One element. Its type is that of the products and of their sum, and is a's or a wider
 *     one, as for trivet_reduce. Complex numbers cannot be widened.
 * @param a Of integers, f32, f64, cf32 or cf64.
 * @param b It has a's type and length.
 * @param flags 0, or TRIVET_CONJUGATE_A, which takes the conjugate of a, as NumPy's vdot does.
 * @overlap Out may be exactly an input that has one element of the same size. It must not be a part
 *     of one.
 * @statuses
 */
TRIVET_API trivet_status trivet_dot(trivet_context *ctx, trivet_array out, trivet_array a,
                                    trivet_array b, unsigned flags);

/**
 * Finds the place of the first least element.
 *
 * That is the place of the first NaN if there is one, and 0 for empty input.
 *
 * @context
 * @param index One 32- or 64-bit integer, whose type must be able to hold in's last place.
 * @param in Of integers, f32 or f64.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_argmin(trivet_context *ctx, trivet_array index, trivet_array in,
                                       unsigned flags);

/**
 * Finds the place of the first greatest element.
 *
 * That is the place of the first NaN if there is one, and 0 for empty input.
 *
 * @context
 * @param index One 32- or 64-bit integer, whose type must be able to hold in's last place.
 * @param in Of integers, f32 or f64.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_argmax(trivet_context *ctx, trivet_array index, trivet_array in,
                                       unsigned flags);

TRIVET_END_DECLARATIONS

#endif
