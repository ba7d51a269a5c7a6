/* Products of i8 on a GPU: packed for a matrix unit, or else widened for the usual tiles. */
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/mma_i8_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    /* With less work than either of these, the launches cost more than the unit gains. */
    MIN_PACKED_PRODUCTS = 1 << 26,
    MIN_PACKED_BYTES = 1 << 21,
    WIDENED_SIZE = 4
};

static size_t padded(size_t side)
{
    return trivet_divide_up(side, PACK_SIDE) * PACK_SIDE;
}

/* Padding must not make the factors larger than widening would. */
static bool repays_packing(const trivet_product *p)
{
    const size_t bytes = (p->m + p->n) * p->k;
    return (padded(p->m) + padded(p->n)) * padded(p->k) <= WIDENED_SIZE * bytes &&
           (bytes >= MIN_PACKED_BYTES || p->m * p->n * p->k >= MIN_PACKED_PRODUCTS);
}

static trivet_status pack(trivet_context *ctx, trivet_array *packed, uint32_t *blocks,
                          const trivet_product *p, bool is_b)
{
    const trivet_factor *f = is_b ? &p->b : &p->a;
    const size_t lines = is_b ? p->n : p->m;
    const size_t across = trivet_divide_up(lines, PACK_SIDE);
    const size_t squares = across * trivet_divide_up(p->k, PACK_SIDE);
    *blocks = (uint32_t)(across * (PACK_SIDE / BLOCK_LINES));
    TRIVET_TRY(trivet_scratch(ctx, packed, TRIVET_U8, squares * PACK_SIDE * PACK_SIDE));
    return launch_pack_bytes(ctx, TRIVET_U32, (trivet_grid){squares, PACK_GROUP}, *packed, f->array,
                             (int64_t)f->stride, f->is_transposed == is_b, (int64_t)lines,
                             (int64_t)p->k, *blocks, is_b);
}

trivet_status trivet_gemm_of_packed_bytes(trivet_context *ctx, const trivet_product *p)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    const size_t tiles = trivet_divide_up(p->m, BYTES_ROWS) * trivet_divide_up(p->n, BYTES_COLUMNS);
    /* Integers need no order, so slices may be of whole stages. The last ones may then be empty. */
    const size_t slice_length = trivet_divide_up(p->slice_length, BYTES_DEPTH) * BYTES_DEPTH;
    trivet_array a;
    trivet_array b;
    uint32_t a_blocks;
    uint32_t b_blocks;
    TRIVET_TRY(pack(ctx, &a, &a_blocks, p, false));
    TRIVET_TRY(pack(ctx, &b, &b_blocks, p, true));
    TRIVET_TRY(launch_multiply_bytes(ctx, TRIVET_U32, (trivet_grid){tiles * p->slices, BYTES_GROUP},
                                     p->c, (int64_t)p->c_stride, a, a_blocks, b, b_blocks,
                                     (int64_t)p->m, (int64_t)p->n, (int64_t)p->k, (int)slice_length,
                                     (uint32_t)p->slices, trivet_element_of(TRIVET_I32, p->alpha),
                                     trivet_element_of(TRIVET_I32, p->beta)));
    trivet_release_scratch(ctx, mark);
    return TRIVET_OK;
}

trivet_status trivet_gemm_of_bytes_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    bool packs = false;
    if (trivet_abilities_of(ctx)->has_i8_matrix_unit && repays_packing(p))
        TRIVET_TRY(trivet_prove_once(ctx, &packs, TRIVET_PROOF_OF_I8_MATRIX_UNIT,
                                     trivet_prove_i8_matrix_unit));
    if (!packs)
        return trivet_gemm_recoded_on_gpu(ctx, p);
    for (size_t i = 0; i < p->count; i++) {
        const trivet_product one = trivet_some_products(p, i, 1);
        TRIVET_TRY(trivet_gemm_of_packed_bytes(ctx, &one));
    }
    return TRIVET_OK;
}
