/* Resizing, bit for bit against the weights and order that docs/images.md states. */
#include "tests/suite/image/image.h"

/* The weight of input pixel j in output pixel i. */
static float weight_of(long i, long j, long out, long in, trivet_sampling sampling)
{
    if (sampling == TRIVET_SAMPLE_NEAREST)
        return (float)(j == (2 * i + 1) * in / (2 * out));
    if (sampling == TRIVET_SAMPLE_AREA) {
        const long start = i * in > j * out ? i * in : j * out;
        const long end = (i + 1) * in < (j + 1) * out ? (i + 1) * in : (j + 1) * out;
        return end > start ? (float)(end - start) / (float)in : 0;
    }
    const long last = 2 * out * (in - 1);
    const long centre = (2 * i + 1) * in - out;
    const long place = centre < 0 ? 0 : centre > last ? last : centre;
    const float fraction = (float)(place % (2 * out)) / (float)(2 * out);
    return j == place / (2 * out) ? 1 - fraction : j == place / (2 * out) + 1 ? fraction : 0;
}

static float resized(grid out, grid in, size_t row, size_t column, size_t channels,
                     trivet_sampling sampling)
{
    const long x = (long)(column / channels);
    const long out_width = (long)(out.columns / channels);
    const long in_width = (long)(in.columns / channels);
    const long near = x * in_width / out_width;
    float sum = -0.0F;
    for (long j = near > 0 ? near - 1 : 0; j < in_width && j < near + in_width / out_width + 3;
         j++) {
        const float across = weight_of(x, j, out_width, in_width, sampling);
        float part = -0.0F;
        for (size_t y = 0; y < in.rows && across > 0; y++) {
            const float down =
                weight_of((long)row, (long)y, (long)out.rows, (long)in.rows, sampling);
            if (down > 0)
                part += down * (float)value_at(in, y, (size_t)j * channels + column % channels);
        }
        if (across > 0)
            sum += across * part;
    }
    return sum;
}

START_TEST(resizing_up_and_down)
{
    /* The output's width and height, then the input's. On a GPU, the last but one takes several
       pieces of local memory, and the last has spans too wide for it. */
    const size_t sizes[][4] = {{1, 1, 1, 1},        {40, 9, 1, 1},      {1, 1, 90, 11},
                               {33, 7, 33, 7},      {150, 18, 300, 36}, {131, 37, 50, 9},
                               {67, 5, 211, 23},    {1100, 2, 1501, 3}, {90, 3, 31, 17},
                               {140, 18, 1500, 61}, {2, 1, 9000, 3}};
    const trivet_sampling sampling = (trivet_sampling)(1 + _i % 3);
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        const size_t *size = sizes[i / 4];
        const size_t channels = 1 + i % 4;
        const placement where = random_below(2) ? ANYWHERE : ALIGNED_ON_DEVICE;
        const grid out = new_grid(sample_types[_i / 3], size[1], size[0] * channels, where);
        const grid in = new_grid(sample_types[_i / 3], size[3], size[2] * channels, where);
        if (random_below(3) == 0)
            sprinkle_awkward(in.s);
        OK(trivet_resize(ctx, image_of(out, channels), image_of(in, channels), sampling, 0));
        for (size_t row = 0; row < out.rows; row++) {
            for (size_t column = 0; column < out.columns; column++)
                set_sample(out, row, column, resized(out, in, row, column, channels, sampling));
        }
        EXPECT(out.s);
        free_samples();
    }
}
END_TEST

void add_resize_cases(TCase *cases)
{
    tcase_add_loop_test(cases, resizing_up_and_down, 0, 3 * SAMPLE_TYPES);
}
