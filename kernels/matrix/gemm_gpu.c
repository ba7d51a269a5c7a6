/* Chooses the way in which a GPU makes a product. The limits were fitted to drawn shapes on an
 * H200. */
#include "kernels/matrix/gemm_gpu.h"

#include "kernels/matrix/direct_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    MAX_DIRECT_PRODUCTS = 64,
    /* With so few terms, storing the results is most of the work. */
    FEW_TERMS = 8,
    MIN_SHALLOW_LINES = 48,
    MIN_BLOCKED_SHAPE = 64,
    MIN_BLOCKED_RESULTS = 1 << 17,
    MAX_DEEP_WIDTH_BYTES = 32
};

/* Whether at most one in so many results of the smallest tiles would be the product's. */
static bool fills_at_most(const trivet_product *p, size_t one_in)
{
    return one_in * p->m * p->n <= trivet_divide_up(p->m, SMALL_ROWS) * SMALL_ROWS *
                                       trivet_divide_up(p->n, SMALL_COLUMNS) * SMALL_COLUMNS;
}

/* Tiles store, and load for a beta, quickly only by whole vectors. */
static size_t few_terms_for(const trivet_product *p)
{
    const size_t starts = trivet_start_of(&p->c) | p->c_stride * trivet_type_size(p->c.type);
    const size_t few = FEW_TERMS;
    if (trivet_min(p->m, p->n) <= MEDIUM_ROWS)
        return 4 * few;
    return starts % GPU_VECTOR_BYTES == 0 ? few : p->beta == 0 ? 2 * few : 4 * few;
}

static bool is_shallow(const trivet_product *p)
{
    const size_t lines = trivet_shallow_lines(p);
    if (p->k <= few_terms_for(p))
        return true;
    return fills_at_most(p, 2) &&
           (lines >= MIN_SHALLOW_LINES || (p->count > 1 && p->m + p->n <= lines));
}

static bool repays_blocks(const trivet_product *p)
{
    return trivet_min(p->m, p->n) > 1 && p->m * p->n >= MIN_BLOCKED_SHAPE &&
           p->m * p->n * p->count >= MIN_BLOCKED_RESULTS;
}

static bool is_deep(const trivet_product *p)
{
    return trivet_min(p->m, p->n) * trivet_type_size(p->c.type) <= MAX_DEEP_WIDTH_BYTES ||
           fills_at_most(p, 8);
}

trivet_status trivet_gemm_directly(trivet_context *ctx, const trivet_product *p)
{
    const size_t items = trivet_divide_up(p->m, DIRECT_ROWS) * p->n * p->count;
    return launch_multiply_directly(
        ctx, trivet_unsigned_type(p->c.type),
        (trivet_grid){trivet_divide_up(items, DIRECT_GROUP), DIRECT_GROUP}, PRODUCT_ARGUMENTS(p),
        (int64_t)p->count);
}

trivet_status trivet_gemm_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    if (p->count > 1 && p->m * p->n * p->k <= MAX_DIRECT_PRODUCTS)
        return trivet_gemm_directly(ctx, p);
    if (is_shallow(p))
        return trivet_gemm_shallow(ctx, p, repays_blocks(p));
    return is_deep(p) ? trivet_gemm_deep(ctx, p) : trivet_gemm_in_best_tiles(ctx, p);
}
