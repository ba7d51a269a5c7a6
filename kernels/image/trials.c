#include "kernels/common/trial.h"
#include "kernels/image/convert_kernels.h"
#include "kernels/image/resize_kernels.h"
#include "kernels/image/separable_kernels.h"
#include "kernels/image/square_kernels.h"
#include "kernels/image/tuning.h"
#include "kernels/image/weights_kernels.h"
#include "kernels/image/window_kernels.h"

/* One tile lies inside the picture, and the others at its edges. */
enum {
    ROW_SAMPLES = 2 * TILE_WIDTH + 20,
    HEIGHT = 2 * TILE_HEIGHT + 7,
    FILL = 37
};

static const trivet_type sample_types[] = {TRIVET_U8, TRIVET_U16, TRIVET_F32};

static trivet_image draw_image(trivet_trial *t, trivet_type type, size_t width, size_t height,
                               size_t channels)
{
    const trivet_matrix rows = trivet_draw_matrix(t, type, height, width * channels);
    return trivet_as_image(rows.array, width, height, channels,
                           rows.row_stride * trivet_type_size(type));
}

/* Successive cases take each type, border and number of channels in turn. */
static trivet_image draw_case(trivet_trial *t, size_t number)
{
    const size_t channels = t->is_skewed ? number % 3 + 2 : 1;
    return draw_image(t, sample_types[number % 3], ROW_SAMPLES / channels, HEIGHT, channels);
}

static trivet_border border_of(const trivet_trial *t, size_t number)
{
    return (trivet_border)(TRIVET_BORDER_CLAMP + (number + t->is_skewed) % 3);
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
    TRIVET_STEP(t, trivet_convolve(t->ctx, out, in, weights, border_of(t, number), FILL, 0));
}

static void convolve_twice(trivet_trial *t, size_t number, size_t taps, bool is_box)
{
    const trivet_image out = draw_case(t, number);
    const trivet_image in = draw_case(t, number);
    const trivet_array across = draw_weights(t, taps);
    const trivet_array down = draw_weights(t, taps);
    const trivet_border border = border_of(t, number);
    TRIVET_STEP(t, is_box
                       ? trivet_box_blur(t->ctx, out, in, taps, taps, border, FILL, 0)
                       : trivet_convolve_separable(t->ctx, out, in, across, down, border, FILL, 0));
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
        const trivet_image out = draw_image(t, sample_types[pair / 3], 177, 9, 3);
        const trivet_image in = draw_image(t, sample_types[pair % 3], 177, 9, 3);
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
        const trivet_image out = draw_image(t, t->type, cases[i].width, cases[i].height, channels);
        const trivet_image in = draw_image(t, t->type, 280, 40, channels);
        TRIVET_STEP(t, trivet_resize(t->ctx, out, in, cases[i].sampling, 0));
    }
}

TRIVET_TRIALS(image) = {{VARIANTS_OF_convert_samples, try_convert},
                        {VARIANTS_OF_resize_pixels, try_resize},
                        {VARIANTS_OF_filter_separable, try_separable},
                        {VARIANTS_OF_filter_square, try_square},
                        {VARIANTS_OF_make_blur_weights, try_weights},
                        {VARIANTS_OF_filter_any, try_window},
                        {0}};
