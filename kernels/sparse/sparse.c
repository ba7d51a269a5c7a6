/* trivet_spmv and trivet_spmm. */
#include "kernels/common/checks.h"
#include "kernels/sparse/product.h"
#include "kernels/sparse/scale_kernels.h"

enum {
    OUT,
    IN,
    VALUES,
    INDICES,
    ROW_STARTS,
    OPERANDS
};

typedef struct call {
    double alpha;
    double beta;
    size_t rows;
    size_t columns;
} call;

static trivet_matrix dense_of(const trivet_operand *operand)
{
    return operand->rank > 0 ? trivet_matrix_of(operand)
                             : (trivet_matrix){operand->array, operand->array.count, 1, 1};
}

static uint64_t within_type(trivet_array array, uint64_t limit)
{
    return array.count > 0 && limit > trivet_max_integer(array.type)
               ? trivet_max_integer(array.type)
               : limit;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    const trivet_type type = operands[OUT].array.type;
    const trivet_csr a = {operands[VALUES].array, operands[INDICES].array,
                          operands[ROW_STARTS].array, c->rows, c->columns};
    const trivet_element beta = trivet_element_of(type, c->beta);
    const trivet_sparse_product p = {.c = dense_of(&operands[OUT]),
                                     .a = a,
                                     .b = dense_of(&operands[IN]),
                                     .alpha =
                                         trivet_value_of(type, trivet_element_of(type, c->alpha)),
                                     .beta = trivet_value_of(type, beta),
                                     .entries = (size_t)within_type(a.row_starts, a.values.count),
                                     .last_index = within_type(a.indices, a.columns - 1)};
    if (p.alpha != 0)
        return (trivet_is_cpu(ctx) ? trivet_sparse_product_on_cpu
                                   : trivet_sparse_product_on_gpu)(ctx, &p);
    if (p.beta == 1)
        return TRIVET_OK;
    return launch_scale_result(ctx, type, trivet_range1(p.c.rows * p.c.columns), p.c.array,
                               (int64_t)p.c.columns, (int64_t)p.c.row_stride, beta);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    const trivet_matrix out = dense_of(&operands[OUT]);
    const trivet_matrix in = dense_of(&operands[IN]);
    TRIVET_TRY(trivet_check_same_type(&operands[VALUES], &operands[OUT]));
    TRIVET_TRY(trivet_check_same_type(&operands[IN], &operands[OUT]));
    if (c->rows > 0 && c->columns == 0 && operands[VALUES].array.count > 0)
        return TRIVET_REFUSE("a has no columns, but a.values is not empty");
    if (out.rows == c->rows && in.rows == c->columns && in.columns == out.columns)
        return TRIVET_OK;
    if (operands[OUT].rank == 0)
        return TRIVET_REFUSE("y has length %zu, a is %zu x %zu and x has length %zu; they must be "
                             "m, m x k and k",
                             out.rows, c->rows, c->columns, in.rows);
    return TRIVET_REFUSE("c is %zu x %zu, a is %zu x %zu and b is %zu x %zu; they must be m x n, "
                         "m x k and k x n",
                         out.rows, out.columns, c->rows, c->columns, in.rows, in.columns);
}

/* Each entry reads a row of b, which is seldom in the nearest cache. */
static double effort(const trivet_operand *operands, const void *details)
{
    (void)details;
    const double bytes_per_nanosecond = 32;
    const trivet_matrix in = dense_of(&operands[IN]);
    const double row_bytes = (double)in.columns * (double)trivet_type_size(in.array.type);
    return (double)operands[VALUES].array.count * (1 + row_bytes / bytes_per_nanosecond);
}

static trivet_status multiply(trivet_context *ctx, const char *name, trivet_operand out,
                              double alpha, const trivet_csr *given, trivet_operand in, double beta,
                              unsigned flags)
{
    /* Made again, since the fields are the caller's to change. */
    const trivet_csr a = trivet_as_csr(given->values, given->indices, given->row_starts,
                                       given->rows, given->columns);
    const trivet_operand operands[OPERANDS] = {
        out,
        in,
        {"a.values", a.values, TRIVET_PASS_IN, TRIVET_FLOAT_TYPES},
        {"a.indices", a.indices, TRIVET_PASS_IN, TRIVET_INDEX_TYPES},
        {"a.row_starts", a.row_starts, TRIVET_PASS_IN, TRIVET_INDEX_TYPES}};
    const call c = {alpha, beta, a.rows, a.columns};
    return trivet_run(ctx,
                      &(trivet_job){name, operands, OPERANDS, flags, .details = &c, .check = check,
                                    .on_cpu = work, .on_gpu = work, .effort = effort});
}

static trivet_passing passing_for(double beta)
{
    return trivet_is_zero(beta) ? TRIVET_PASS_OUT : TRIVET_PASS_INOUT;
}

trivet_status trivet_spmv(trivet_context *ctx, trivet_array y, double alpha, trivet_csr a,
                          trivet_array x, double beta, unsigned flags)
{
    return multiply(ctx, __func__, (trivet_operand){"y", y, passing_for(beta), TRIVET_FLOAT_TYPES},
                    alpha, &a, (trivet_operand){"x", x, TRIVET_PASS_IN, TRIVET_FLOAT_TYPES}, beta,
                    flags);
}

trivet_status trivet_spmm(trivet_context *ctx, trivet_matrix c, double alpha, trivet_csr a,
                          trivet_matrix b, double beta, unsigned flags)
{
    return multiply(ctx, __func__,
                    trivet_matrix_operand("c", c, passing_for(beta), TRIVET_FLOAT_TYPES), alpha, &a,
                    trivet_matrix_operand("b", b, TRIVET_PASS_IN, TRIVET_FLOAT_TYPES), beta, flags);
}
