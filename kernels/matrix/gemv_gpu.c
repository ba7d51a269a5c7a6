/* Plans the launch of gemv.trv. */
#include "kernels/convert/any.h"
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/gemv_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/tuning.h"

enum {
    MAX_SHORT_ROW_BYTES = 1024,
    /* So few chains of so many terms cannot keep memory busy by themselves. */
    FEW_CHAINS = 1 << 15,
    MANY_TERMS = 96,
    /* Complex chains load more at a time, and would have to be recoded. */
    COMPLEX_WEIGHT = 4
};

static trivet_grid grid_of(size_t items)
{
    return (trivet_grid){trivet_divide_up(items, GEMV_GROUP), GEMV_GROUP};
}

/* The fewest items that have a lane for each term. */
static int team_bits_for(size_t bytes)
{
    int bits = 0;
    while ((size_t)GPU_VECTOR_BYTES << bits < trivet_min(bytes, DOT_LANE_BYTES))
        bits++;
    return bits;
}

static bool has_few_long_chains(const trivet_product *p)
{
    const size_t weight = trivet_is_complex(p->c.type) ? COMPLEX_WEIGHT : 1;
    return trivet_min(p->k, p->slice_length) > MANY_TERMS &&
           p->n * p->slices * weight <= FEW_CHAINS;
}

static trivet_status launch_slices(trivet_context *ctx, const trivet_product *p)
{
    const trivet_type type = trivet_part_type(p->c.type);
    const trivet_type sum_type = trivet_unsigned_type(type);
    const trivet_type stored = trivet_is_half(p->b.array.type) ? TRIVET_F16 : p->b.array.type;
    const size_t parts = trivet_is_complex(stored) ? 2 : 1;
    const size_t narrowness = trivet_max(trivet_type_size(type) / trivet_type_size(stored), 1);
    const int64_t stride = (int64_t)(p->b.stride * parts);
    const int slice_length = (int)(p->slice_length * parts);
    const int variety = p->b.is_conjugated || p->b.array.type == TRIVET_BF16;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const trivet_array y = trivet_parts_of(p->c);
    trivet_array x = trivet_parts_of(p->a.array);
    if (x.type != type) {
        TRIVET_TRY(trivet_scratch(ctx, &x, type, x.count));
        TRIVET_TRY(trivet_convert_any(ctx, x, p->a.array, false));
    }
    if (!p->b.is_transposed) {
        const size_t width = narrowness > 1 ? GPU_VECTOR_BYTES / trivet_type_size(type) : 1;
        return launch_dot_columns(
            ctx, sum_type, stored, grid_of(trivet_divide_up(p->n, width) * p->slices), y,
            p->b.array, stride, x, (int64_t)(p->n * parts), slice_length, variety, alpha, beta);
    }
    const int team_bits = team_bits_for(trivet_bytes_of(x));
    if (trivet_bytes_of(x) <= MAX_SHORT_ROW_BYTES)
        return launch_dot_short_rows(
            ctx, sum_type, stored,
            grid_of(trivet_divide_up(p->n, DOT_SHORT_ROWS / parts) << team_bits), y, p->b.array,
            stride, x, (int64_t)p->n, team_bits, variety, alpha, beta);
    return launch_dot_rows(
        ctx, sum_type, stored, grid_of(trivet_divide_up(p->n, narrowness) * p->slices << team_bits),
        y, p->b.array, stride, x, (int64_t)p->n, slice_length, variety, alpha, beta);
}

trivet_status trivet_gemv_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    /* Down columns, the order within a slice is GEMM's. */
    if (!p->b.is_transposed && has_few_long_chains(p)) {
        trivet_product as_gemm = *p;
        as_gemm.a.stride = p->k;
        return trivet_gemm_recoded_on_gpu(ctx, &as_gemm);
    }
    /* A narrow x is widened into scratch memory, and so a long one a few slices at a time. */
    const size_t slice_bytes = p->slice_length * trivet_type_size(p->c.type);
    const size_t at_once = p->a.array.type == p->c.type
                               ? p->slices
                               : trivet_max(trivet_spare_bytes(ctx) / slice_bytes, 1);
    for (size_t done = 0; done < p->slices; done += at_once) {
        const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
        trivet_product some = trivet_some_slices(p, done, trivet_min(p->slices - done, at_once));
        some.a.array = trivet_slice(some.a.array, 0, some.k);
        TRIVET_TRY(launch_slices(ctx, &some));
        trivet_release_scratch(ctx, mark);
    }
    return TRIVET_OK;
}
