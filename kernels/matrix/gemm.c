#include "kernels/matrix/order.h"
#include "kernels/matrix/product.h"

#include <trivet/matrix.h>

enum {
    C,
    A,
    B
};
enum {
    TRANSPOSES = TRIVET_TRANSPOSE_A | TRIVET_TRANSPOSE_B,
    SHARES = TRIVET_SHARE_A | TRIVET_SHARE_B
};

typedef struct call {
    double alpha;
    double beta;
    size_t count;
    unsigned flags;
} call;

/* One matrix of a stack, as it enters the product. */
typedef struct shape {
    size_t rows;
    size_t columns;
} shape;

static bool is_transposed(const call *c, size_t operand)
{
    return operand != C && c->flags & (operand == A ? TRIVET_TRANSPOSE_A : TRIVET_TRANSPOSE_B);
}

static bool is_shared(const call *c, size_t operand)
{
    return operand != C && c->flags & (operand == A ? TRIVET_SHARE_A : TRIVET_SHARE_B);
}

static size_t stored_rows(const trivet_operand *operands, const call *c, size_t operand)
{
    return trivet_matrix_of(&operands[operand]).rows / (is_shared(c, operand) ? 1 : c->count);
}

static shape shape_of(const trivet_operand *operands, const call *c, size_t operand)
{
    const size_t rows = stored_rows(operands, c, operand);
    const size_t columns = trivet_matrix_of(&operands[operand]).columns;
    return is_transposed(c, operand) ? (shape){columns, rows} : (shape){rows, columns};
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    TRIVET_TRY(trivet_check_one_type(operands, B + 1));
    for (size_t i = C; i <= B; i++) {
        const size_t rows = trivet_matrix_of(&operands[i]).rows;
        if (!is_shared(c, i) && (c->count ? rows % c->count : rows) != 0)
            return TRIVET_REFUSE("%s has %zu rows, which is not a stack of %zu matrices",
                                 operands[i].name, rows, c->count);
    }
    if (c->count == 0)
        return TRIVET_OK;
    const shape out = shape_of(operands, c, C);
    const shape a = shape_of(operands, c, A);
    const shape b = shape_of(operands, c, B);
    if (a.columns == b.rows && out.rows == a.rows && out.columns == b.columns)
        return TRIVET_OK;
    return TRIVET_REFUSE("c is %zu x %zu, a%s is %zu x %zu and b%s is %zu x %zu; they must be "
                         "m x n, m x k and k x n",
                         out.rows, out.columns, is_transposed(c, A) ? " transposed" : "", a.rows,
                         a.columns, is_transposed(c, B) ? " transposed" : "", b.rows, b.columns);
}

static trivet_factor factor_of(const trivet_operand *operands, const call *c, size_t operand)
{
    const size_t stride = trivet_matrix_of(&operands[operand]).row_stride;
    const size_t step = is_shared(c, operand) ? 0 : stored_rows(operands, c, operand) * stride;
    return (trivet_factor){operands[operand].array, stride, step, is_transposed(c, operand)};
}

static size_t in_whole_grains(size_t side)
{
    return trivet_divide_up(trivet_min(side, GEMM_WANTED_SUMS), SLICE_GRAIN) * SLICE_GRAIN;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    trivet_product p = {.c = operands[C].array,
                        .c_stride = trivet_matrix_of(&operands[C]).row_stride,
                        .a = factor_of(operands, c, A),
                        .b = factor_of(operands, c, B),
                        .m = shape_of(operands, c, C).rows,
                        .n = shape_of(operands, c, C).columns,
                        .k = shape_of(operands, c, A).columns,
                        .count = c->count,
                        .alpha = c->alpha,
                        .beta = c->beta};
    p.slice_length = trivet_slice_length(p.k, in_whole_grains(p.m) * in_whole_grains(p.n),
                                         GEMM_WANTED_SUMS, GEMM_SHORTEST_SLICE);
    return trivet_make_products(ctx, p,
                                trivet_is_cpu(ctx) ? trivet_gemm_on_cpu : trivet_gemm_on_gpu);
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double product_bytes_per_nanosecond = 160;
    const call *c = details;
    const double products = (double)trivet_matrix_of(&operands[C]).rows *
                            (double)trivet_matrix_of(&operands[C]).columns *
                            (double)shape_of(operands, c, A).columns;
    return products * (double)trivet_type_size(operands[C].array.type) /
           product_bytes_per_nanosecond;
}

static trivet_status run(const char *name, trivet_context *ctx, const trivet_matrix *stacks,
                         const call *c, unsigned known_flags)
{
    const trivet_operand operands[] = {
        trivet_matrix_operand("c", stacks[C],
                              trivet_is_zero(c->beta) ? TRIVET_PASS_OUT : TRIVET_PASS_INOUT,
                              TRIVET_FLOAT_TYPES),
        trivet_matrix_operand("a", stacks[A], TRIVET_PASS_IN, TRIVET_FLOAT_TYPES),
        trivet_matrix_operand("b", stacks[B], TRIVET_PASS_IN, TRIVET_FLOAT_TYPES)};
    return trivet_run(ctx, &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), c->flags,
                                         known_flags, c, check, .on_cpu = work, .on_gpu = work,
                                         .effort = effort});
}

trivet_status trivet_gemm(trivet_context *ctx, trivet_matrix c, double alpha, trivet_matrix a,
                          trivet_matrix b, double beta, unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix[]){c, a, b}, &(call){alpha, beta, 1, flags},
               TRANSPOSES);
}

trivet_status trivet_gemm_batch(trivet_context *ctx, trivet_matrix c, double alpha, trivet_matrix a,
                                trivet_matrix b, double beta, size_t count, unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix[]){c, a, b}, &(call){alpha, beta, count, flags},
               TRANSPOSES | SHARES);
}
