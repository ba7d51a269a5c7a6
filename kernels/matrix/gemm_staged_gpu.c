/* Fits the groups of shallow.trv and deep.trv to a product. */
#include "kernels/matrix/deep_kernels.h"
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/shallow_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    MIN_RESULTS = 16,
    MAX_SHALLOW_RESULTS = 4096,
    MAX_WIDTH = 32,
    MIN_DEPTH = 16,
    GROUPS_PER_UNIT = 4
};

typedef struct tile {
    size_t rows;
    size_t columns;
} tile;

static size_t vector_length_of(const trivet_product *p)
{
    return GPU_VECTOR_BYTES / trivet_type_size(p->c.type);
}

/* For each group, so that there are enough groups to fill the device. */
static size_t wanted_results(const trivet_context *ctx, const trivet_product *p, size_t most)
{
    const size_t groups = trivet_max(trivet_abilities_of(ctx)->units, 1) * GROUPS_PER_UNIT;
    return trivet_min(trivet_max(p->m * p->n * p->slices * p->count / groups, MIN_RESULTS), most);
}

/* Stored rows are then cut at whole sectors. */
static size_t rounded_down(size_t length)
{
    return length & (length >= 32 ? ~(size_t)15 : length >= 8 ? ~(size_t)7 : ~(size_t)0);
}

/* Of up to so many results and lines. It spans the product's short side, or an even share of it. */
static tile tile_for(const trivet_product *p, size_t results, size_t lines)
{
    if (p->m * p->n <= results && p->m + p->n <= lines)
        return (tile){p->m, p->n};
    const size_t short_side = trivet_min(p->m, p->n);
    const size_t long_side = trivet_max(p->m, p->n);
    size_t widest = trivet_min(MAX_WIDTH, lines / 2);
    while (widest * widest > 2 * results)
        widest /= 2;
    const size_t width = trivet_divide_up(short_side, trivet_divide_up(short_side, widest));
    const size_t longest = trivet_min(lines - width, results / width);
    const size_t length = long_side <= longest ? long_side : rounded_down(longest);
    return p->m > p->n ? (tile){length, width} : (tile){width, length};
}

static trivet_grid grid_of(const trivet_product *p, tile t, size_t layers)
{
    return (trivet_grid){trivet_divide_up(p->m, t.rows) * trivet_divide_up(p->n, t.columns) *
                             trivet_divide_up(p->slices * p->count, layers),
                         STAGED_GROUP};
}

size_t trivet_shallow_lines(const trivet_product *p)
{
    return p->slices > 1
               ? 0
               : SHALLOW_BYTES / GPU_VECTOR_BYTES / STAGED_PITCH(p->k, vector_length_of(p));
}

trivet_status trivet_gemm_shallow(trivet_context *ctx, const trivet_product *p, bool in_blocks)
{
    const size_t lines = trivet_shallow_lines(p);
    const size_t results = wanted_results(ctx, p, MAX_SHALLOW_RESULTS);
    const tile t = tile_for(p, results, lines);
    size_t layers = 1;
    if (t.rows == p->m && t.columns == p->n) {
        const size_t own_lines = (p->a.step ? p->m : 0) + (p->b.step ? p->n : 0);
        layers = trivet_min((lines - p->m - p->n) / trivet_max(own_lines, 1) + 1,
                            results / (p->m * p->n));
    }
    return (in_blocks ? launch_multiply_shallow_in_blocks : launch_multiply_shallow_singly)(
        ctx, trivet_unsigned_type(p->c.type), grid_of(p, t, layers), PRODUCT_ARGUMENTS(p),
        (int64_t)p->count, (int)layers, (int)t.rows, (int)t.columns);
}

trivet_status trivet_gemm_deep(trivet_context *ctx, const trivet_product *p)
{
    const size_t vectors = DEEP_BYTES / 2 / GPU_VECTOR_BYTES;
    const tile t = tile_for(p, wanted_results(ctx, p, STAGED_GROUP),
                            vectors / STAGED_PITCH(MIN_DEPTH, vector_length_of(p)));
    const size_t deepest = ((vectors / (t.rows + t.columns) - 1) | 1) * vector_length_of(p);
    return launch_multiply_deep(ctx, trivet_unsigned_type(p->c.type), grid_of(p, t, 1),
                                PRODUCT_ARGUMENTS(p), (int)t.rows, (int)t.columns,
                                (int)rounded_down(deepest));
}
