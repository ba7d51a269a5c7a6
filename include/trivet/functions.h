/**
 * @file
 * Functions of one argument, element by element.
 */
#ifndef TRIVET_FUNCTIONS_H
#define TRIVET_FUNCTIONS_H

#include <trivet/tensor.h>

TRIVET_BEGIN_DECLARATIONS

/** The math functions are the kernel language's, with the same bits on every back end. They
    take f32 and f64, unless a comment says otherwise. */
typedef enum trivet_function {
    TRIVET_FN_ABS =
        1, /**< complex numbers and integers too; the least signed value stays as it is */
    TRIVET_FN_NEGATE = 2, /**< complex numbers too, and integers, which wrap */
    TRIVET_FN_NOT = 3,    /**< integers only: every bit is inverted */
    TRIVET_FN_SQRT = 4,
    TRIVET_FN_RSQRT = 5,
    TRIVET_FN_CBRT = 6,
    TRIVET_FN_FLOOR = 7,
    TRIVET_FN_CEIL = 8,
    TRIVET_FN_TRUNC = 9,
    TRIVET_FN_ROUND = 10, /**< a half goes away from zero, as in C */
    TRIVET_FN_RINT = 11,  /**< a half goes to the even neighbour, as in NumPy's round */
    TRIVET_FN_EXP = 12,
    TRIVET_FN_EXP2 = 13,
    TRIVET_FN_EXPM1 = 14,
    TRIVET_FN_LOG = 15,
    TRIVET_FN_LOG2 = 16,
    TRIVET_FN_LOG10 = 17,
    TRIVET_FN_LOG1P = 18,
    TRIVET_FN_SIN = 19,
    TRIVET_FN_COS = 20,
    TRIVET_FN_TAN = 21,
    TRIVET_FN_ASIN = 22,
    TRIVET_FN_ACOS = 23,
    TRIVET_FN_ATAN = 24,
    TRIVET_FN_SINH = 25,
    TRIVET_FN_COSH = 26,
    TRIVET_FN_TANH = 27,
    TRIVET_FN_ASINH = 28,
    TRIVET_FN_ACOSH = 29,
    TRIVET_FN_ATANH = 30,
    TRIVET_FN_ERF = 31,
    TRIVET_FN_ERFC = 32,
    TRIVET_FN_CONJUGATE = 33, /**< cf32 and cf64 only */
    TRIVET_FN_PHASE = 34      /**< cf32 and cf64 only: `atan2(im, re)` */
} trivet_function;

/**
 * Applies a function to each element of an array.
 *
 * @context
 * @param out It has in's type; but the magnitude or the phase of a complex number has the type of
 *     its parts.
 * @param function One that suits the type, as trivet_function says.
 * @param in Of integers, f32, f64, cf32 or cf64. It has out's length, or is broadcast from 1.
 * @noflags
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses
 */
TRIVET_API trivet_status trivet_unary(trivet_context *ctx, trivet_array out,
                                      trivet_function function, trivet_array in, unsigned flags);

/**
 * Applies a function to each element of a tensor.
 *
 * The types and values are those of trivet_unary.
 *
 * @context
 * @param out The results.
 * @param function One that suits the type.
 * @param in It is broadcast to out's shape.
 * @noflags
 * @overlap Out may be exactly in, if their elements have one size. Otherwise it shares no element
 *     with it.
 * @statuses
 */
TRIVET_API trivet_status trivet_unary_tensor(trivet_context *ctx, trivet_tensor out,
                                             trivet_function function, trivet_tensor in,
                                             unsigned flags);

TRIVET_END_DECLARATIONS

#endif
