/**
 * @file
 * Calls that keep some elements, in order. None has flags.
 *
 * count[0], a 32- or 64-bit integer, receives the number of results. An output may have any length:
 * results that do not fit are counted but dropped, and elements past the results are unchanged. An
 * output may be exactly its input.
 */
#ifndef TRIVET_SELECT_H
#define TRIVET_SELECT_H

#include <trivet/convert.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Keeps the elements that a mask chooses, in order.
 *
 * @context @kept
 * @param in Of integers, f32 or f64, with a length that count's type can hold.
 * @param mask Of u8 or i8, with in's length. An element is kept where it is not 0.
 * @noflags
 * @overlap Out may be exactly an input, with the same length and size of element.
 * @statuses
 */
TRIVET_API trivet_status trivet_select(trivet_context *ctx, trivet_array out, trivet_array count,
                                       trivet_array in, trivet_array mask, unsigned flags);

/**
 * Keeps the elements that compare so with a value, in order.
 *
 * @context @kept
 * @param comparison TRIVET_LESS, TRIVET_LESS_EQUAL, TRIVET_EQUAL, TRIVET_NOT_EQUAL,
 *     TRIVET_GREATER_EQUAL or TRIVET_GREATER. The element is on its left.
 * @param in Of integers, f32 or f64, with a length that count's type can hold.
 * @param value One element of in's type.
 * @noflags
 * @overlap Out may be exactly an input, with the same length and size of element.
 * @statuses
 */
TRIVET_API trivet_status trivet_select_if(trivet_context *ctx, trivet_array out, trivet_array count,
                                          trivet_comparison comparison, trivet_array in,
                                          trivet_array value, unsigned flags);

/**
 * Keeps the first of each run of neighbours that have equal bits.
 *
 * @context @kept
 * @param in Of integers, f32 or f64, with a length that count's type can hold. Sort it first to
 *     drop all repeats.
 * @noflags
 * @overlap Out may be exactly in, with the same length.
 * @statuses
 */
TRIVET_API trivet_status trivet_unique(trivet_context *ctx, trivet_array out, trivet_array count,
                                       trivet_array in, unsigned flags);

/**
 * Combines the values of each run of neighbouring keys that have equal bits.
 *
 * They are combined as by trivet_reduce, though in an order of their own. Results that do not fit
 * are counted but dropped, and elements past the results are unchanged.
 *
 * @context
 * @param out_keys It has the type of keys and any length, and gets each run's key.
 * @param out_values It has the length of out_keys, and a type that trivet_reduce would take for
 *     values.
 * @param count One 32- or 64-bit integer, which gets the number of runs. Its type must be able to
 *     hold the number of keys.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param keys Of integers, f32 or f64.
 * @param values One for each key, of integers, f32 or f64.
 * @noflags
 * @overlap An output may be exactly its input, with the same length and size of element.
 * @statuses
 */
TRIVET_API trivet_status trivet_reduce_by_key(trivet_context *ctx, trivet_array out_keys,
                                              trivet_array out_values, trivet_array count,
                                              trivet_op op, trivet_array keys, trivet_array values,
                                              unsigned flags);

TRIVET_END_DECLARATIONS

#endif
