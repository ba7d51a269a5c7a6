/**
 * @file
 * Element-wise calls whose output has a type of its own.
 */
#ifndef TRIVET_CONVERT_H
#define TRIVET_CONVERT_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/** As C's operators: -0 equals +0, and with a NaN only TRIVET_NOT_EQUAL holds. */
typedef enum trivet_comparison {
    TRIVET_LESS = 1,
    TRIVET_EQUAL = 2,
    TRIVET_LESS_EQUAL = 3,
    TRIVET_GREATER = 4,
    TRIVET_NOT_EQUAL = 5,
    TRIVET_GREATER_EQUAL = 6
} trivet_comparison;

enum {
    TRIVET_TOWARD_ZERO = 8 /**< trivet_convert, from floats to integers: drop the fraction */
};

/**
 * Converts an array to another type.
 *
 * Each result is the nearest value of out's type, and the even one on a tie. Integer results
 * saturate, and are 0 for NaN. Floats overflow to infinity. A complex number converts part by part,
 * a real one gains an imaginary part of +0, and a real out takes the real part, as in C.
 *
 * @context
 * @param out Of any type.
 * @param in Of any type, with out's length.
 * @param flags 0, or TRIVET_TOWARD_ZERO if out holds integers, to drop the fraction instead.
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses
 */
TRIVET_API trivet_status trivet_convert(trivet_context *ctx, trivet_array out, trivet_array in,
                                        unsigned flags);

/**
 * Compares two arrays, element by element.
 *
 * @context
 * @param mask Of u8 or i8. It gets 1 where a compares so with b, and 0 elsewhere.
 * @param comparison TRIVET_LESS, TRIVET_LESS_EQUAL, TRIVET_EQUAL, TRIVET_NOT_EQUAL,
 *     TRIVET_GREATER_EQUAL or TRIVET_GREATER.
 * @param a Of integers, f32 or f64. It has mask's length, or is broadcast from 1.
 * @param b The same, with a's type.
 * @noflags
 * @overlap Mask may be exactly an input of u8 or i8 that has its length.
 * @statuses
 */
TRIVET_API trivet_status trivet_compare(trivet_context *ctx, trivet_array mask,
                                        trivet_comparison comparison, trivet_array a,
                                        trivet_array b, unsigned flags);

/**
 * Fills an array with evenly spaced whole numbers.
 *
 * It sets `out[i] = first + i * step`, which is worked out in 64 bits and then wrapped or rounded.
 *
 * @context
 * @param out Of integers, f32 or f64.
 * @param first The first value.
 * @param step The distance from each to the next.
 * @noflags @statuses
 */
TRIVET_API trivet_status trivet_iota(trivet_context *ctx, trivet_array out, int64_t first,
                                     int64_t step, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
