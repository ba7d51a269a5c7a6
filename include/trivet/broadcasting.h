/**
 * @file
 * Element-wise calls on tensors. Inputs are broadcast to out's shape, as in NumPy; out never is.
 * Out may be exactly an input, and otherwise shares no element with any. None has flags.
 * trivet_scalar_tensor gives a constant.
 */
#ifndef TRIVET_BROADCASTING_H
#define TRIVET_BROADCASTING_H

#include <trivet/convert.h>
#include <trivet/tensor.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Combines two tensors, element by element.
 *
 * The types and values are those of trivet_binary. The inputs are broadcast to out's shape, as in
 * NumPy.
 *
 * @context
 * @param out Of integers, f32, f64, cf32 or cf64.
 * @param op Any that suits the type.
 * @param a It has out's type.
 * @param b It has out's type.
 * @noflags
 * @overlap Out may be exactly an input, and otherwise shares no element with either.
 * @statuses
 */
TRIVET_API trivet_status trivet_binary_tensor(trivet_context *ctx, trivet_tensor out, trivet_op op,
                                              trivet_tensor a, trivet_tensor b, unsigned flags);

/**
 * Compares two tensors, element by element.
 *
 * The inputs are broadcast to mask's shape, as in NumPy.
 *
 * @context
 * @param mask Of u8 or i8. It gets 1 where a compares so with b, and 0 elsewhere.
 * @param comparison TRIVET_LESS, TRIVET_LESS_EQUAL, TRIVET_EQUAL, TRIVET_NOT_EQUAL,
 *     TRIVET_GREATER_EQUAL or TRIVET_GREATER.
 * @param a Of integers, f32 or f64.
 * @param b It has a's type.
 * @noflags
 * @overlap Mask may be exactly an input of u8 or i8, and otherwise shares no element with either.
 * @statuses
 */
TRIVET_API trivet_status trivet_compare_tensor(trivet_context *ctx, trivet_tensor mask,
                                               trivet_comparison comparison, trivet_tensor a,
                                               trivet_tensor b, unsigned flags);

/**
 * Chooses between the elements of two tensors, by a mask.
 *
 * The inputs are broadcast to out's shape, as in NumPy.
 *
 * @context
 * @param out Of any type that is not complex. It gets a where mask is not 0, and b elsewhere.
 * @param mask Of u8 or i8.
 * @param a It has out's type.
 * @param b It has out's type.
 * @noflags
 * @overlap Out may be exactly an input whose elements have its size, and otherwise shares no
 *     element with any.
 * @statuses
 */
TRIVET_API trivet_status trivet_where(trivet_context *ctx, trivet_tensor out, trivet_tensor mask,
                                      trivet_tensor a, trivet_tensor b, unsigned flags);

/**
 * Keeps each element of a tensor between two bounds.
 *
 * It sets `out = min(max(in, low), high)`, so a NaN stays a NaN, and high wins where it is below
 * low. The inputs are broadcast to out's shape. For one bound alone, use trivet_binary_tensor.
 *
 * @context
 * @param out Of integers, f32 or f64.
 * @param in It has out's type.
 * @param low It has out's type. trivet_scalar_tensor gives a constant.
 * @param high The same.
 * @noflags
 * @overlap Out may be exactly an input, and otherwise shares no element with any.
 * @statuses
 */
TRIVET_API trivet_status trivet_clamp(trivet_context *ctx, trivet_tensor out, trivet_tensor in,
                                      trivet_tensor low, trivet_tensor high, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
