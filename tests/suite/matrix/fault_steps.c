#include "tests/faults/workload.h"

/* With gaps between the rows. */
static trivet_matrix block_of(float *values, size_t side)
{
    return trivet_as_matrix(PART(values, LENGTH), side, side, SIDE);
}

static trivet_status gemm(trivet_context *ctx, workspace *w)
{
    return trivet_gemm(ctx, block_of(w->y, 50), 2, block_of(w->x, 50), block_of(w->large, 50), 3,
                       0);
}

static trivet_matrix typed_block(trivet_array values, trivet_type type, size_t rows, size_t columns)
{
    return trivet_as_matrix(trivet_as_type(values, type), rows, columns, SIDE / 2);
}

static trivet_status complex_gemm(trivet_context *ctx, workspace *w)
{
    return trivet_gemm_complex(ctx, typed_block(ALL(w->y), TRIVET_CF32, 20, 30),
                               (trivet_cf64){2, 1}, typed_block(ALL(w->x), TRIVET_CF32, 40, 20),
                               typed_block(PART(w->large, LENGTH), TRIVET_CF32, 40, 30),
                               (trivet_cf64){0, 3}, TRIVET_TRANSPOSE_A | TRIVET_CONJUGATE_A);
}

static trivet_status int8_gemm(trivet_context *ctx, workspace *w)
{
    const trivet_matrix bytes = typed_block(ALL(w->keys), TRIVET_I8, 50, 50);
    return trivet_gemm(ctx, typed_block(ALL(w->values), TRIVET_I32, 50, 50), 2, bytes, bytes, 3, 0);
}

static trivet_status bf16_gemv(trivet_context *ctx, workspace *w)
{
    const trivet_array halves = trivet_as_type(ALL(w->x), TRIVET_BF16);
    return trivet_gemv(ctx, PART(w->y, 50), 2, trivet_as_matrix(halves, 50, 70, SIDE),
                       trivet_slice(halves, 0, 70), 3, 0);
}

const step matrix_fault_steps[] = {{"gemm", gemm},
                                   {"complex-gemm", complex_gemm},
                                   {"i8-gemm", int8_gemm},
                                   {"bf16-gemv", bf16_gemv},
                                   {0}};
