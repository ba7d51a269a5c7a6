#include "kernels/image/image.h"

#include "kernels/common/strided.h"
#include "kernels/image/tuning.h"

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
    const trivet_array checked =
        trivet_mark_outside(whole, TRIVET_OF_COLUMNS, x, width, image.width);
    const trivet_matrix samples =
        trivet_submatrix(trivet_as_matrix(checked, image.height, image.width * channels, stride), y,
                         x * channels, height, width * channels);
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

trivet_status trivet_check_alike(const trivet_operand *out, const trivet_operand *in)
{
    TRIVET_TRY(trivet_check_same_shape(out, in));
    return trivet_check_same_type(in, out);
}

trivet_status trivet_check_same_size(const trivet_operand *image, const trivet_operand *model,
                                     size_t channels)
{
    TRIVET_TRY(trivet_check_image(image));
    const trivet_image own = trivet_image_of(image);
    const trivet_image other = trivet_image_of(model);
    if (own.width == other.width && own.height == other.height && own.channels == channels)
        return TRIVET_OK;
    return TRIVET_REFUSE(
        "%s is %zu x %zu x %zu, but must be %zu x %zu x %zu, since %s is %zu x %zu x %zu",
        image->name, own.width, own.height, own.channels, other.width, other.height, channels,
        model->name, other.width, other.height, other.channels);
}

trivet_status trivet_check_same_pixels(const trivet_operand *out, const trivet_operand *in)
{
    TRIVET_TRY(trivet_check_image(out));
    TRIVET_TRY(trivet_check_image(in));
    TRIVET_TRY(trivet_check_same_type(in, out));
    if (trivet_image_of(out).channels != trivet_image_of(in).channels)
        return TRIVET_REFUSE("out has %zu channels, but in has %zu; they must match",
                             trivet_image_of(out).channels, trivet_image_of(in).channels);
    return TRIVET_OK;
}

trivet_status trivet_check_source(const trivet_operand *out, const trivet_operand *in)
{
    const trivet_image to = trivet_image_of(out);
    const trivet_image from = trivet_image_of(in);
    TRIVET_TRY(trivet_check_same_pixels(out, in));
    if (from.array.count == 0 && to.array.count > 0)
        return TRIVET_REFUSE("in is %zu x %zu, so there is nothing to make out's %zu x %zu from",
                             from.width, from.height, to.width, to.height);
    return TRIVET_OK;
}

trivet_status trivet_check_border(trivet_border border)
{
    if (border < TRIVET_BORDER_CLAMP || border > TRIVET_BORDER_CONSTANT)
        return TRIVET_REFUSE("border is %d; use TRIVET_BORDER_CLAMP, _MIRROR or _CONSTANT",
                             (int)border);
    return TRIVET_OK;
}

trivet_status trivet_check_window(const char *source, size_t width, size_t height)
{
    if (width >= 1 && width <= MAX_TAPS && height >= 1 && height <= MAX_TAPS)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s a window %zu wide and %zu high, but each side must be 1 to %d", source,
                         width, height, MAX_TAPS);
}

trivet_operand trivet_optional_output(const char *name, trivet_image image, trivet_type_set types)
{
    if (image.array.type == TRIVET_UNTYPED && (image.width | image.height | image.channels) == 0)
        return (trivet_operand){name, image.array, TRIVET_PASS_OUT, types};
    return trivet_image_operand(name, image, TRIVET_PASS_OUT, types);
}

float trivet_as_sample(trivet_type type, double value)
{
    if (type == TRIVET_F32)
        return (float)value;
    const double highest = type == TRIVET_U8 ? UINT8_MAX : UINT16_MAX;
    const double within = value > 0 ? (value < highest ? value : highest) : 0;
    return (float)(within + 0x1p52 - 0x1p52);
}

trivet_pixel trivet_pixel_of(trivet_type type, double value)
{
    const float sample = trivet_as_sample(type, value);
    trivet_pixel pixel = {.f32 = {0}};
    for (size_t channel = 0; channel < 4; channel++) {
        if (type == TRIVET_U8)
            pixel.u8[channel] = (uint8_t)sample;
        else if (type == TRIVET_U16)
            pixel.u16[channel] = (uint16_t)sample;
        else
            pixel.f32[channel] = sample;
    }
    return pixel;
}

uint32_t trivet_sample_bits(trivet_type type, double value)
{
    const float sample = trivet_as_sample(type, value);
    uint32_t bits;
    memcpy(&bits, &sample, sizeof bits);
    return type == TRIVET_F32 ? bits : (uint32_t)sample;
}

trivet_status trivet_scratch_image(trivet_context *ctx, trivet_image *image, trivet_type type,
                                   size_t width, size_t height, size_t channels)
{
    *image = (trivet_image){.width = width,
                            .height = height,
                            .channels = channels,
                            .row_bytes = width * channels * trivet_type_size(type)};
    return trivet_scratch(ctx, &image->array, type, width * height * channels);
}

trivet_status trivet_transpose_image(trivet_context *ctx, trivet_image out, trivet_image in)
{
    return trivet_copy_strided(ctx, trivet_image_as_tensor(out),
                               trivet_permute(trivet_image_as_tensor(in), (size_t[]){1, 0, 2}));
}
