#include "kernels/image/box.h"

#include "kernels/image/box_kernels.h"
#include "kernels/image/grids.h"

enum {
    MIN_REGION_BYTES = 8 << 10, /* of a row of sums */
    WINDOWS_PER_REGION = 8
};

bool trivet_plan_box(trivet_box *box, const trivet_filtering *f)
{
    if (f->weights.count > 0 || f->in.array.type == TRIVET_F32)
        return false;
    const float highest = (float)trivet_max_integer(f->in.array.type);
    const float fill = f->border == TRIVET_BORDER_CONSTANT ? f->fill : 0;
    const bool is_whole = !signbit(fill) && fill <= highest && fill == (float)(int)fill;
    *box = (trivet_box){f, is_whole ? (uint32_t)fill : 0, is_whole ? 0 : fill,
                        (float)(f->taps_across * f->taps_down) * highest >= 0x1p24F};
    return is_whole || box->is_large;
}

trivet_status trivet_box_on_cpu(trivet_context *ctx, const trivet_box *box)
{
    const trivet_filtering *f = box->f;
    const size_t width =
        trivet_min(f->in.width, trivet_max(MIN_REGION_BYTES / sizeof(uint32_t) / f->in.channels,
                                           WINDOWS_PER_REGION * f->taps_across));
    return trivet_make_regions(
        ctx, (trivet_regions){f->in.width, f->in.height, width, WINDOWS_PER_REGION * f->taps_down,
                              sizeof(float) * f->in.array.count,
                              TRIVET_BOX_ROWS * trivet_box_pitch(f, width),
                              TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_box_cpu)->blur, box});
}

/* Sums down the columns. The last pass makes means of the sums. */
static trivet_status slide(trivet_context *ctx, const trivet_box *box, trivet_image out,
                           trivet_image in, bool is_last)
{
    const trivet_filtering *f = box->f;
    const size_t taps = is_last ? f->taps_across : f->taps_down;
    const size_t rows = trivet_max(taps, MIN_SLID_ROWS);
    const size_t groups =
        trivet_divide_up(in.width * in.channels, SLIDING_GROUP) * trivet_divide_up(in.height, rows);
    return launch_slide_sums(ctx, (trivet_grid){groups, SLIDING_GROUP}, TRIVET_PICTURE(out),
                             TRIVET_PICTURE(in), (int)in.width, (int)in.height, (int)in.channels,
                             (int)taps, (int)rows, (int)f->border,
                             box->fill * (uint32_t)(is_last ? f->taps_down : 1),
                             is_last ? (int)f->taps_down : 0, box->inexact_fill, f->scale);
}

/* The pass along the rows goes down the columns of a transpose, so that neighbours read together.
 */
trivet_status trivet_box_on_gpu(trivet_context *ctx, const trivet_box *box)
{
    const trivet_image in = box->f->in;
    trivet_image sums;
    trivet_image turned;
    TRIVET_TRY(trivet_scratch_image(ctx, &sums, TRIVET_U32, in.width, in.height, in.channels));
    TRIVET_TRY(trivet_scratch_image(ctx, &turned, TRIVET_U32, in.height, in.width, in.channels));
    const trivet_image means =
        trivet_as_image(trivet_retype(sums.array, box->f->out.array.type), in.height, in.width,
                        in.channels, in.height * trivet_pixel_size(&box->f->out));
    TRIVET_TRY(slide(ctx, box, sums, in, false));
    TRIVET_TRY(trivet_transpose_image(ctx, turned, sums));
    TRIVET_TRY(slide(ctx, box, means, turned, true));
    return trivet_transpose_image(ctx, box->f->out, means);
}
