/**
 * @file
 * Element-wise calls. An input of length 1 is broadcast, and out may be exactly an input.
 */
#ifndef TRIVET_ELEMENTWISE_H
#define TRIVET_ELEMENTWISE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Sets every element of an array to one value.
 *
 * @context
 * @param out Of any type.
 * @param value One element of out's type, such as a trivet_scalar. It is an array so that it is
 *     exact in every type.
 * @noflags
 * @overlap Out may be exactly value, if it has one element. Value must not be a part of a longer
 *     out.
 * @statuses
 */
TRIVET_API trivet_status trivet_fill(trivet_context *ctx, trivet_array out, trivet_array value,
                                     unsigned flags);

/**
 * Combines two arrays, element by element.
 *
 * It sets `out[i] = a[i] op b[i]`. An input of length 1 is broadcast.
 *
 * @context
 * @param out Of integers, f32, f64, cf32 or cf64.
 * @param op Any that suits the type. Complex numbers take TRIVET_ADD, TRIVET_SUB, TRIVET_MUL and
 *     TRIVET_DIV.
 * @param a It has out's type, and out's length or 1.
 * @param b The same.
 * @noflags
 * @overlap Out may be exactly a or b.
 * @statuses
 */
TRIVET_API trivet_status trivet_binary(trivet_context *ctx, trivet_array out, trivet_op op,
                                       trivet_array a, trivet_array b, unsigned flags);

/**
 * Adds a multiple of one array to another.
 *
 * It sets `y[i] = alpha * x[i] + y[i]`. The product is rounded before the sum.
 *
 * @context
 * @param y Of f32 or f64.
 * @param alpha It is rounded to y's type.
 * @param x It has y's type, and y's length or 1.
 * @noflags
 * @overlap Y may be exactly x.
 * @statuses
 */
TRIVET_API trivet_status trivet_axpy(trivet_context *ctx, trivet_array y, double alpha,
                                     trivet_array x, unsigned flags);

/**
 * Adds multiples of two arrays, with factors that may be on the device.
 *
 * It sets `y[i] = alpha[0] * x[i] + beta[0] * y[i]`. Each product is rounded before the sum. If
 * beta is 0, y becomes the first product, whatever it held.
 *
 * @context
 * @param y Of f32 or f64.
 * @param alpha One element of y's type.
 * @param x It has y's type, and y's length or 1.
 * @param beta One element of y's type.
 * @noflags
 * @overlap Y may be exactly an input. Alpha and beta must not be parts of a longer y.
 * @statuses
 */
TRIVET_API trivet_status trivet_axpby(trivet_context *ctx, trivet_array y, trivet_array alpha,
                                      trivet_array x, trivet_array beta, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
