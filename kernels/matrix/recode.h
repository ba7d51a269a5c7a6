/* Factors that the real kernels cannot read are recoded first, and keep their orientation.
   - f16 and bf16 are widened, and so is i8 on a GPU.
   - A complex left factor becomes m x 2k reals, which it is already unless it is transposed.
   - A complex right factor becomes 2k x 2n reals, in blocks of [[re, im], [-im, re]]. The signs
     also take in the conjugates of both factors.
   - On the CPU, neighbouring i8 terms are put together in words of 32 bits. */
#ifndef TRIVET_KERNELS_MATRIX_RECODE_H
#define TRIVET_KERNELS_MATRIX_RECODE_H

#include "kernels/matrix/product.h"

typedef struct trivet_recoding {
    trivet_type type;
    bool is_right;
    bool is_along_rows; /* a line's terms are neighbours */
    /* A complex right factor's stored row becomes two, in which each number is
       (re, signs[0] * im) and (signs[1] * im, signs[2] * re). */
    int8_t signs[3];
} trivet_recoding;

static inline trivet_recoding trivet_left_recoding(const trivet_factor *a)
{
    return (trivet_recoding){a->array.type, false, !a->is_transposed};
}

static inline trivet_recoding trivet_right_recoding(const trivet_factor *a, const trivet_factor *b)
{
    const int8_t of_im = b->is_conjugated ? -1 : 1;
    const int8_t of_product = a->is_conjugated == b->is_conjugated ? -1 : 1;
    return (trivet_recoding){b->array.type,
                             true,
                             b->is_transposed,
                             {(int8_t)(b->is_transposed ? of_product : of_im),
                              (int8_t)(b->is_transposed ? of_im : of_product),
                              (int8_t)(a->is_conjugated ? -1 : 1)}};
}

static inline bool trivet_needs_recoding(const trivet_recoding *how)
{
    return trivet_is_complex(how->type) ? how->is_right || !how->is_along_rows
                                        : !trivet_is_among(how->type, TRIVET_FLOAT_TYPES);
}

#endif
