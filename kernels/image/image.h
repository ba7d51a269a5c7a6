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

/* And that they have one type. */
trivet_status trivet_check_alike(const trivet_operand *out, const trivet_operand *in);

/* The same width and height, with so many channels. */
trivet_status trivet_check_same_size(const trivet_operand *image, const trivet_operand *model,
                                     size_t channels);

/* Checks both, and that they have one type and number of channels. */
trivet_status trivet_check_same_pixels(const trivet_operand *out, const trivet_operand *in);

/* The same for a call that samples in, which may be empty only if out is. */
trivet_status trivet_check_source(const trivet_operand *out, const trivet_operand *in);

trivet_status trivet_check_border(trivet_border border);

/* Source is the start of the message, such as "size gives". */
trivet_status trivet_check_window(const char *source, size_t width, size_t height);

/* An output of an image that is all zeros has rank 0. */
trivet_operand trivet_optional_output(const char *name, trivet_image image, trivet_type_set types);

/* The value as a sample of the type holds it. */
float trivet_as_sample(trivet_type type, double value);

/* A pixel with that sample in all four channels. */
typedef union trivet_pixel {
    uint8_t u8[4];
    uint16_t u16[4];
    float f32[4];
} trivet_pixel;

trivet_pixel trivet_pixel_of(trivet_type type, double value);

/* The bits of that sample. */
uint32_t trivet_sample_bits(trivet_type type, double value);

/* A dense image where the context works. */
trivet_status trivet_scratch_image(trivet_context *ctx, trivet_image *image, trivet_type type,
                                   size_t width, size_t height, size_t channels);

/* Pixel (x, y) of in goes to (y, x) of out. Both are where the context works. */
trivet_status trivet_transpose_image(trivet_context *ctx, trivet_image out, trivet_image in);

static inline size_t trivet_pixel_size(const trivet_image *image)
{
    return image->channels * trivet_type_size(image->array.type);
}

/* The two are alike, and where the context works. */
trivet_status trivet_copy_pixels(trivet_context *ctx, trivet_image out, trivet_image in);

/* Copies one channel of in, which has u16 or f32 samples, to a plane with no gaps. Both are where
 * the context works. */
trivet_status trivet_take_channel(trivet_context *ctx, trivet_array plane, trivet_image in,
                                  size_t channel);

/* For an image on the host. */
static inline void *trivet_sample_at(const trivet_image *image, size_t sample, size_t row)
{
    return (char *)image->array.data + row * image->row_bytes +
           sample * trivet_type_size(image->array.type);
}

static inline void *trivet_pixel_at(const trivet_image *image, size_t x, size_t y)
{
    return trivet_sample_at(image, x * image->channels, y);
}

#endif
