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

static size_t packed_bytes_each(const trivet_product *p)
{
    return (padded(p->m) + padded(p->n)) * padded(p->k);
}

/* Padding must not make the factors larger than widening would. */
static bool repays_packing(const trivet_product *p)
{
    const size_t bytes = (p->m + p->n) * p->k;
    return packed_bytes_each(p) <= WIDENED_SIZE * bytes &&
           (p->count * bytes >= MIN_PACKED_BYTES ||
            p->count * p->m * p->n * p->k >= MIN_PACKED_PRODUCTS);
}

typedef struct packed_factor {
    const trivet_factor *factor;
    size_t lines;
    trivet_array memory;
} packed_factor;

static trivet_status borrow(trivet_context *ctx, const trivet_product *p, packed_factor *f)
{
    return trivet_scratch(ctx, &f->memory, TRIVET_U8,
                          (f->factor->step ? p->count : 1) * padded(f->lines) * padded(p->k));
}

static trivet_status borrow_both(trivet_context *ctx, const trivet_product *p, packed_factor *a,
                                 packed_factor *b)
{
    TRIVET_TRY(borrow(ctx, p, a));
    return borrow(ctx, p, b);
}

static uint32_t blocks_of(const packed_factor *f)
{
    return (uint32_t)(padded(f->lines) / BLOCK_LINES);
}

/* In vectors, from one product's to the next one's. */
static int64_t step_of(const packed_factor *f, const trivet_product *p)
{
    return f->factor->step ? (int64_t)(padded(f->lines) * padded(p->k) / GPU_VECTOR_BYTES) : 0;
}

static trivet_status pack(trivet_context *ctx, const trivet_product *p, const packed_factor *f)
{
    const bool is_b = f->factor == &p->b;
    const trivet_grid grid = {f->memory.count / PACK_SIDE / PACK_SIDE, PACK_GROUP};
    return launch_pack_bytes(ctx, TRIVET_U32, grid, f->memory, f->factor->array,
                             (int64_t)f->factor->stride, (int64_t)f->factor->step,
                             f->factor->is_transposed == is_b, (int64_t)f->lines, (int64_t)p->k,
                             blocks_of(f), is_b);
}

static trivet_status pack_and_multiply(trivet_context *ctx, const trivet_product *p,
                                       const packed_factor *a, const packed_factor *b)
{
    const size_t tiles =
        padded(p->m) / BYTES_ROWS * (padded(p->n) / BYTES_COLUMNS) * p->slices * p->count;
    /* Integers need no order, so slices may be of whole stages. The last ones may then be empty. */
    const size_t slice_length = trivet_divide_up(p->slice_length, BYTES_DEPTH) * BYTES_DEPTH;
    TRIVET_TRY(pack(ctx, p, a));
    TRIVET_TRY(pack(ctx, p, b));
    return launch_multiply_bytes(
        ctx, TRIVET_U32, (trivet_grid){tiles, BYTES_GROUP}, p->c, (int64_t)p->c_stride, a->memory,
        blocks_of(a), step_of(a, p), b->memory, blocks_of(b), step_of(b, p), (int64_t)p->m,
        (int64_t)p->n, (int64_t)p->k, (int)slice_length, (uint32_t)p->slices,
        trivet_element_of(TRIVET_I32, p->alpha), trivet_element_of(TRIVET_I32, p->beta));
}

trivet_status trivet_gemm_of_packed_bytes(trivet_context *ctx, const trivet_product *p,
                                          bool *had_memory)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    packed_factor a = {&p->a, p->m};
    packed_factor b = {&p->b, p->n};
    const trivet_status borrowing = borrow_both(ctx, p, &a, &b);
    *had_memory = borrowing != TRIVET_ERROR_MEMORY;
    if (borrowing == TRIVET_OK)
        TRIVET_TRY(pack_and_multiply(ctx, p, &a, &b));
    trivet_release_scratch(ctx, mark);
    return borrowing;
}

trivet_status trivet_gemm_of_bytes_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    bool packs = false;
    if (trivet_abilities_of(ctx)->has_i8_matrix_unit && repays_packing(p))
        TRIVET_TRY(trivet_prove_once(ctx, &packs, TRIVET_PROOF_OF_I8_MATRIX_UNIT,
                                     trivet_prove_i8_matrix_unit));
    if (!packs)
        return trivet_gemm_recoded_on_gpu(ctx, p);
    const size_t at_once = trivet_max(trivet_spare_bytes(ctx) / packed_bytes_each(p), 1);
    for (size_t done = 0; done < p->count; done += at_once) {
        const trivet_product some =
            trivet_some_products(p, done, trivet_min(p->count - done, at_once));
        bool had_memory;
        const trivet_status status = trivet_gemm_of_packed_bytes(ctx, &some, &had_memory);
        /* Widening can go in pieces. */
        TRIVET_TRY(had_memory ? status : trivet_gemm_recoded_on_gpu(ctx, &some));
    }
    return TRIVET_OK;
}
