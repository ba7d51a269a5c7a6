#include "kernels/image/area_kernels.h"
#include "kernels/image/box_kernels.h"
#include "kernels/image/convert_kernels.h"
#include "kernels/image/few_taps_kernels.h"
#include "kernels/image/integral_any_order_kernels.h"
#include "kernels/image/integral_kernels.h"
#include "kernels/image/resample_kernels.h"
#include "kernels/image/resize_kernels.h"
#include "kernels/image/separable_kernels.h"
#include "kernels/image/sobel_kernels.h"
#include "kernels/image/square_kernels.h"
#include "kernels/image/trial_images.h"
#include "kernels/image/tuning.h"
#include "kernels/image/weights_kernels.h"
#include "kernels/image/window_kernels.h"

/* One tile lies inside the picture, and the others at its edges. */
enum {
    ROW_SAMPLES = 2 * TILE_WIDTH + 20,
    HEIGHT = 2 * TILE_HEIGHT + 7
};

static trivet_image draw_case(trivet_trial *t, size_t number)
{
    return trivet_draw_case(t, number, ROW_SAMPLES, HEIGHT);
}

static trivet_array draw_weights(trivet_trial *t, size_t count)
{
    return trivet_draw_between(t, TRIVET_F32, count, 0.1 / (double)count, 1.9 / (double)count);
}

static void convolve(trivet_trial *t, size_t number, size_t across, size_t down)
{
    const trivet_image out = draw_case(t, number);
    const trivet_image in = draw_case(t, number);
    const trivet_matrix weights =
        trivet_as_matrix(draw_weights(t, across * down), down, across, across);
    TRIVET_STEP(t, trivet_convolve(t->ctx, out, in, weights, trivet_border_of_case(t, number),
                                   TRIVET_TRIED_FILL, 0));
}

static void convolve_twice(trivet_trial *t, size_t number, size_t taps, bool is_box)
{
    const trivet_image out = draw_case(t, number);
    const trivet_image in = draw_case(t, number);
    const trivet_array across = draw_weights(t, taps);
    const trivet_array down = draw_weights(t, taps);
    const trivet_border border = trivet_border_of_case(t, number);
    TRIVET_STEP(t, is_box
                       ? trivet_box_blur(t->ctx, out, in, taps, taps, border, TRIVET_TRIED_FILL, 0)
                       : trivet_convolve_separable(t->ctx, out, in, across, down, border,
                                                   TRIVET_TRIED_FILL, 0));
}

static void try_square(trivet_trial *t)
{
    for (size_t number = 0; number < 3; number++)
        convolve(t, number, 5, 5);
    convolve(t, t->is_skewed, 3, 3);
}

static void try_separable(trivet_trial *t)
{
    for (size_t taps = 3; taps <= MAX_UNROLLED_SEPARABLE_TAPS; taps += 2)
        convolve_twice(t, taps / 2, taps, false);
    convolve_twice(t, 0, t->is_skewed ? 7 : 5, true);
}

static void try_window(trivet_trial *t)
{
    convolve(t, 0, 7, 2);
    convolve(t, 1, t->is_skewed ? 45 : 1, t->is_skewed ? 2 : 35);
    convolve_twice(t, 2, 11, t->is_skewed);
}

static void try_weights(trivet_trial *t)
{
    const trivet_array weights = trivet_draw(t, TRIVET_F32, t->is_skewed ? 151 : 5);
    TRIVET_STEP(t, launch_make_blur_weights(t->ctx, trivet_range1(WEIGHTS_GROUP), weights, 0.013F));
}

static void try_convert(trivet_trial *t)
{
    for (size_t pair = 0; pair < 9; pair++) {
        const trivet_image out = trivet_draw_image(t, trivet_type_of_case(pair / 3), 177, 9, 3);
        const trivet_image in = trivet_draw_image(t, trivet_type_of_case(pair % 3), 177, 9, 3);
        const bool is_copy = pair / 3 == pair % 3 && t->is_skewed;
        TRIVET_STEP(t,
                    trivet_convert_image(t->ctx, out, in, is_copy ? 1 : 0.7, is_copy ? 0 : 3.1, 0));
    }
}

static void try_resize(trivet_trial *t)
{
    static const struct {
        trivet_sampling sampling;
        size_t width;
        size_t height;
    } cases[] = {{TRIVET_SAMPLE_NEAREST, 131, 19}, {TRIVET_SAMPLE_BILINEAR, 301, 53},
                 {TRIVET_SAMPLE_BILINEAR, 90, 17}, {TRIVET_SAMPLE_AREA, 140, 20},
                 {TRIVET_SAMPLE_AREA, 111, 17},    {TRIVET_SAMPLE_AREA, 13, 5}};
    for (size_t i = 0; i < TRIVET_COUNT_OF(cases); i++) {
        const size_t channels = t->is_skewed ? 2 + i % 2 : i % 2 ? 4 : 1;
        const trivet_image out =
            trivet_draw_image(t, t->type, cases[i].width, cases[i].height, channels);
        const trivet_image in = trivet_draw_image(t, t->type, 280, 40, channels);
        TRIVET_STEP(t, trivet_resize(t->ctx, out, in, cases[i].sampling, 0));
    }
}

