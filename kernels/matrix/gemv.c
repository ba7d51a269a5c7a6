#include "kernels/matrix/order.h"
#include "kernels/matrix/scaling.h"

#include <trivet/matrix.h>

enum {
    Y,
    A,
    X
};

typedef struct call {
    trivet_scaling scaling;
    unsigned flags;
} call;

/* The product is x times b, so a plain a is a transposed b. */
static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    const bool runs_along_rows = !(c->flags & TRIVET_TRANSPOSE_A);
    /* Field by field, since clearing the whole would take longer than a small product. */
    trivet_product p;
    p.c = operands[Y].array;
    p.a = (trivet_factor){operands[X].array};
    p.b = (trivet_factor){operands[A].array, trivet_matrix_of(&operands[A]).row_stride, 0,
                          runs_along_rows,
                          c->flags & TRIVET_CONJUGATE_A && trivet_is_complex(p.c.type)};
    p.m = p.count = 1;
    p.n = p.c_stride = operands[Y].array.count;
    p.k = operands[X].array.count;
    p.slice_length = runs_along_rows
                         ? trivet_slice_length(&p, p.n, DOT_WANTED_SUMS, DOT_SHORTEST_SLICE)
                         : trivet_slice_length(&p, p.n, COLUMN_WANTED_SUMS, COLUMN_SHORTEST_SLICE);
    return trivet_make_scaled_products(
        ctx, &p, &c->scaling, trivet_is_cpu(ctx) ? trivet_gemv_on_cpu : trivet_gemv_on_gpu);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    const bool is_transposed = c->flags & TRIVET_TRANSPOSE_A;
    const trivet_matrix a = trivet_matrix_of(&operands[A]);
    TRIVET_TRY(trivet_check_product_types(operands, &c->scaling));
    const size_t rows = is_transposed ? a.columns : a.rows;
    const size_t columns = is_transposed ? a.rows : a.columns;
    if (operands[Y].array.count == rows && operands[X].array.count == columns)
        return TRIVET_OK;
    return TRIVET_REFUSE("y has length %zu, a%s is %zu x %zu and x has length %zu; they must be m, "
                         "m x k and k",
                         operands[Y].array.count, is_transposed ? " transposed" : "", rows, columns,
                         operands[X].array.count);
}

static trivet_status run(const char *name, trivet_context *ctx, const trivet_array *y,
                         const trivet_matrix *a, const trivet_array *x, const call *c)
{
    trivet_operand operands[X + 1];
    trivet_set_operand(&operands[Y], "y", y, trivet_passing_of_result(&c->scaling),
                       c->scaling.result_types);
    trivet_set_operand(&operands[X], "x", x, TRIVET_PASS_IN, FACTOR_TYPES);
    trivet_set_matrix_operand(&operands[A], "a", a, TRIVET_PASS_IN, FACTOR_TYPES);
    return trivet_run(ctx,
                      &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), c->flags,
                                    .known_flags = TRIVET_TRANSPOSE_A | TRIVET_CONJUGATE_A,
                                    .details = c, .check = check, .on_cpu = work, .on_gpu = work});
}

trivet_status trivet_gemv(trivet_context *ctx, trivet_array y, double alpha, trivet_matrix a,
                          trivet_array x, double beta, unsigned flags)
{
    return run(__func__, ctx, &y, &a, &x, &(call){{{alpha}, {beta}, RESULT_TYPES}, flags});
}

trivet_status trivet_gemv_complex(trivet_context *ctx, trivet_array y, trivet_cf64 alpha,
                                  trivet_matrix a, trivet_array x, trivet_cf64 beta, unsigned flags)
{
    return run(__func__, ctx, &y, &a, &x, &(call){{alpha, beta, COMPLEX_TYPES}, flags});
}
