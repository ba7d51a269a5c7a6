#ifndef TRIVET_KERNELS_IMAGE_RESIZE_H
#define TRIVET_KERNELS_IMAGE_RESIZE_H

#include "kernels/image/image.h"

typedef struct trivet_resizing {
    trivet_image out;
    trivet_image in;
    trivet_sampling sampling;
} trivet_resizing;

/* No pixel along this axis is made from more. */
size_t trivet_max_taps(size_t out_size, size_t in_size, trivet_sampling sampling);

trivet_status trivet_resize_on_cpu(trivet_context *ctx, const trivet_resizing *r);

#endif
