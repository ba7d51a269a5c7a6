#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/scaling.h"

#include <trivet/matrix.h>

enum {
    C,
    A,
    B
};
enum {
    OF_FACTORS = TRIVET_TRANSPOSE_A | TRIVET_TRANSPOSE_B | TRIVET_CONJUGATE_A | TRIVET_CONJUGATE_B,
    SHARES = TRIVET_SHARE_A | TRIVET_SHARE_B
};

typedef struct call {
    trivet_scaling scaling;
    size_t count;
    unsigned flags;
} call;

/* One matrix of a stack, as it enters the product. */
typedef struct shape {
    size_t rows;
    size_t columns;
} shape;

static const char sharing_hint[] =
    "; a factor that is one matrix for all needs TRIVET_SHARE_A or TRIVET_SHARE_B";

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
    const size_t rows = trivet_matrix_of(&operands[operand]).rows;
    return c->count <= 1 || is_shared(c, operand) ? rows : rows / c->count;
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
    TRIVET_TRY(trivet_check_product_types(operands, &c->scaling));
    for (size_t i = C; i <= B && c->count != 1; i++) {
        const size_t rows = trivet_matrix_of(&operands[i]).rows;
        if (!is_shared(c, i) && (c->count ? rows % c->count : rows) != 0)
            return TRIVET_REFUSE("%s has %zu rows, which is not a stack of %zu matrices%s",
                                 operands[i].name, rows, c->count, i == C ? "" : sharing_hint);
    }
    if (c->count == 0)
        return TRIVET_OK;
    const shape out = shape_of(operands, c, C);
    const shape a = shape_of(operands, c, A);
    const shape b = shape_of(operands, c, B);
    if (a.columns == b.rows && out.rows == a.rows && out.columns == b.columns)
        return TRIVET_OK;
    return TRIVET_REFUSE("%sc is %zu x %zu, a%s is %zu x %zu and b%s is %zu x %zu; they must be "
                         "m x n, m x k and k x n%s",
                         c->count > 1 ? "in each product, " : "", out.rows, out.columns,
                         is_transposed(c, A) ? " transposed" : "", a.rows, a.columns,
                         is_transposed(c, B) ? " transposed" : "", b.rows, b.columns,
                         c->count > 1 ? sharing_hint : "");
}

static inline trivet_factor factor_of(const trivet_operand *operands, const call *c, size_t operand)
{
    const size_t stride = trivet_matrix_of(&operands[operand]).row_stride;
    const size_t step = is_shared(c, operand) ? 0 : stored_rows(operands, c, operand) * stride;
    const bool is_conjugated =
        c->flags & (operand == A ? TRIVET_CONJUGATE_A : TRIVET_CONJUGATE_B) &&
        trivet_is_complex(operands[C].array.type);
    return (trivet_factor){operands[operand].array, stride, step, is_transposed(c, operand),
                           is_conjugated};
}

static size_t in_whole_grains(size_t side)
{
    return trivet_divide_up(trivet_min(side, GEMM_WANTED_SUMS), SLICE_GRAIN) * SLICE_GRAIN;
}

static trivet_multiplier *multiplier_for(const trivet_context *ctx, const trivet_product *p)
{
    if (trivet_is_cpu(ctx))
        return trivet_gemm_on_cpu;
    if (p->c.type == TRIVET_I32)
        return trivet_gemm_of_bytes_on_gpu;
    return trivet_is_complex(p->c.type) || trivet_is_half(p->a.array.type) ||
                   trivet_is_half(p->b.array.type)
               ? trivet_gemm_recoded_on_gpu
               : trivet_gemm_on_gpu;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    /* Field by field, since clearing the whole would take longer than a small product. */
    trivet_product p;
    p.c = operands[C].array;
    p.c_stride = trivet_matrix_of(&operands[C]).row_stride;
    p.a = factor_of(operands, c, A);
    p.b = factor_of(operands, c, B);
    p.m = shape_of(operands, c, C).rows;
    p.n = shape_of(operands, c, C).columns;
    p.k = shape_of(operands, c, A).columns;
    p.count = c->count;
    const size_t real_columns = trivet_is_complex(p.c.type) ? 2 * p.n : p.n;
    p.slice_length = trivet_slice_length(&p, in_whole_grains(p.m) * in_whole_grains(real_columns),
                                         GEMM_WANTED_SUMS, GEMM_SHORTEST_SLICE);
    return trivet_make_scaled_products(ctx, &p, &c->scaling, multiplier_for(ctx, &p));
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double product_bytes_per_nanosecond = 160;
    const call *c = details;
    const double products = (double)trivet_matrix_of(&operands[C]).rows *
                            (double)trivet_matrix_of(&operands[C]).columns *
                            (double)shape_of(operands, c, A).columns;
    const trivet_type type = operands[C].array.type;
    const double weight = trivet_is_complex(type) ? 2 : type == TRIVET_I32 ? 0.5 : 1;
    return products * weight * (double)trivet_type_size(type) / product_bytes_per_nanosecond;
}

static trivet_status run(const char *name, trivet_context *ctx, const trivet_matrix *const *stacks,
                         const call *c, unsigned known_flags)
{
    trivet_operand operands[B + 1];
    trivet_set_matrix_operand(&operands[C], "c", stacks[C], trivet_passing_of_result(&c->scaling),
                              c->scaling.result_types);
    trivet_set_matrix_operand(&operands[A], "a", stacks[A], TRIVET_PASS_IN, FACTOR_TYPES);
    trivet_set_matrix_operand(&operands[B], "b", stacks[B], TRIVET_PASS_IN, FACTOR_TYPES);
    return trivet_run(ctx, &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), c->flags,
                                         known_flags, c, check, .on_cpu = work, .on_gpu = work,
                                         .effort = effort});
}

trivet_status trivet_gemm(trivet_context *ctx, trivet_matrix c, double alpha, trivet_matrix a,
                          trivet_matrix b, double beta, unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix *[]){&c, &a, &b},
               &(call){{{alpha}, {beta}, RESULT_TYPES}, 1, flags}, OF_FACTORS);
}

trivet_status trivet_gemm_batch(trivet_context *ctx, trivet_matrix c, double alpha, trivet_matrix a,
                                trivet_matrix b, double beta, size_t count, unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix *[]){&c, &a, &b},
               &(call){{{alpha}, {beta}, RESULT_TYPES}, count, flags}, OF_FACTORS | SHARES);
}

trivet_status trivet_gemm_complex(trivet_context *ctx, trivet_matrix c, trivet_cf64 alpha,
                                  trivet_matrix a, trivet_matrix b, trivet_cf64 beta,
                                  unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix *[]){&c, &a, &b},
               &(call){{alpha, beta, COMPLEX_TYPES}, 1, flags}, OF_FACTORS);
}

trivet_status trivet_gemm_batch_complex(trivet_context *ctx, trivet_matrix c, trivet_cf64 alpha,
                                        trivet_matrix a, trivet_matrix b, trivet_cf64 beta,
                                        size_t count, unsigned flags)
{
    return run(__func__, ctx, (const trivet_matrix *[]){&c, &a, &b},
               &(call){{alpha, beta, COMPLEX_TYPES}, count, flags}, OF_FACTORS | SHARES);
}
