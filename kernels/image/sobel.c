#include "kernels/image/sobel.h"

#include "kernels/image/grids.h"
#include "kernels/image/sobel_kernels.h"

enum {
    DX,
    DY,
    IN
};
enum {
    REGION_SAMPLES = 1536,
    MIN_REGION_ROWS = 32
};

#define GRADIENT_TYPES (TRIVET_ONLY(TRIVET_I16) | TRIVET_ONLY(TRIVET_F32))

typedef struct request {
    size_t size;
    trivet_border border;
    double fill;
} request;

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    TRIVET_TRY(trivet_check_image(&operands[IN]));
    for (size_t i = DX; i <= DY; i++) {
        if (operands[i].rank > 0)
            TRIVET_TRY(trivet_check_same_size(&operands[i], &operands[IN],
                                              trivet_image_of(&operands[IN]).channels));
    }
    TRIVET_TRY(trivet_check_same_type(&operands[DY], &operands[DX]));
    if (r->size != 3 && r->size != 5 && r->size != 7)
        return TRIVET_REFUSE("size is %zu, but must be 3, 5 or 7", r->size);
    return trivet_check_border(r->border);
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_gradients g = {trivet_image_of(&operands[DX]),
                                trivet_image_of(&operands[DY]),
                                trivet_image_of(&operands[IN]),
                                operands[operands[DX].rank > 0 ? DX : DY].array.type,
                                r->size / 2,
                                r->border,
                                (float)r->fill};
    if (!trivet_is_cpu(ctx)) {
        const trivet_tiles tiles = trivet_tile_filter(ctx, &g.in);
        return launch_find_gradients(ctx, tiles.grid, TRIVET_ROWS(g.dx), TRIVET_ROWS(g.dy),
                                     (int)g.type, TRIVET_PICTURE(g.in), (int)g.in.width,
                                     (int)g.in.height, (int)g.in.channels, (int)g.radius,
                                     (int)g.border, g.fill, tiles.tiling);
    }
    const size_t width = trivet_min(g.in.width, REGION_SAMPLES / g.in.channels);
    return trivet_make_regions(
        ctx,
        (trivet_regions){g.in.width, g.in.height, width, MIN_REGION_ROWS,
                         2 * sizeof(float) * g.in.array.count,
                         trivet_sobel_rows(&g) * trivet_sobel_pitch(&g, width),
                         TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_sobel_cpu)->differentiate, &g});
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double per_tap = 0.125;
    return per_tap *
           (double)(((const request *)details)->size * trivet_element_count(&operands[IN]));
}

trivet_status trivet_sobel(trivet_context *ctx, trivet_image dx, trivet_image dy, trivet_image in,
                           size_t size, trivet_border border, double fill, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_optional_output("dx", dx, GRADIENT_TYPES),
        trivet_optional_output("dy", dy, GRADIENT_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &(request){size, border, fill}, .check = check,
                                         .on_cpu = work, .on_gpu = work, .effort = effort});
}
