#include "kernels/image/filter.h"

#include "kernels/image/box.h"
#include "kernels/image/tuning.h"
#include "kernels/image/weights_kernels.h"

enum {
    OUT,
    IN,
    WEIGHTS,
    DOWN
};

typedef enum kind {
    WHOLE_WINDOW,
    SEPARABLE,
    GAUSSIAN,
    BOX
} kind;

typedef struct call {
    kind kind;
    trivet_border border;
    double fill;
    size_t taps_across; /* not for a Gaussian */
    size_t taps_down;
    double sigma;
    size_t radius;
} call;

/* Too large a window gets a size that the check refuses. This is not worked out on entry, since
   the caller's rounding mode still holds there. */
static size_t gaussian_taps(double sigma, size_t radius)
{
    const double reach = sigma > 0 && sigma < MAX_TAPS ? 3 * sigma : MAX_TAPS;
    if (radius == 0)
        radius = (size_t)reach + ((double)(size_t)reach < reach);
    return 2 * trivet_min(radius, MAX_TAPS) + 1;
}

static trivet_status check_window(const call *c)
{
    static const char *const sources[] = {[WHOLE_WINDOW] = "weights gives",
                                          [SEPARABLE] = "across and down give",
                                          [BOX] = "width and height give"};
    const size_t across = c->kind == GAUSSIAN ? gaussian_taps(c->sigma, c->radius) : c->taps_across;
    const size_t down = c->kind == GAUSSIAN ? across : c->taps_down;
    if (c->kind == GAUSSIAN && !(c->sigma > 0 && c->sigma <= 1e9))
        return TRIVET_REFUSE("sigma is %g, but must be above 0 and at most 1e9", c->sigma);
    if (c->kind == GAUSSIAN && across > MAX_TAPS)
        return TRIVET_REFUSE("radius is %zu and sigma is %g, but the radius, or 3 * sigma in place "
                             "of 0, may be at most %d",
                             c->radius, c->sigma, MAX_TAPS / 2);
    return trivet_check_window(sources[c->kind], across, down);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    TRIVET_TRY(trivet_check_same_shape(&operands[OUT], &operands[IN]));
    TRIVET_TRY(trivet_check_border(c->border));
    return check_window(c);
}

static trivet_status make_blur_weights(trivet_context *ctx, trivet_array weights,
                                       const void *falloff)
{
    return launch_make_blur_weights(ctx, trivet_range1(WEIGHTS_GROUP), weights,
                                    *(const float *)falloff);
}

static trivet_status give_blur_weights(trivet_context *ctx, trivet_filtering *f, const call *c)
{
    /* Below this sigma only the middle tap counts, and falloff could overflow. */
    const double sigma = c->sigma > 0.01 ? c->sigma : 0.01;
    const float falloff = (float)(0.7213475204444817 / (sigma * sigma));
    const size_t taps = gaussian_taps(c->sigma, c->radius);
    f->taps_across = f->taps_down = taps;
    TRIVET_TRY(
        trivet_borrow_table(ctx, &f->weights,
                            &(trivet_table_request){make_blur_weights, TRIVET_F32, taps, &falloff,
                                                    sizeof falloff, .may_not_recur = true}));
    f->down = f->weights;
    return TRIVET_OK;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const call *c = details;
    trivet_filtering f = {.out = trivet_image_of(&operands[OUT]),
                          .in = trivet_image_of(&operands[IN]),
                          .border = c->border,
                          .fill = (float)c->fill,
                          .taps_across = c->taps_across,
                          .taps_down = c->taps_down,
                          .weights = operands[WEIGHTS].array,
                          .stride = operands[WEIGHTS].strides[0],
                          .down = operands[DOWN].array};
    f.scale = c->kind == BOX ? 1 / (float)(f.taps_across * f.taps_down) : 1;
    f.is_separable = c->kind != WHOLE_WINDOW;
    if (c->kind == GAUSSIAN)
        TRIVET_TRY(give_blur_weights(ctx, &f, c));
    trivet_box box;
    const bool is_exact = trivet_plan_box(&box, &f);
    if (trivet_is_cpu(ctx))
        return is_exact ? trivet_box_on_cpu(ctx, &box) : trivet_filter_on_cpu(ctx, &f);
    /* Floats hold a small box's sums exactly too. */
    if (is_exact && (box.is_large || f.taps_across + f.taps_down > MAX_ADDED_BOX_TAPS))
        return trivet_box_on_gpu(ctx, &box);
    return trivet_filter_on_gpu(ctx, &f);
}

static double effort(const trivet_operand *operands, const void *details)
{
    const double taps_per_nanosecond = 16;
    const call *c = details;
    const size_t across = c->kind == GAUSSIAN ? gaussian_taps(c->sigma, c->radius) : c->taps_across;
    const size_t down = c->kind == GAUSSIAN ? across : c->taps_down;
    const bool slides = c->kind == BOX && operands[IN].array.type != TRIVET_F32;
    const size_t taps = slides ? 6 : c->kind == WHOLE_WINDOW ? across * down : across + down;
    return (double)trivet_element_count(&operands[OUT]) * (double)taps / taps_per_nanosecond;
}

/* Weights are a whole window, or those across. */
static trivet_status run(const char *name, trivet_context *ctx, trivet_image out, trivet_image in,
                         trivet_operand weights, trivet_array down, const call *c, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_image_operand("out", out, TRIVET_PASS_OUT, TRIVET_SAMPLE_TYPES),
        trivet_image_operand("in", in, TRIVET_PASS_IN, TRIVET_SAMPLE_TYPES),
        weights,
        {"down", down, TRIVET_PASS_IN, TRIVET_ONLY(TRIVET_F32)}};
    return trivet_run(ctx, &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = c, .check = check, .on_cpu = work,
                                         .on_gpu = work, .effort = effort});
}

trivet_status trivet_convolve(trivet_context *ctx, trivet_image out, trivet_image in,
                              trivet_matrix weights, trivet_border border, double fill,
                              unsigned flags)
{
    const call c = {WHOLE_WINDOW, border, fill, weights.columns, weights.rows};
    return run(__func__, ctx, out, in,
               trivet_matrix_operand("weights", weights, TRIVET_PASS_IN, TRIVET_ONLY(TRIVET_F32)),
               (trivet_array){0}, &c, flags);
}

trivet_status trivet_convolve_separable(trivet_context *ctx, trivet_image out, trivet_image in,
                                        trivet_array across, trivet_array down,
                                        trivet_border border, double fill, unsigned flags)
{
    const call c = {SEPARABLE, border, fill, across.count, down.count};
    return run(__func__, ctx, out, in,
               (trivet_operand){"across", across, TRIVET_PASS_IN, TRIVET_ONLY(TRIVET_F32)}, down,
               &c, flags);
}

trivet_status trivet_gaussian_blur(trivet_context *ctx, trivet_image out, trivet_image in,
                                   double sigma, size_t radius, trivet_border border, double fill,
                                   unsigned flags)
{
    const call c = {GAUSSIAN, border, fill, .sigma = sigma, .radius = radius};
    return run(__func__, ctx, out, in, (trivet_operand){0}, (trivet_array){0}, &c, flags);
}

trivet_status trivet_box_blur(trivet_context *ctx, trivet_image out, trivet_image in, size_t width,
                              size_t height, trivet_border border, double fill, unsigned flags)
{
    const call c = {BOX, border, fill, width, height};
    return run(__func__, ctx, out, in, (trivet_operand){0}, (trivet_array){0}, &c, flags);
}
