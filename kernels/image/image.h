/* What the image calls share. */
#ifndef TRIVET_KERNELS_IMAGE_IMAGE_H
#define TRIVET_KERNELS_IMAGE_IMAGE_H

#include "lib/family.h"

#include <trivet/image.h>

#define TRIVET_SAMPLE_TYPES                                                                        \
    (TRIVET_ONLY(TRIVET_U8) | TRIVET_ONLY(TRIVET_U16) | TRIVET_ONLY(TRIVET_F32))

/* Refuses a side that is too long. */
trivet_status trivet_check_image(const trivet_operand *image);

/* Checks both, and that they have one width, height and number of channels. */
trivet_status trivet_check_same_shape(const trivet_operand *out, const trivet_operand *in);

/* Copies one channel of in to a plane with no gaps. Both are where the context works. */
trivet_status trivet_take_channel(trivet_context *ctx, trivet_array plane, trivet_image in,
                                  size_t channel);

/* For an image on the host. */
static inline void *trivet_sample_at(const trivet_image *image, size_t sample, size_t row)
{
    return (char *)image->array.data + row * image->row_bytes +
           sample * trivet_type_size(image->array.type);
}

#endif
