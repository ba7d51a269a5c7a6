#include "kernels/common/trial.h"
#include "kernels/matrix/deep_kernels.h"
#include "kernels/matrix/direct_kernels.h"
#include "kernels/matrix/finish_kernels.h"
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/gemv_kernels.h"
#include "kernels/matrix/large_kernels.h"
#include "kernels/matrix/medium_kernels.h"
#include "kernels/matrix/mma_f64_kernels.h"
#include "kernels/matrix/mma_i8_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/recode_kernels.h"
#include "kernels/matrix/shallow_kernels.h"
#include "kernels/matrix/small_kernels.h"
#include "kernels/matrix/tall_kernels.h"
#include "kernels/matrix/transpose_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    BATCH = 2
};

static trivet_type result_type(const trivet_trial *t)
{
    return t->type == TRIVET_U32 ? TRIVET_I32 : t->type;
}

static uint32_t word_of(const trivet_factor *f, size_t product, size_t row, size_t column)
{
    return ((const uint32_t *)
                f->array.data)[product * f->step + (f->is_transposed ? column * f->stride + row
                                                                     : row * f->stride + column)];
}

/* The CPU's own code has no factors of 32 bits, which a GPU gets by widening. */
static trivet_status multiply_on_cpu(trivet_context *ctx, const trivet_product *p)
{
    if (trivet_is_float(p->c.type))
        return trivet_gemm_on_cpu(ctx, p);
    for (size_t i = 0; i < p->count * p->slices * p->m * p->n; i++) {
        const size_t layer = i / p->n / p->m;
        const size_t first = layer % p->slices * p->slice_length;
        uint32_t *result = (uint32_t *)p->c.data + i / p->n * p->c_stride + i % p->n;
        uint32_t sum = 0;
        for (size_t term = first; term < trivet_min(first + p->slice_length, p->k); term++)
            sum += word_of(&p->a, layer / p->slices, i / p->n % p->m, term) *
                   word_of(&p->b, layer / p->slices, term, i % p->n);
        *result = (uint32_t)(int32_t)p->alpha * sum + (uint32_t)(int32_t)p->beta * *result;
    }
    return TRIVET_OK;
}

static trivet_factor draw_factor(trivet_trial *t, size_t count, size_t rows, size_t columns,
                                 bool is_transposed)
{
    const size_t stored_rows = is_transposed ? columns : rows;
    const trivet_matrix m =
        trivet_draw_matrix(t, t->type, count * stored_rows, is_transposed ? rows : columns);
    return (trivet_factor){m.array, m.row_stride, stored_rows * m.row_stride, is_transposed};
}

static void draw_operands(trivet_trial *t, trivet_product *p, unsigned transposes)
{
    const trivet_matrix c =
        trivet_draw_matrix(t, result_type(t), p->count * p->slices * p->m, p->n);
    p->c = c.array;
    p->c_stride = c.row_stride;
    p->a = draw_factor(t, p->count, p->m, p->k, transposes & 1);
    p->b = draw_factor(t, p->count, p->k, p->n, transposes & 2);
}

/* A whole tile and ragged ones, with each factor either way round. One case is cut into slices.
   Where they can, groups share tiles. */
