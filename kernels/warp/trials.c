#include "kernels/image/trial_images.h"
#include "kernels/warp/turn_kernels.h"
#include "kernels/warp/warp_kernels.h"

enum {
    /* Even on a large GPU, a group then has several squares of pixels to take in turn. */
    TALL_HEIGHT = 1 << 15
};

static void try_tall_warp(trivet_trial *t)
{
    static const double matrix[] = {9.3, 0.0021, 0.4, 1.7, 0.0005, 0.2, 0, 0, 1};
    const trivet_image out = trivet_draw_image(t, TRIVET_U8, 1, TALL_HEIGHT, 1);
    const trivet_image in = trivet_draw_image(t, TRIVET_U8, 96, 17, 1);
    TRIVET_STEP(
        t, trivet_warp(t->ctx, out, in, matrix, TRIVET_SAMPLE_BILINEAR, TRIVET_BORDER_CLAMP, 0, 0));
}

static void try_warp(trivet_trial *t)
{
    static const trivet_sampling samplings[] = {TRIVET_SAMPLE_NEAREST, TRIVET_SAMPLE_BILINEAR,
                                                TRIVET_SAMPLE_CUBIC, TRIVET_SAMPLE_LANCZOS};
    for (size_t i = 0; i < 12; i++) {
        const double matrix[] = {
            0.81, 0.33, -9.2, -0.29, 0.93, 7.7, i % 2 ? 0.0013 : 0, i % 2 ? -0.0021 : 0, 1};
        const trivet_image out = trivet_draw_case(t, i, 132, 19);
        const trivet_image in = trivet_draw_case(t, i, 96, 17);
        const trivet_border border = trivet_border_of_case(t, i + i / 3);
        if (i % 5 != 4) {
            TRIVET_STEP(t, trivet_warp(t->ctx, out, in, matrix, samplings[i % 4], border,
                                       TRIVET_TRIED_FILL, 0));
            continue;
        }
        const trivet_array points =
            trivet_draw_between(t, TRIVET_F32, 2 * out.width * out.height, -5, 40);
        const trivet_image coordinates =
            trivet_as_image(points, out.width, out.height, 2, 2 * out.width * sizeof(float));
        TRIVET_STEP(t, trivet_remap(t->ctx, out, in, coordinates, samplings[i % 4], border,
                                    TRIVET_TRIED_FILL, 0));
    }
    try_tall_warp(t);
}

static void try_turns(trivet_trial *t)
{
    for (int turns = 1; turns <= 3; turns++) {
        const trivet_image in = trivet_draw_case(t, (size_t)turns, 140, 70);
        const trivet_image out =
            trivet_draw_image(t, in.array.type, turns == 2 ? in.width : in.height,
                              turns == 2 ? in.height : in.width, in.channels);
        TRIVET_STEP(t, trivet_rotate_image(t->ctx, out, in, turns, 0));
    }
}

TRIVET_TRIALS(warp) = {
    {VARIANTS_OF_turn_pixels, try_turns}, {VARIANTS_OF_warp_nearest, try_warp}, {0}};
