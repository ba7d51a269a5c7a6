#include "tests/faults/workload.h"

/* With gaps between the rows. */
static trivet_image image_of(float *values, size_t side)
{
    return trivet_as_image(PART(values, LENGTH), side, side, 1, SIDE * sizeof(float));
}

static trivet_status blur(trivet_context *ctx, workspace *w)
{
    return trivet_gaussian_blur(ctx, image_of(w->y, 50), image_of(w->x, 50), 1, 0,
                                TRIVET_BORDER_MIRROR, 0, 0);
}

const step image_fault_steps[] = {{"blur", blur}, {0}};
