/* What the entry points of GEMM and GEMV share: their types, and alpha and beta. */
#ifndef TRIVET_KERNELS_MATRIX_SCALING_H
#define TRIVET_KERNELS_MATRIX_SCALING_H

#include "kernels/matrix/product.h"

#define COMPLEX_TYPES (TRIVET_ONLY(TRIVET_CF32) | TRIVET_ONLY(TRIVET_CF64))
#define RESULT_TYPES (TRIVET_FLOAT_TYPES | COMPLEX_TYPES | TRIVET_ONLY(TRIVET_I32))
/* Any, since which will do depends on the result, and trivet_check_product_types says so. */
#define FACTOR_TYPES (~(trivet_type_set)0)

typedef struct trivet_scaling {
    trivet_cf64 alpha;
    trivet_cf64 beta;
    trivet_type_set result_types; /* that the entry point takes */
} trivet_scaling;

static inline trivet_passing trivet_passing_of_result(const trivet_scaling *scaling)
{
    return trivet_is_zero(scaling->beta.re) && trivet_is_zero(scaling->beta.im) ? TRIVET_PASS_OUT
                                                                                : TRIVET_PASS_INOUT;
}

/* The operands are the result and its two factors. */
trivet_status trivet_check_product_types(const trivet_operand *operands,
                                         const trivet_scaling *scaling);

/* As trivet_make_products, but this sets the product's alpha and beta. */
trivet_status trivet_make_scaled_products(trivet_context *ctx, trivet_product *p,
                                          const trivet_scaling *scaling,
                                          trivet_multiplier *multiply);

#endif
