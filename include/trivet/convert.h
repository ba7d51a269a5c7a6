/* Element-wise calls whose output has a type of its own. */
#ifndef TRIVET_CONVERT_H
#define TRIVET_CONVERT_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* As C's operators: -0 equals +0, and with a NaN only TRIVET_NOT_EQUAL holds. */
typedef enum trivet_comparison {
    TRIVET_LESS = 1,
    TRIVET_EQUAL = 2,
    TRIVET_LESS_EQUAL = 3,
    TRIVET_GREATER = 4,
    TRIVET_NOT_EQUAL = 5,
    TRIVET_GREATER_EQUAL = 6
} trivet_comparison;

enum {
    TRIVET_TOWARD_ZERO = 8 /* trivet_convert, from floats to integers: drop the fraction */
};

/* out[i] = the value of out's type that is nearest to in[i], the even one on a tie. Integer
   results saturate, and are 0 for NaN; floats overflow to infinity. A complex number converts part
   by part; a real one gains an imaginary part of +0, and a real out takes the real part, as in C.
   Out may be exactly in. */
TRIVET_API trivet_status trivet_convert(trivet_context *ctx, trivet_array out, trivet_array in,
                                        unsigned flags);

/* mask[i] = 1 where a[i] compares so with b[i], else 0. Mask is u8 or i8.
   An input of length 1 is broadcast. No flags. */
TRIVET_API trivet_status trivet_compare(trivet_context *ctx, trivet_array mask,
                                        trivet_comparison comparison, trivet_array a,
                                        trivet_array b, unsigned flags);

/* out[i] = first + i * step, worked out in 64 bits and then wrapped or rounded. No flags. */
TRIVET_API trivet_status trivet_iota(trivet_context *ctx, trivet_array out, int64_t first,
                                     int64_t step, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
