#include "kernels/common/trial.h"
#include "kernels/matrix/finish_kernels.h"
#include "kernels/matrix/gemv_kernels.h"
#include "kernels/matrix/large_kernels.h"
#include "kernels/matrix/medium_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/product.h"
#include "kernels/matrix/recode_kernels.h"
#include "kernels/matrix/small_kernels.h"
#include "kernels/matrix/transpose_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    BATCH = 2
};

static trivet_factor draw_factor(trivet_trial *t, size_t rows, size_t columns, bool is_transposed)
{
    const size_t stored_rows = is_transposed ? columns : rows;
    const trivet_matrix m =
        trivet_draw_matrix(t, t->type, BATCH * stored_rows, is_transposed ? rows : columns);
    return (trivet_factor){m.array, m.row_stride, stored_rows * m.row_stride, is_transposed};
}

/* A whole tile and ragged ones, with each factor either way round. One case is cut into slices. */
static void try_tiles(trivet_trial *t, trivet_tiling tiles, size_t side)
{
    for (unsigned transposes = 0; transposes < 4; transposes++) {
        const bool is_sliced = transposes == t->is_skewed;
        trivet_product p = {.m = side + 5,
                            .n = side + 12,
                            .k = 2 * SLICE_GRAIN + 7,
                            .count = BATCH,
                            .alpha = is_sliced ? 1 : 1.25,
                            .beta = is_sliced ? 0 : -0.5,
                            .slice_length = is_sliced ? 2 * SLICE_GRAIN : 3 * SLICE_GRAIN,
                            .slices = 1 + is_sliced};
        const trivet_matrix c = trivet_draw_matrix(t, t->type, p.count * p.slices * p.m, p.n);
        p.c = c.array;
        p.c_stride = c.row_stride;
        p.a = draw_factor(t, p.m, p.k, transposes & 1);
        p.b = draw_factor(t, p.k, p.n, transposes & 2);
        TRIVET_STEP(t, trivet_is_cpu(t->ctx) ? trivet_gemm_on_cpu(t->ctx, &p)
                                             : trivet_gemm_in_tiles(t->ctx, &p, tiles));
    }
}

static void try_small(trivet_trial *t)
{
    try_tiles(t, TRIVET_SMALL_TILES, SMALL_ROWS);
}

static void try_medium(trivet_trial *t)
{
    try_tiles(t, TRIVET_MEDIUM_TILES, MEDIUM_ROWS);
}

static void try_large(trivet_trial *t)
{
    try_tiles(t, TRIVET_LARGE_TILES, LARGE_ROWS);
}

static void try_finish(trivet_trial *t)
{
    trivet_product p = {.m = 5,
                        .n = 31,
                        .count = BATCH,
                        .alpha = 1.25,
                        .beta = -0.5,
                        .slices = t->is_skewed ? 0 : 37};
    const trivet_matrix c = trivet_draw_matrix(t, t->type, p.count * p.m, p.n);
    const trivet_array sums = trivet_draw(t, t->type, p.count * p.slices * p.m * p.n);
    p.c = c.array;
    p.c_stride = c.row_stride;
    TRIVET_STEP(t, trivet_finish_product(t->ctx, &p, sums));
}

/* With too few terms to be cut into slices. */
static void try_gemv(trivet_trial *t)
{
    for (int by_columns = 0; by_columns < 2; by_columns++) {
        const size_t terms = by_columns ? 2 * COLUMN_SHORTEST_SLICE - 3 : DOT_SHORTEST_SLICE + 77;
        const size_t results = by_columns ? GEMV_GROUP + 9 : 21;
        const trivet_array y = trivet_draw(t, t->type, results);
        const trivet_array x = trivet_draw(t, t->type, terms);
        const trivet_matrix a = trivet_draw_matrix(t, t->type, by_columns ? terms : results,
                                                   by_columns ? results : terms);
        TRIVET_STEP(t,
                    trivet_gemv(t->ctx, y, 1.25, a, x, -0.5, by_columns ? TRIVET_TRANSPOSE_A : 0));
    }
}

/* Drawn as parts, and with gaps. */
static trivet_matrix draw_complex_matrix(trivet_trial *t, size_t rows, size_t columns)
{
    const trivet_array parts = trivet_draw(t, t->type, 2 * rows * (columns + 1));
    return trivet_as_matrix(
        trivet_as_type(parts, t->type == TRIVET_F32 ? TRIVET_CF32 : TRIVET_CF64), rows, columns,
        columns + 1);
}

/* Bits that are moderate numbers in both types. */
static trivet_matrix draw_half_matrix(trivet_trial *t, trivet_type type, size_t rows,
                                      size_t columns)
{
    const trivet_array bits =
        trivet_draw_between(t, TRIVET_U16, rows * (columns + 1), 0x3c00, 0x4200);
    return trivet_as_matrix(trivet_as_type(bits, type), rows, columns, columns + 1);
}

static void try_recode(trivet_trial *t)
{
    const unsigned flags =
        TRIVET_TRANSPOSE_A | (t->is_skewed ? TRIVET_CONJUGATE_A : TRIVET_CONJUGATE_B);
    trivet_matrix c = draw_complex_matrix(t, 21, 14);
    trivet_matrix a = draw_complex_matrix(t, 19, 21);
    trivet_matrix b = draw_complex_matrix(t, 19, 14);
    TRIVET_STEP(t, trivet_gemm_complex(t->ctx, c, (trivet_cf64){1.25, -2}, a, b,
                                       (trivet_cf64){-0.5, 3}, flags));
    if (t->type != TRIVET_F32)
        return;
    c = trivet_draw_matrix(t, t->type, 21, 14);
    a = draw_half_matrix(t, TRIVET_F16, 21, 19);
    b = draw_half_matrix(t, TRIVET_BF16, 19, 14);
    TRIVET_STEP(t, trivet_gemm(t->ctx, c, 1, a, b, 0, 0));
}

static void try_transpose(trivet_trial *t)
{
    const trivet_matrix out = trivet_draw_matrix(t, t->type, 70, 133);
    TRIVET_STEP(t, trivet_transpose(t->ctx, out, trivet_draw_matrix(t, t->type, 133, 70), 0));
}

TRIVET_TRIALS(matrix) = {{VARIANTS_OF_finish_product, try_finish},
                         {VARIANTS_OF_dot_rows, try_gemv},
                         {VARIANTS_OF_multiply_large, try_large, trivet_suits_large_tiles},
                         {VARIANTS_OF_multiply_medium, try_medium},
                         {VARIANTS_OF_multiply_small, try_small},
                         {VARIANTS_OF_expand_factor, try_recode},
                         {VARIANTS_OF_transpose_squares, try_transpose},
                         {0}};
