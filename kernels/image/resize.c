#include "kernels/image/resize.h"

#include "kernels/image/resize_kernels.h"
#include "kernels/image/tuning.h"

enum {
    OUT,
    IN
};

size_t trivet_max_taps(size_t out_size, size_t in_size, trivet_sampling sampling)
{
    if (sampling != TRIVET_SAMPLE_AREA)
        return sampling == TRIVET_SAMPLE_NEAREST ? 1 : 2;
    /* In units of 1 / out_size of a pixel, spans start at multiples of the sizes' common factor. */
    size_t factor = out_size;
    for (size_t rest = in_size % out_size; rest != 0;) {
        const size_t next = factor % rest;
        factor = rest;
        rest = next;
    }
    return trivet_divide_up(out_size - factor + in_size, out_size);
}

static trivet_resizing resizing_of(const trivet_operand *operands, const void *sampling)
{
    return (trivet_resizing){trivet_image_of(&operands[OUT]), trivet_image_of(&operands[IN]),
                             *(const trivet_sampling *)sampling};
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    const trivet_resizing r = resizing_of(operands, details);
    return trivet_resize_on_cpu(ctx, &r);
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    const trivet_resizing r = resizing_of(operands, details);
    /* Strong shrinking leaves few results, so it needs low tiles to fill the device. */
    const size_t tile_height = r.sampling == TRIVET_SAMPLE_AREA && r.in.height > 4 * r.out.height
                                   ? RESIZE_HEIGHT / 4
                                   : RESIZE_HEIGHT;
    const size_t groups =
        trivet_divide_up(r.out.width, RESIZE_GROUP) * trivet_divide_up(r.out.height, tile_height);
    const size_t taps = trivet_max(trivet_max_taps(r.out.width, r.in.width, r.sampling),
                                   trivet_max_taps(r.out.height, r.in.height, r.sampling));
    return launch_resize_pixels(ctx, r.out.array.type, (trivet_grid){groups, RESIZE_GROUP},
                                r.out.array, (int64_t)r.out.row_bytes, (int)r.out.width,
                                (int)r.out.height, r.in.array, (int64_t)r.in.row_bytes,
                                (int)r.in.width, (int)r.in.height, (int)r.in.channels,
                                (int)r.sampling, (int)taps, (int)tile_height);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const trivet_resizing r = resizing_of(operands, details);
    TRIVET_TRY(trivet_check_image(&operands[OUT]));
    TRIVET_TRY(trivet_check_image(&operands[IN]));
    TRIVET_TRY(trivet_check_same_type(&operands[IN], &operands[OUT]));
    if (r.out.channels != r.in.channels)
        return TRIVET_REFUSE("out has %zu channels, but in has %zu; they must match",
                             r.out.channels, r.in.channels);
    if (operands[IN].array.count == 0 && operands[OUT].array.count > 0)
        return TRIVET_REFUSE("in is %zu x %zu, so there is nothing to make out's %zu x %zu from",
                             r.in.width, r.in.height, r.out.width, r.out.height);
    if (r.sampling < TRIVET_SAMPLE_NEAREST || r.sampling > TRIVET_SAMPLE_AREA)
        return TRIVET_REFUSE("sampling is %d; use TRIVET_SAMPLE_NEAREST, _BILINEAR or _AREA",
                             (int)r.sampling);
    return TRIVET_OK;
}

static double effort(const trivet_operand *operands, const void *details)
{
    (void)details;
    const double per_sample = 0.25;
    return per_sample *
           (double)(trivet_element_count(&operands[OUT]) + trivet_element_count(&operands[IN]));
}

trivet_status trivet_resize(trivet_context *ctx, trivet_image out, trivet_image in,
                            trivet_sampling sampling, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES)};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &sampling, .check = check, .on_cpu = on_cpu,
                                         .on_gpu = on_gpu, .effort = effort});
}
