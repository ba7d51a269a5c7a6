#include "kernels/image/trial_images.h"
#include "kernels/morphology/least_kernels.h"
#include "kernels/morphology/median_kernels.h"
#include "kernels/morphology/small_kernels.h"

static void take_extremes(trivet_trial *t, size_t number, size_t across, size_t down)
{
    const trivet_image out = trivet_draw_case(t, number, 150, 37);
    const trivet_image in = trivet_draw_case(t, number, 150, 37);
    TRIVET_STEP(t, trivet_morphology(t->ctx, out, in, number % 2 ? TRIVET_MIN : TRIVET_MAX, across,
                                     down, trivet_border_of_case(t, number), TRIVET_TRIED_FILL, 0));
}

static void take_medians(trivet_trial *t, size_t side)
{
    for (size_t i = 0; i < 3; i++) {
        const trivet_image out = trivet_draw_case(t, i, 72, 35);
        const trivet_image in = trivet_draw_case(t, i, 72, 35);
        TRIVET_STEP(t, trivet_median_blur(t->ctx, out, in, side,
                                          trivet_border_of_case(t, i + side / 2), TRIVET_TRIED_FILL,
                                          0));
    }
}

static void try_small(trivet_trial *t)
{
    take_extremes(t, 0, 3, 3);
    take_extremes(t, 1, 4, 7);
    take_extremes(t, 2, 5, 1);
    take_medians(t, 3);
    take_medians(t, 5);
}

static void try_least(trivet_trial *t)
{
    take_extremes(t, 3, 1, 75);
    take_extremes(t, 4, 401, 2);
    take_extremes(t, 5, 9, 66);
}

static void try_median(trivet_trial *t)
{
    take_medians(t, 7);
}

TRIVET_TRIALS(morphology) = {{VARIANTS_OF_least_of_small, try_small},
                             {VARIANTS_OF_least_down_columns, try_least},
                             {VARIANTS_OF_median_by_bits, try_median},
                             {0}};
