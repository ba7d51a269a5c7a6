#include "kernels/matrix/gemv_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/product.h"
#include "kernels/matrix/tuning.h"

enum {
    DOT_TEAM = DOT_LANE_BYTES / 16
};

trivet_status trivet_gemv_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    const trivet_type type = p->c.type;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const size_t items = p->n * p->slices * (p->b.is_transposed ? DOT_TEAM : 1);
    return (p->b.is_transposed ? launch_dot_rows : launch_dot_columns)(
        ctx, type, (trivet_grid){trivet_divide_up(items, GEMV_GROUP), GEMV_GROUP}, p->c, p->b.array,
        (int64_t)p->b.stride, p->a.array, (int64_t)p->n, (int)p->slice_length, alpha, beta);
}
