/* Plans the launch of gemv.trv. */
#include "kernels/convert/any.h"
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
    const int team_bits = p->b.is_transposed ? team_bits_for(trivet_bytes_of(x)) : 0;
    const trivet_grid grid = {trivet_divide_up(p->n * p->slices << team_bits, GEMV_GROUP),
                              GEMV_GROUP};
    if (p->b.is_transposed)
        return launch_dot_rows(ctx, trivet_unsigned_type(type), stored, grid, trivet_parts_of(p->c),
                               p->b.array, stride, trivet_parts_of(x), (int64_t)p->n, slice_length,
                               team_bits, variety, alpha, beta);
    return launch_dot_columns(ctx, trivet_unsigned_type(type), stored, grid, trivet_parts_of(p->c),
                              p->b.array, stride, trivet_parts_of(x), (int64_t)p->n, slice_length,
                              variety, alpha, beta);
}
