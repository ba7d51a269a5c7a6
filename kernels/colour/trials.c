#include "kernels/colour/channels_kernels.h"
#include "kernels/colour/planes_kernels.h"
#include "kernels/colour/yuv_kernels.h"
#include "kernels/image/trial_images.h"

enum {
    WIDTH = 69,
    HEIGHT = 19
};

static trivet_image draw(trivet_trial *t, size_t type, size_t channels)
{
    return trivet_draw_image(t, trivet_type_of_case(type), WIDTH, HEIGHT, channels);
}

static void try_pixels(trivet_trial *t, size_t i, size_t channels)
{
    static const double matrix[20] = {0.3, 0.6, 0,    0.1, 7,  1,   0,    -0.2, 0.4,   0,
                                      0,   0.9, 0.11, 0,   -3, 0.5, 0.25, 0,    0.125, 1};
    trivet_image out = draw(t, i + t->is_skewed, 5 - channels);
    trivet_image in = draw(t, i, channels);
    TRIVET_STEP(t, trivet_mix_channels(t->ctx, out, in, matrix, out.channels * (channels + 1), 0));
    out = draw(t, i, channels);
    in = draw(t, i, channels);
    TRIVET_STEP(t, trivet_threshold(t->ctx, out, in, (trivet_thresholding)(1 + i % 5),
                                    i % 3 == 1 ? 30000 : 1.5, 99, 0));
    out = draw(t, i, 2 + i % 2 * 2);
    in = draw(t, i, out.channels);
    TRIVET_STEP(t, (t->is_skewed ? trivet_premultiply : trivet_unpremultiply)(t->ctx, out, in, 0));
}

static void try_channels(trivet_trial *t)
{
    for (size_t i = 0; i < 6; i++)
        try_pixels(t, i, 4 - i % 4);
}

static void try_planes(trivet_trial *t)
{
    for (size_t i = 0; i < 6; i++) {
        const size_t channels = 4 - i % 4;
        trivet_image planes[4];
        for (size_t c = 0; c < channels; c++)
            planes[c] = draw(t, i, 1);
        const trivet_image whole = draw(t, i, channels);
        TRIVET_STEP(t, t->is_skewed ? trivet_split_channels(t->ctx, planes, channels, whole, 0)
                                    : trivet_merge_channels(t->ctx, whole, planes, channels, 0));
    }
}

static void try_yuv(trivet_trial *t)
{
    for (size_t i = 0; i < 8; i++) {
        const bool is_nv12 = i / 2 % 2;
        const trivet_yuv_standard standard = (trivet_yuv_standard)(1 + i % 4);
        const trivet_image rgb = draw(t, i % 2, 3 + (i / 2 + t->is_skewed) % 2);
        const trivet_image y = draw(t, i % 2, 1);
        const trivet_image u =
            trivet_draw_image(t, y.array.type, (WIDTH + 1) / 2, (HEIGHT + 1) / 2, 1 + is_nv12);
        const trivet_image v = trivet_draw_image(t, y.array.type, u.width, u.height, 1);
        if (i < 4)
            TRIVET_STEP(t, is_nv12 ? trivet_nv12_to_rgb(t->ctx, rgb, y, u, standard, 0)
                                   : trivet_i420_to_rgb(t->ctx, rgb, y, u, v, standard, 0));
        else
            TRIVET_STEP(t, is_nv12 ? trivet_rgb_to_nv12(t->ctx, y, u, rgb, standard, 0)
                                   : trivet_rgb_to_i420(t->ctx, y, u, v, rgb, standard, 0));
    }
}

TRIVET_TRIALS(colour) = {{VARIANTS_OF_mix_pixels, try_channels},
                         {VARIANTS_OF_split_pixels, try_planes},
                         {VARIANTS_OF_make_rgb, try_yuv},
                         {0}};
