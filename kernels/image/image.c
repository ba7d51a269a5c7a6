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
    const size_t stride = image.row_bytes / trivet_max(trivet_type_size(whole.type), 1);
    /* Checked in pixels, since their numbers of samples could wrap. */
    const bool fits = x <= image.width && width <= image.width - x;
    const trivet_matrix samples =
        trivet_submatrix(trivet_as_matrix(whole, image.height, image.width * channels, stride), y,
                         fits ? x * channels : SIZE_MAX, height, width * channels);
    return trivet_as_image(samples.array, width, height, channels, image.row_bytes);
}

trivet_status trivet_check_image(const trivet_operand *image)
{
    const trivet_image view = trivet_image_of(image);
    if (view.width > LONGEST_SIDE || view.height > LONGEST_SIDE)
        return TRIVET_REFUSE("%s is %zu x %zu pixels, but a side may have at most %d", image->name,
                             view.width, view.height, LONGEST_SIDE);
    return TRIVET_OK;
}

trivet_status trivet_check_same_shape(const trivet_operand *out, const trivet_operand *in)
{
    TRIVET_TRY(trivet_check_image(out));
    TRIVET_TRY(trivet_check_image(in));
    const trivet_image to = trivet_image_of(out);
    const trivet_image from = trivet_image_of(in);
    if (to.width == from.width && to.height == from.height && to.channels == from.channels)
        return TRIVET_OK;
    return TRIVET_REFUSE("out is %zu x %zu x %zu, but in is %zu x %zu x %zu; their widths, heights "
                         "and channels must match",
                         to.width, to.height, to.channels, from.width, from.height, from.channels);
}