static void try_box(trivet_trial *t)
{
    static const size_t windows[][2] = {{41, 3}, {23, 30}, {2, 35}, {290, 230}};
    for (size_t i = 0; i < TRIVET_COUNT_OF(windows); i++) {
        const trivet_image in = trivet_draw_case(t, i % 2, 140, 37);
        const trivet_image out =
            trivet_draw_image(t, trivet_type_of_case(i % 3), in.width, in.height, in.channels);
        TRIVET_STEP(t, trivet_box_blur(t->ctx, out, in, windows[i][0], windows[i][1],
                                       trivet_border_of_case(t, i),
                                       t->is_skewed && i == 1 ? 0.5 : TRIVET_TRIED_FILL, 0));
    }
}

static void shrink(trivet_trial *t, size_t number, size_t row_samples, size_t height,
                   trivet_sampling sampling, unsigned flags)
{
    const trivet_image out = trivet_draw_case(t, number, row_samples, height);
    const trivet_image in = trivet_draw_case(t, number, 264, 40);
    TRIVET_STEP(t, trivet_resize(t->ctx, out, in, sampling, flags));
}

static void try_areas(trivet_trial *t)
{
    shrink(t, t->type == TRIVET_U16, 150, 17, TRIVET_SAMPLE_AREA, 0);
    shrink(t, t->type == TRIVET_U16, 14, 3, TRIVET_SAMPLE_AREA, 0);
}

static void try_few_taps(trivet_trial *t)
{
    shrink(t, 0, 300, 19, TRIVET_SAMPLE_CUBIC, 0);
    shrink(t, 1, 210, 47, TRIVET_SAMPLE_LANCZOS, 0);
    shrink(t, 2, 36, 9, TRIVET_SAMPLE_CUBIC, 0);
}

static void try_taps(trivet_trial *t)
{
    shrink(t, 0, 300, 19, TRIVET_SAMPLE_CUBIC, TRIVET_ANTIALIAS);
    shrink(t, 1, 60, 17, TRIVET_SAMPLE_BILINEAR, TRIVET_ANTIALIAS);
    shrink(t, 2, 12, 3, TRIVET_SAMPLE_LANCZOS, TRIVET_ANTIALIAS);
}

static void try_sobel(trivet_trial *t)
{
    for (size_t i = 0; i < 3; i++) {
        const trivet_image in = trivet_draw_case(t, i, 72, 19);
        const trivet_type type = (i + t->is_skewed) % 2 ? TRIVET_F32 : TRIVET_I16;
        const trivet_image dx = trivet_draw_image(t, type, in.width, in.height, in.channels);
        const trivet_image dy = trivet_draw_image(t, type, in.width, in.height, in.channels);
        TRIVET_STEP(t, trivet_sobel(t->ctx, dx, dy, in, 3 + 2 * i, trivet_border_of_case(t, i),
                                    TRIVET_TRIED_FILL, 0));
    }
}

static void try_integral(trivet_trial *t)
{
    const trivet_image in = trivet_draw_case(t, trivet_is_float(t->type) ? 2 : t->is_skewed,
                                             4 * SCANNING_GROUP + 12, 139);
    const trivet_image out =
        trivet_draw_image(t, t->type, in.width + 1, in.height + 1, in.channels);
    TRIVET_STEP(t, trivet_integral_image(t->ctx, out, in, 0));
}

TRIVET_TRIALS(image) = {{VARIANTS_OF_slide_sums, try_box},
                        {VARIANTS_OF_average_areas, try_areas},
                        {VARIANTS_OF_weigh_taps, try_taps},
                        {VARIANTS_OF_find_gradients, try_sobel},
                        {VARIANTS_OF_sum_along_rows, try_integral},
                        {VARIANTS_OF_integrate_rows, try_integral},
                        {VARIANTS_OF_convert_samples, try_convert},
                        {VARIANTS_OF_resize_pixels, try_resize},
                        {VARIANTS_OF_filter_separable, try_separable},
                        {VARIANTS_OF_filter_square, try_square},
                        {VARIANTS_OF_make_blur_weights, try_weights},
                        {VARIANTS_OF_filter_any, try_window},
                        {VARIANTS_OF_weigh_few_taps, try_few_taps},
                        {0}};
