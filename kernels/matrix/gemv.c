#include "kernels/matrix/cpu.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/product.h"

#include <trivet/matrix.h>

enum {
    Y,
    A,
    X
};
enum {
    /* The results that a thread takes at once. Columns need to be read in long runs. */
    ROWS_AT_ONCE = 64,
    COLUMNS_AT_ONCE = 2048
};

typedef struct call {
    double alpha;
    double beta;
    bool is_transposed;
} call;

/* The product is x times b, so a plain a is a transposed b. */
static bool runs_along_rows(const trivet_product *p)
{
    return p->b.is_transposed;
}

typedef struct sharing {
    const trivet_product *p;
    const trivet_matrix_steps *steps;
    size_t at_once;
    size_t blocks; /* of one slice */
} sharing;

static void make_blocks(void *data, size_t first_block, size_t end, size_t thread)
{
    (void)thread;
    const sharing *s = data;
    const trivet_product *p = s->p;
    const bool along_rows = runs_along_rows(p);
    trivet_lines lines = {.line_step = along_rows ? p->b.stride : 1,
                          .term_step = along_rows ? 1 : p->b.stride};
    for (size_t block = first_block; block < end; block++) {
        const size_t slice = block / s->blocks;
        const size_t first = block % s->blocks * s->at_once;
        const size_t term = slice * p->slice_length;
        union {
            float f32[COLUMNS_AT_ONCE];
            double f64[COLUMNS_AT_ONCE];
        } room;
        void *const sums = &room;
        lines.count = trivet_min(p->n - first, s->at_once);
        lines.first =
            trivet_slice(p->b.array, first * lines.line_step + term * lines.term_step, 0).data;
        (along_rows ? s->steps->dot_rows
                    : s->steps->dot_columns)(sums, lines, trivet_slice(p->a.array, term, 0).data,
                                             trivet_min(p->k - term, p->slice_length));
        s->steps->finish(trivet_slice(p->c, slice * p->n + first, 0).data, sums, lines.count, 1, 0,
                         p->alpha, p->beta);
    }
}

static trivet_status multiply_on_cpu(trivet_context *ctx, const trivet_product *p)
{
    const size_t at_once = runs_along_rows(p) ? ROWS_AT_ONCE : COLUMNS_AT_ONCE;
    sharing s = {p, trivet_matrix_steps_for(trivet_cpu_of(ctx), p->c.type), at_once,
                 trivet_divide_up(p->n, at_once)};
    trivet_parallel(
        trivet_threads_for(trivet_cpu_of(ctx), p->n * p->k * trivet_type_size(p->c.type)),
        s.blocks * p->slices, 1, make_blocks, &s);
    return TRIVET_OK;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    trivet_product p = {
        .c = operands[Y].array,
        .c_stride = operands[Y].array.count,
        .a = {operands[X].array},
        .b = {operands[A].array, trivet_matrix_of(&operands[A]).row_stride, 0, !c->is_transposed},
        .m = 1,
        .n = operands[Y].array.count,
        .k = operands[X].array.count,
        .count = 1,
        .alpha = c->alpha,
        .beta = c->beta};
    p.slice_length = runs_along_rows(&p)
                         ? trivet_slice_length(p.k, p.n, DOT_WANTED_SUMS, DOT_SHORTEST_SLICE)
                         : trivet_slice_length(p.k, p.n, COLUMN_WANTED_SUMS, COLUMN_SHORTEST_SLICE);
    return trivet_make_products(ctx, p, trivet_is_cpu(ctx) ? multiply_on_cpu : trivet_gemv_on_gpu);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    const trivet_matrix a = trivet_matrix_of(&operands[A]);
    TRIVET_TRY(trivet_check_one_type(operands, X + 1));
    const size_t rows = c->is_transposed ? a.columns : a.rows;
    const size_t columns = c->is_transposed ? a.rows : a.columns;
    if (operands[Y].array.count == rows && operands[X].array.count == columns)
        return TRIVET_OK;
    return TRIVET_REFUSE("y has length %zu, a%s is %zu x %zu and x has length %zu; they must be m, "
                         "m x k and k",
                         operands[Y].array.count, c->is_transposed ? " transposed" : "", rows,
                         columns, operands[X].array.count);
}

trivet_status trivet_gemv(trivet_context *ctx, trivet_array y, double alpha, trivet_matrix a,
                          trivet_array x, double beta, unsigned flags)
{
    const trivet_operand operands[] = {
        {"y", y, trivet_is_zero(beta) ? TRIVET_PASS_OUT : TRIVET_PASS_INOUT, TRIVET_FLOAT_TYPES},
        trivet_matrix_operand("a", a, TRIVET_PASS_IN, TRIVET_FLOAT_TYPES),
        {"x", x, TRIVET_PASS_IN, TRIVET_FLOAT_TYPES}};
    const call c = {alpha, beta, (flags & TRIVET_TRANSPOSE_A) != 0};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .known_flags = TRIVET_TRANSPOSE_A, .details = &c,
                                         .check = check, .on_cpu = work, .on_gpu = work});
}
