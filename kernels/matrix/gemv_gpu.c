/* Plans the launch of gemv.trv. */
#include "kernels/convert/any.h"
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/gemv_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/product.h"
#include "kernels/matrix/tuning.h"

enum {
    ITEM_BYTES = 16
};

/* The fewest items that have a lane for each term. */
static int team_bits_for(size_t bytes)
{
    int bits = 0;
    while ((size_t)ITEM_BYTES << bits < trivet_min(bytes, DOT_LANE_BYTES))
        bits++;
    return bits;
}

trivet_status trivet_gemv_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    if (!p->b.is_transposed && (x_way() % 10 == 3 || (x_way() > 1000 && p->n <= 64))) {
        trivet_product as_gemm = *p;
        as_gemm.a.stride = p->k;
        return trivet_gemm_recoded_on_gpu(ctx, &as_gemm);
    }
    const trivet_type type = trivet_part_type(p->c.type);
    const trivet_type stored = trivet_is_half(p->b.array.type) ? TRIVET_F16 : p->b.array.type;
    const size_t parts = trivet_is_complex(stored) ? 2 : 1;
    const int64_t stride = (int64_t)(p->b.stride * parts);
    const int slice_length = (int)(p->slice_length * parts);
    const int variety = p->b.is_conjugated || p->b.array.type == TRIVET_BF16;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    trivet_array x = p->a.array;
    if (x.type != p->c.type) {
        TRIVET_TRY(trivet_scratch(ctx, &x, p->c.type, x.count));
        TRIVET_TRY(trivet_convert_any(ctx, x, p->a.array, false));
    }
    const trivet_type sum_type = trivet_unsigned_type(type);
    const trivet_array y = trivet_parts_of(p->c);
    if (!p->b.is_transposed) {
        const size_t width = trivet_type_size(stored) < trivet_type_size(type) ? 4 : 1;
        const size_t items = trivet_divide_up(p->n, width) * p->slices;
        return launch_dot_columns(ctx, sum_type, stored,
                                  (trivet_grid){trivet_divide_up(items, GEMV_GROUP), GEMV_GROUP}, y,
                                  p->b.array, stride, trivet_parts_of(x), (int64_t)(p->n * parts),
                                  slice_length, variety, alpha, beta);
    }
    const int team_bits = team_bits_for(trivet_bytes_of(x));
    if (p->slices == 1 && (x_way() == 1 || (x_way() > 1000 && p->k <= 128)))
        return launch_dot_short_rows(
            ctx, sum_type, stored,
            (trivet_grid){trivet_divide_up(p->n, DOT_SHORT_ROWS / parts * GEMV_GROUP >> team_bits),
                          GEMV_GROUP},
            y, p->b.array, stride, trivet_parts_of(x), (int64_t)p->n, team_bits, variety, alpha,
            beta);
    const size_t items = trivet_divide_up(p->n, trivet_max(4 / trivet_type_size(stored), 1)) *
                         p->slices * (DOT_LANE_BYTES / ITEM_BYTES);
    return launch_dot_rows(
        ctx, sum_type, stored, (trivet_grid){trivet_divide_up(items, GEMV_GROUP), GEMV_GROUP}, y,
        p->b.array, stride, trivet_parts_of(x), (int64_t)p->n, slice_length, variety, alpha, beta);
}
