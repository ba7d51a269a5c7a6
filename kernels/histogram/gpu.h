#ifndef TRIVET_KERNELS_HISTOGRAM_GPU_H
#define TRIVET_KERNELS_HISTOGRAM_GPU_H

#include "lib/family.h"

/* Counts in even bins. In is not empty. Unless it clears the counts first, it adds to them. */
trivet_status trivet_count_on_gpu(trivet_context *ctx, trivet_array counts, trivet_array in,
                                  double lower, double upper, bool clears);

bool trivet_can_count_pixels_on_gpu(const trivet_image *in, size_t counts);

/* For such an image, which is not empty. The counts go channel after channel. */
trivet_status trivet_count_pixels_on_gpu(trivet_context *ctx, trivet_array counts, trivet_image in,
                                         double lower, double upper);

#endif
