#include "kernels/image/resize.h"

#include "kernels/image/grids.h"
#include "kernels/image/resample.h"
#include "kernels/image/resize_kernels.h"

enum {
    OUT,
    IN
};
enum {
    /* The CPU's table for picking has this many weights for each sample, at most. */
    MAX_PICKED_TAPS = 8
};

typedef struct request {
    trivet_sampling sampling;
    unsigned flags;
} request;

size_t trivet_max_taps(size_t out_size, size_t in_size, trivet_sampling sampling)
{
    if (sampling != TRIVET_SAMPLE_AREA)
        return sampling == TRIVET_SAMPLE_NEAREST ? 1 : 2;
    /* In units of 1 / out_size of a pixel, spans start at multiples of the sizes' common factor. */
    return trivet_divide_up(out_size - trivet_common_divisor(out_size, in_size) + in_size,
                            out_size);
}

static trivet_resizing resizing_of(const trivet_operand *operands, const request *asked)
{
    return (trivet_resizing){trivet_image_of(&operands[OUT]), trivet_image_of(&operands[IN]),
                             asked->sampling, (asked->flags & TRIVET_ANTIALIAS) != 0};
}

/* Whether sums in floats are sure to round as the exact mean of integer samples does. They are
   exact if the weights are; and an odd area has no ties, so a small error does no harm. */
static bool do_floats_suffice(const trivet_resizing *r)
{
    const size_t area = r->in.width / trivet_common_divisor(r->out.width, r->in.width) *
                        (r->in.height / trivet_common_divisor(r->out.height, r->in.height));
    const size_t roundings = trivet_max_taps(r->out.width, r->in.width, r->sampling) +
                             trivet_max_taps(r->out.height, r->in.height, r->sampling) + 4;
    const double greatest = (double)area * (double)trivet_max_integer(r->in.array.type);
    return (area & (area - 1)) == 0 ? greatest < 0x1p24
                                    : area % 2 == 1 && greatest * (double)roundings < 0x1p23;
}

static bool needs_resampling(const trivet_context *ctx, const trivet_resizing *r)
{
    const bool shrinks = r->out.width < r->in.width || r->out.height < r->in.height;
    if (r->sampling != TRIVET_SAMPLE_AREA)
        return r->sampling > TRIVET_SAMPLE_AREA || (r->is_antialiased && shrinks);
    return (trivet_is_cpu(ctx) && r->in.width > MAX_PICKED_TAPS * r->out.width) ||
           (shrinks && r->in.array.type != TRIVET_F32 && !do_floats_suffice(r));
}

static trivet_status resize_on_gpu(trivet_context *ctx, trivet_resizing r)
{
    /* Strong shrinking leaves few results, so it needs low tiles to fill the device. */
    const size_t max_rows = r.sampling == TRIVET_SAMPLE_AREA && r.in.height > 4 * r.out.height
                                ? RESIZE_ROWS_AT_ONCE
                                : RESIZE_HEIGHT;
    const size_t tile_height =
        RESIZE_ROWS_AT_ONCE *
        trivet_divide_up(
            trivet_rows_to_fill(ctx, r.out.width, r.out.height, (size_t)2 * RESIZE_GROUP, max_rows),
            RESIZE_ROWS_AT_ONCE);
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

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const trivet_resizing r = resizing_of(operands, details);
    if (r.out.width == r.in.width && r.out.height == r.in.height)
        return trivet_copy_pixels(ctx, r.out, r.in);
    if (needs_resampling(ctx, &r))
        return trivet_resample(ctx, &r);
    return trivet_is_cpu(ctx) ? trivet_resize_on_cpu(ctx, &r) : resize_on_gpu(ctx, r);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const trivet_resizing r = resizing_of(operands, details);
    TRIVET_TRY(trivet_check_source(&operands[OUT], &operands[IN]));
    if (r.sampling < TRIVET_SAMPLE_NEAREST || r.sampling > TRIVET_SAMPLE_LANCZOS)
        return TRIVET_REFUSE(
            "sampling is %d; use TRIVET_SAMPLE_NEAREST, _BILINEAR, _AREA, _CUBIC or _LANCZOS",
            (int)r.sampling);
    if (r.is_antialiased && r.sampling == TRIVET_SAMPLE_NEAREST)
        return TRIVET_REFUSE("flags has TRIVET_ANTIALIAS, but TRIVET_SAMPLE_NEAREST has no filter "
                             "to widen; use TRIVET_SAMPLE_AREA");
    return TRIVET_OK;
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double per_sample =
        ((const request *)details)->sampling > TRIVET_SAMPLE_AREA ? 0.5 : 0.25;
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
                                         .known_flags = TRIVET_ANTIALIAS,
                                         .details = &(request){sampling, flags}, .check = check,
                                         .on_cpu = work, .on_gpu = work, .effort = effort});
}
