#include "kernels/image/integral.h"

#include "kernels/common/checks.h"
#include "kernels/image/grids.h"
#include "kernels/image/integral_any_order_kernels.h"
#include "kernels/image/integral_kernels.h"

#include <string.h>

enum {
    OUT,
    IN
};

static trivet_status check(const trivet_operand *operands, const void *details)
{
    (void)details;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    TRIVET_TRY(trivet_check_image(&operands[IN]));
    if (out.width != in.width + 1 || out.height != in.height + 1 || out.channels != in.channels)
        return TRIVET_REFUSE("out is %zu x %zu x %zu, but in is %zu x %zu x %zu; out must be one "
                             "pixel wider and higher, with the same channels",
                             out.width, out.height, out.channels, in.width, in.height, in.channels);
    if (in.array.type != TRIVET_UNTYPED &&
        trivet_is_float(out.array.type) != trivet_is_float(in.array.type))
        return TRIVET_REFUSE("out has type %s, but the sums of %s samples must have %s",
                             trivet_type_name(out.array.type), trivet_type_name(in.array.type),
                             trivet_is_float(in.array.type) ? "f32 or f64"
                                                            : "i32, u32, i64 or u64");
    return TRIVET_OK;
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    (void)details;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    for (size_t y = 0; y < (in.width > 0 ? 1 : out.height); y++)
        memset(trivet_pixel_at(&out, 0, y), 0, out.width * trivet_pixel_size(&out));
    if (in.array.count > 0)
        TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_integral_cpu)->integrate(&out, &in);
    return TRIVET_OK;
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    (void)details;
    const trivet_image out = trivet_image_of(&operands[OUT]);
    const trivet_image in = trivet_image_of(&operands[IN]);
    const trivet_type type = trivet_unsigned_type(out.array.type);
    const int64_t stride = (int64_t)operands[OUT].strides[0];
    const bool is_in_order = trivet_is_float(type);
    if (in.array.count > 0 && is_in_order)
        TRIVET_TRY(launch_sum_along_rows(
            ctx, type, (trivet_grid){trivet_divide_up(in.height, INTEGRAL_ROWS), INTEGRAL_GROUP},
            out.array, stride, TRIVET_ROWS(in), (int)in.width, (int)in.height, (int)in.channels));
    else if (in.array.count > 0)
        TRIVET_TRY(launch_integrate_rows(
            ctx, type, (trivet_grid){in.height * in.channels, SCANNING_GROUP}, out.array, stride,
            TRIVET_PICTURE(in), (int)in.width, (int)in.channels));
    const size_t length = out.width * out.channels;
    const trivet_grid grid =
        is_in_order ? (trivet_grid){trivet_divide_up(length, SLIDING_GROUP), SLIDING_GROUP}
                    : (trivet_grid){trivet_divide_up(length, BAND_COLUMNS), SCANNING_GROUP};
    return (is_in_order ? launch_sum_down_columns : launch_integrate_columns)(
        ctx, type, grid, out.array, stride, (int)out.width, (int)out.height, (int)out.channels);
}

trivet_status trivet_integral_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                    unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES | TRIVET_FLOAT_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .check = check, .on_cpu = on_cpu, .on_gpu = on_gpu});
}
