/* Copies, conversions and crops of images, and what the image calls refuse. */
#include "tests/suite/image/image.h"

#include <math.h>

START_TEST(conversions_round_and_saturate)
{
    const float scalings[][2] = {{1, 0}, {0.5F, 0}, {257, -3000.5F}, {1 / 255.0F, 0.25F}};
    for (size_t i = 0; i < 2 * COUNT_OF(scalings); i++) {
        const size_t channels = 1 + i % 4;
        const placement where = i % 2 ? ANYWHERE : ALIGNED_ON_DEVICE;
        const grid in =
            new_grid(sample_types[_i / 3], 7, (1 + random_below(600)) * channels, where);
        const grid out = new_grid(sample_types[_i % 3], in.rows, in.columns, where);
        const float *s = scalings[i / 2];
        sprinkle_awkward(in.s);
        OK(trivet_convert_image(ctx, image_of(out, channels), image_of(in, channels), s[0], s[1],
                                0));
        for (size_t at = 0; at < in.rows * in.columns; at++) {
            const float x = (float)value_at(in, at / in.columns, at % in.columns);
            set_sample(out, at / in.columns, at % in.columns, i < 2 ? x : x * s[0] + s[1]);
        }
        EXPECT(out.s);
    }
}
END_TEST

START_TEST(crops_side_by_side_and_in_place)
{
    const size_t channels = 3;
    const grid g =
        new_grid(sample_types[_i % 3], 12, 40 * channels, _i < 3 ? ON_HOST : ALIGNED_ON_DEVICE);
    const trivet_image whole = image_of(g, channels);
    const trivet_image left = trivet_crop(whole, 1, 2, 19, 10);
    const trivet_image right = trivet_crop(whole, 20, 1, 19, 10);
    OK(trivet_copy_image(ctx, right, left, 0));
    OK(trivet_convert_image(ctx, left, left, 0.5, 1, 0));
    REFUSED("overlaps in", trivet_copy_image(ctx, trivet_crop(whole, 19, 1, 19, 10), left, 0));
    for (size_t y = 0; y < 10; y++) {
        for (size_t x = 0; x < 19 * channels; x++) {
            const double value = value_at(g, y + 2, x + channels);
            set_value(g, y + 1, x + 20 * channels, value);
            set_sample(g, y + 2, x + channels, value / 2 + 1);
        }
    }
    EXPECT(g.s);
}
END_TEST

START_TEST(bad_image_calls_change_nothing)
{
    const grid g = new_grid(TRIVET_U8, 6, 24, ANYWHERE);
    const trivet_image out = image_of(g, 3);
    const trivet_image in = image_of(new_grid(TRIVET_U8, 6, 24, ANYWHERE), 3);
    const trivet_image floats = image_of(new_grid(TRIVET_F32, 6, 24, ANYWHERE), 3);
    const trivet_image doubles = image_of(new_grid(TRIVET_F64, 6, 24, ANYWHERE), 3);
    const trivet_image grey = image_of(new_grid(TRIVET_U8, 6, 8, ANYWHERE), 1);
    const trivet_array taps = trivet_slice(floats.array, 0, 3);
    const trivet_array counts = new_sample(TRIVET_U32, 16, ANYWHERE)->view;
    const trivet_border clamp = TRIVET_BORDER_CLAMP;
    REFUSED("out is 8 x 6 x 3, but in is 8 x 6 x 1", trivet_copy_image(ctx, out, grey, 0));
    REFUSED("in has type f32", trivet_copy_image(ctx, out, floats, 0));
    REFUSED("in has type f64", trivet_convert_image(ctx, out, doubles, 1, 0, 0));
    REFUSED("in is a slice that passes the end of 8 columns: it takes 8 from 1 on",
            trivet_copy_image(ctx, out, trivet_crop(in, 1, 0, 8, 6), 0));
    REFUSED("in is a slice that",
            trivet_copy_image(ctx, out, trivet_crop(in, SIZE_MAX / 3 + 1, 0, 1, 1), 0));
    REFUSED("at most 8388608",
            trivet_copy_image(ctx, out, trivet_as_image(in.array, 1 << 24, 0, 1, 0), 0));
    REFUSED("out overlaps in", trivet_box_blur(ctx, out, out, 3, 3, clamp, 0, 0));
    REFUSED("window 0 wide and 3 high", trivet_box_blur(ctx, out, in, 0, 3, clamp, 0, 0));
    REFUSED("window 3 wide and 1024 high", trivet_box_blur(ctx, out, in, 3, 1024, clamp, 0, 0));
    REFUSED("border is 0", trivet_box_blur(ctx, out, in, 3, 3, 0, 0, 0));
    REFUSED("flags", trivet_box_blur(ctx, out, in, 3, 3, clamp, 0, TRIVET_TRANSPOSE_A));
    REFUSED("sigma is", trivet_gaussian_blur(ctx, out, in, NAN, 2, clamp, 0, 0));
    REFUSED("at most 511", trivet_gaussian_blur(ctx, out, in, 171, 0, clamp, 0, 0));
    REFUSED("at most 511", trivet_gaussian_blur(ctx, out, in, 1, SIZE_MAX, clamp, 0, 0));
    REFUSED("down has type u32",
            trivet_convolve_separable(ctx, out, in, taps, counts, clamp, 0, 0));
    REFUSED("weights gives a window 0 wide",
            trivet_convolve(ctx, out, in, (trivet_matrix){0}, clamp, 0, 0));
    REFUSED("but in has 1", trivet_resize(ctx, out, grey, TRIVET_SAMPLE_AREA, 0));
    REFUSED("in has type f32", trivet_resize(ctx, out, floats, TRIVET_SAMPLE_AREA, 0));
    REFUSED("in is 0 x 6",
            trivet_resize(ctx, out, trivet_crop(in, 0, 0, 0, 6), TRIVET_SAMPLE_AREA, 0));
    REFUSED("sampling is 6", trivet_resize(ctx, out, in, 6, 0));
    REFUSED("no filter to widen",
            trivet_resize(ctx, out, in, TRIVET_SAMPLE_NEAREST, TRIVET_ANTIALIAS));
    REFUSED("counts has length 16", trivet_histogram_image(ctx, counts, in, 0, 256, 0));
    OK(trivet_box_blur(ctx, trivet_crop(out, 2, 2, 0, 3), trivet_crop(in, 8, 0, 0, 3), 3, 3, clamp,
                       0, 0));
    EXPECT(g.s);
}
END_TEST

void add_image_cases(TCase *cases)
{
    tcase_add_loop_test(cases, conversions_round_and_saturate, 0, SAMPLE_TYPES * SAMPLE_TYPES);
    tcase_add_loop_test(cases, crops_side_by_side_and_in_place, 0, 2 * SAMPLE_TYPES);
    tcase_add_test(cases, bad_image_calls_change_nothing);
    add_box_cases(cases);
    add_derived_cases(cases);
    add_filter_cases(cases);
    add_resize_cases(cases);
}
