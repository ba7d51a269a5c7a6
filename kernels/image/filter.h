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
    trivet_array weights; /* rows of them, or those across if the filter is separable */
    size_t stride;
    trivet_array down; /* empty unless the filter is separable */
    float scale;       /* of a separable filter's sums */
} trivet_filtering;

trivet_status trivet_filter_on_cpu(trivet_context *ctx, const trivet_filtering *f);
trivet_status trivet_filter_on_gpu(trivet_context *ctx, const trivet_filtering *f);

#endif
