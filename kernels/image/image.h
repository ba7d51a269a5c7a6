/* What the image calls share. */
#ifndef TRIVET_KERNELS_IMAGE_IMAGE_H
#define TRIVET_KERNELS_IMAGE_IMAGE_H

#include "lib/job.h"

#include <trivet/image.h>

/* Refuses a type other than u8, u16 and f32, and a side that is too long. */
trivet_status trivet_check_image(const char *name, const trivet_image *image);

/* Checks both, and that they have one width, height and number of channels. */
trivet_status trivet_check_same_shape(const trivet_image *out, const trivet_image *in);

/* Copies one channel of in to a plane with no gaps. Both are where the context works. */
trivet_status trivet_take_channel(trivet_context *ctx, trivet_array plane, trivet_image in,
                                  size_t channel);

/* The caller's image, in the array that a job's work is given for it. */
static inline trivet_image trivet_image_in(trivet_image image, trivet_array array)
{
    image.array = array;
    return image;
}

static inline int trivet_sample_size(const trivet_image *image)
{
    return (int)trivet_type_size(image->array.type);
}

/* For an image on the host. */
static inline void *trivet_sample_at(const trivet_image *image, size_t sample, size_t row)
{
    return (char *)image->array.data + row * image->row_bytes +
           sample * trivet_type_size(image->array.type);
}

#endif