static void try_tiles(trivet_trial *t, trivet_tiling tiles, size_t side)
{
    for (unsigned transposes = 0; transposes < 4; transposes++) {
        const bool is_sliced = transposes == t->is_skewed;
        trivet_product p = {.m = side + 5,
                            .n = side + 12,
                            .k = 2 * SLICE_GRAIN + 7,
                            .count = BATCH,
                            .alpha = is_sliced ? 1 : 3,
                            .beta = is_sliced ? 0 : -5,
                            .slice_length = is_sliced ? 2 * SLICE_GRAIN : 3 * SLICE_GRAIN,
                            .slices = 1 + is_sliced};
        draw_operands(t, &p, transposes);
        TRIVET_STEP(t, trivet_is_cpu(t->ctx)
                           ? multiply_on_cpu(t->ctx, &p)
                           : trivet_gemm_in_tiles(t->ctx, &p, tiles, is_sliced ? 7 : 5));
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

static void try_tall(trivet_trial *t)
{
    try_tiles(t, TRIVET_TALL_TILES, TALL_ROWS);
}

static void try_large(trivet_trial *t)
{
    try_tiles(t, TRIVET_LARGE_TILES, LARGE_ROWS);
}

/* Code that was built for another GPU cannot use the unit, and has nothing to try. */
static void try_mma(trivet_trial *t)
{
    bool holds = false;
    if (!trivet_is_cpu(t->ctx) && t->status == TRIVET_OK)
        t->status = trivet_prove_once(t->ctx, &holds, TRIVET_PROOF_OF_F64_MATRIX_UNIT,
                                      trivet_prove_f64_matrix_unit);
    for (int i = 0; i < 3; i++)
        try_tiles(t, holds ? (trivet_tiling)(TRIVET_SMALL_MMA_TILES + i) : TRIVET_SMALL_TILES,
                  (size_t)MMA_SMALL_SIDE << i);
}

static bool has_f64_matrix_unit(const trivet_abilities *can)
{
    return can->has_f64_matrix_unit;
}

static trivet_product draw_product(trivet_trial *t, size_t m, size_t n, size_t k, size_t count,
                                   unsigned transposes)
{
    trivet_product p = {.m = m,
                        .n = n,
                        .k = k,
                        .count = count,
                        .alpha = 3,
                        .beta = -5,
                        .slice_length = trivet_divide_up(k, SLICE_GRAIN) * SLICE_GRAIN,
                        .slices = 1};
    draw_operands(t, &p, transposes);
    return p;
}

/* Tiles of a product, and then several whole products to a group. */
static void try_shallow(trivet_trial *t)
{
    for (unsigned i = 0; i < 4; i++) {
        const unsigned transposes = i ^ t->is_skewed;
        const trivet_product p = i < 2 ? draw_product(t, 37, 70, 11, 1, transposes)
                                       : draw_product(t, 3, 2, 7, 300, transposes);
        TRIVET_STEP(t, trivet_is_cpu(t->ctx) ? multiply_on_cpu(t->ctx, &p)
                                             : trivet_gemm_shallow(t->ctx, &p, i % 2));
    }
}

static void try_deep(trivet_trial *t)
{
    for (unsigned i = 0; i < 2; i++) {
        const unsigned transposes = 2 * i + t->is_skewed;
        const trivet_product p = i ? draw_product(t, 1, 2, 2501, BATCH, transposes)
                                   : draw_product(t, 5, 21, 403, 1, transposes);
        TRIVET_STEP(t, (trivet_is_cpu(t->ctx) ? multiply_on_cpu : trivet_gemm_deep)(t->ctx, &p));
    }
}

static void try_direct(trivet_trial *t)
{
    const trivet_product p = draw_product(t, 101, 7, 11, BATCH, t->is_skewed ? 3 : 0);
    TRIVET_STEP(t, (trivet_is_cpu(t->ctx) ? multiply_on_cpu : trivet_gemm_directly)(t->ctx, &p));
}

static void try_finish(trivet_trial *t)
{
    trivet_product p = {
        .m = 5, .n = 31, .count = BATCH, .alpha = 3, .beta = -5, .slices = t->is_skewed ? 0 : 37};
    const trivet_matrix c = trivet_draw_matrix(t, result_type(t), p.count * p.m, p.n);
    const trivet_array sums = trivet_draw(t, result_type(t), p.count * p.slices * p.m * p.n);
    p.c = c.array;
    p.c_stride = c.row_stride;
    TRIVET_STEP(t, trivet_finish_product(t->ctx, &p, sums));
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

static trivet_matrix draw_any_matrix(trivet_trial *t, trivet_type type, size_t rows, size_t columns)
{
    if (trivet_is_complex(type))
        return draw_complex_matrix(t, rows, columns);
    return trivet_is_half(type)
               ? draw_half_matrix(t, t->is_skewed ? TRIVET_BF16 : type, rows, columns)
               : trivet_draw_matrix(t, type, rows, columns);
}

/* Long rows, short ones and columns, all with too few terms to be cut into slices. */
static void try_gemv(trivet_trial *t)
{
    static const size_t lengths[] = {DOT_SHORTEST_SLICE / 2 + 77, 7, COLUMN_SHORTEST_SLICE - 3, 70};
    const trivet_type type = trivet_is_complex(t->type2) ? t->type2 : result_type(t);
    for (size_t i = 0; i < TRIVET_COUNT_OF(lengths); i++) {
        const bool by_columns = i == 2;
        const size_t results = i > 0 ? GEMV_GROUP + 9 : 21;
        const trivet_array y = trivet_slice(draw_any_matrix(t, type, 1, results).array, 0, results);
        const trivet_array x = trivet_slice(
            draw_any_matrix(t, type == TRIVET_I32 ? TRIVET_I8 : type, 1, lengths[i]).array, 0,
            lengths[i]);
        const trivet_matrix a = draw_any_matrix(t, t->type2, by_columns ? lengths[i] : results,
                                                by_columns ? results : lengths[i]);
        const unsigned flags =
            (by_columns ? TRIVET_TRANSPOSE_A : 0) | (t->is_skewed ? TRIVET_CONJUGATE_A : 0);
        TRIVET_STEP(t, trivet_gemv(t->ctx, y, 3, a, x, -2, flags));
    }
}

static void multiply_bytes(trivet_trial *t, size_t side)
{
    const trivet_matrix c = trivet_draw_matrix(t, TRIVET_I32, side, side + 3);
    const trivet_matrix a = trivet_draw_matrix(t, TRIVET_I8, side, side);
    const trivet_matrix b = trivet_draw_matrix(t, TRIVET_I8, side, side + 3);
    TRIVET_STEP(t, trivet_gemm(t->ctx, c, 3, a, b, -2, t->is_skewed ? TRIVET_TRANSPOSE_A : 0));
}

static void try_packed_bytes(trivet_trial *t)
{
    multiply_bytes(t, 421);
}

static bool has_i8_matrix_unit(const trivet_abilities *can)
{
    return can->has_i8_matrix_unit;
}

static void try_recode(trivet_trial *t)
{
    if (t->type == TRIVET_U32) {
        multiply_bytes(t, 19);
        return;
    }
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
    static const size_t shapes[][2] = {{133, 70}, {132, 72}, {1500, 3}, {2, 2100}};
    for (size_t i = 0; i < TRIVET_COUNT_OF(shapes); i++) {
        const trivet_matrix out = trivet_draw_matrix(t, t->type, shapes[i][1], shapes[i][0]);
        TRIVET_STEP(t, trivet_transpose(t->ctx, out,
                                        trivet_draw_matrix(t, t->type, shapes[i][0], shapes[i][1]),
                                        0));
    }
}

TRIVET_TRIALS(matrix) = {{VARIANTS_OF_finish_product, try_finish},
                         {VARIANTS_OF_dot_rows, try_gemv},
                         {VARIANTS_OF_multiply_large, try_large, trivet_suits_large_tiles},
                         {VARIANTS_OF_multiply_tall, try_tall, trivet_suits_large_tiles},
                         {VARIANTS_OF_multiply_medium, try_medium},
                         {VARIANTS_OF_multiply_small, try_small},
                         {VARIANTS_OF_multiply_shallow_singly, try_shallow},
                         {VARIANTS_OF_multiply_deep, try_deep},
                         {VARIANTS_OF_widen_factor, try_recode},
                         {VARIANTS_OF_multiply_directly, try_direct},
                         {VARIANTS_OF_multiply_mma_small, try_mma, has_f64_matrix_unit},
                         {VARIANTS_OF_multiply_bytes, try_packed_bytes, has_i8_matrix_unit},
                         {VARIANTS_OF_transpose_tiles, try_transpose},
                         {0}};
