/* A filter whose arguments are checked, and whose arrays are where the context works. */
#ifndef TRIVET_KERNELS_IMAGE_FILTER_H
#define TRIVET_KERNELS_IMAGE_FILTER_H

#include "kernels/image/image.h"

typedef struct trivet_filtering {
    trivet_image out;
    trivet_image in;
    trivet_border border;
    float fill;
    size_t taps_across;
    size_t taps_down;
    trivet_array weights; /* rows of them, or those across; empty for a box, whose are all 1 */
    size_t stride;
    trivet_array down;
    float scale; /* of the sums */
    bool is_separable;
} trivet_filtering;

trivet_status trivet_filter_on_cpu(trivet_context *ctx, const trivet_filtering *f);
trivet_status trivet_filter_on_gpu(trivet_context *ctx, const trivet_filtering *f);

#endif
