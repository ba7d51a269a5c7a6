#include "kernels/image/image.h"

#include <trivet/matrix.h>

enum {
    /* Twice a side is still exact in a float, and a row's bytes fit in an int. */
    LONGEST_SIDE = 1 << 23
};

trivet_image trivet_crop(trivet_image image, size_t x, size_t y, size_t width, size_t height)
{
    const size_t channels = image.channels;
    const trivet_array whole =
        trivet_as_image(image.array, image.width, image.height, channels, image.row_bytes).array;
    const size_t stride = image.row_bytes / trivet_most(trivet_type_size(whole.type), 1);
    /* Checked in pixels, since their numbers of samples could wrap. */
    const bool fits = x <= image.width && width <= image.width - x;
    const trivet_matrix samples =
        trivet_submatrix(trivet_as_matrix(whole, image.height, image.width * channels, stride), y,
                         fits ? x * channels : SIZE_MAX, height, width * channels);
    return trivet_as_image(samples.array, width, height, channels, image.row_bytes);
}

trivet_status trivet_check_image(const char *name, const trivet_image *image)
{
    const trivet_type type = image->array.type;
    if (type != TRIVET_U8 && type != TRIVET_U16 && type != TRIVET_F32 && type != TRIVET_UNTYPED)
        return TRIVET_REFUSE("%s has type %s, but must have type u8, u16 or f32", name,
                             trivet_type_name(type));
    if (image->width > LONGEST_SIDE || image->height > LONGEST_SIDE)
        return TRIVET_REFUSE("%s is %zu x %zu pixels, but a side may have at most %d", name,
                             image->width, image->height, LONGEST_SIDE);
    return TRIVET_OK;
}

trivet_status trivet_check_same_shape(const trivet_image *out, const trivet_image *in)
{
    TRIVET_TRY(trivet_check_image("out", out));
    TRIVET_TRY(trivet_check_image("in", in));
    if (out->width == in->width && out->height == in->height && out->channels == in->channels)
        return TRIVET_OK;
    return TRIVET_REFUSE("out is %zu x %zu x %zu, but in is %zu x %zu x %zu; their widths, heights "
                         "and channels must match",
                         out->width, out->height, out->channels, in->width, in->height,
                         in->channels);
}
