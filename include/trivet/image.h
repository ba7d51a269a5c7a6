/**
 * @file
 * Images of u8, u16 or f32 samples, at most 2^23 pixels a side. Arithmetic is in f32, in the order
 * that docs/images.md gives, and each channel is treated alike. An integer result is rounded to
 * nearest, ties to even, and saturates; NaN becomes 0. A call has no flags unless it names some.
 */
#ifndef TRIVET_IMAGE_H
#define TRIVET_IMAGE_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/** What a filter sees beyond the edge of the row abcd. A crop's edge is an edge like any other. */
typedef enum trivet_border {
    TRIVET_BORDER_CLAMP = 1,   /**< aa|abcd|dd */
    TRIVET_BORDER_MIRROR = 2,  /**< cb|abcd|cb */
    TRIVET_BORDER_CONSTANT = 3 /**< the call's fill, in every channel */
} trivet_border;

/** Pixel centres are at half-integers, and the outer edges of the two images coincide. */
typedef enum trivet_sampling {
    TRIVET_SAMPLE_NEAREST = 1,
    TRIVET_SAMPLE_BILINEAR = 2,
    TRIVET_SAMPLE_AREA = 3,   /**< the mean of what the pixel covers */
    TRIVET_SAMPLE_CUBIC = 4,  /**< Catmull-Rom, over 4 x 4 pixels: Pillow's BICUBIC */
    TRIVET_SAMPLE_LANCZOS = 5 /**< three lobes, over 6 x 6 pixels: Pillow's LANCZOS */
} trivet_sampling;

enum {
    /** trivet_resize: widen the filter by the factor that a side shrinks, as Pillow does */
    TRIVET_ANTIALIAS = 128
};

/**
 * Makes a view of a rectangle of an image.
 *
 * It owns no memory, so keep the array that trivet_alloc gave, and free that.
 *
 * @param image Any image, in which the rectangle must fit.
 * @param x The rectangle's first column.
 * @param y Its first row.
 * @param width Its pixels across.
 * @param height Its pixels down.
 * @view
 */
TRIVET_API trivet_image trivet_crop(trivet_image image, size_t x, size_t y, size_t width,
                                    size_t height);

/**
 * Copies an image, whatever the padding of its rows.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32.
 * @noflags
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_copy_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                           unsigned flags);

/**
 * Scales an image's samples, and converts them to another type.
 *
 * It sets `out = in * scale + offset`, in f32. An integer result is rounded to nearest, and
 * saturates.
 *
 * @context
 * @param out Of u8, u16 or f32, with in's shape.
 * @param in Of u8, u16 or f32.
 * @param scale The factor.
 * @param offset It is added to the product.
 * @noflags
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses
 */
TRIVET_API trivet_status trivet_convert_image(trivet_context *ctx, trivet_image out,
                                              trivet_image in, double scale, double offset,
                                              unsigned flags);

/**
 * Filters an image by a window of weights.
 *
 * The weights are not flipped. Of n taps along a side, tap i meets the pixel at `x + i - n / 2`.
 *
 * @context @filtered
 * @param weights Of f32, with 1 to 1023 taps a side.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_convolve(trivet_context *ctx, trivet_image out, trivet_image in,
                                         trivet_matrix weights, trivet_border border, double fill,
                                         unsigned flags);

/**
 * Filters an image along its rows, and then down its columns.
 *
 * Nothing is rounded to out's type in between. The taps lie as those of trivet_convolve do.
 *
 * @context @filtered
 * @param across From 1 to 1023 weights of f32, for the rows.
 * @param down The same, for the columns.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_convolve_separable(trivet_context *ctx, trivet_image out,
                                                   trivet_image in, trivet_array across,
                                                   trivet_array down, trivet_border border,
                                                   double fill, unsigned flags);

/**
 * Blurs an image by a Gaussian.
 *
 * @context @filtered
 * @param sigma The standard deviation, in pixels. It is above 0, and at most 1e9.
 * @param radius The window has `2 * radius + 1` taps a side, up to 1023. A radius of 0 means
 *     `3 * sigma`, rounded up.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_gaussian_blur(trivet_context *ctx, trivet_image out,
                                              trivet_image in, double sigma, size_t radius,
                                              trivet_border border, double fill, unsigned flags);

/**
 * Blurs an image by the mean of a rectangle.
 *
 * Integer samples are summed exactly, in a time that does not grow with the window. A sum below
 * 2^24 is then scaled in f32, so a tie may go either way.
 *
 * @context @filtered
 * @param width The window's pixels across, from 1 to 1023.
 * @param height Its pixels down, from 1 to 1023.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_box_blur(trivet_context *ctx, trivet_image out, trivet_image in,
                                         size_t width, size_t height, trivet_border border,
                                         double fill, unsigned flags);

/**
 * Gives Sobel's gradients of an image.
 *
 * They are toward greater x and y, and are not scaled. Either output may be `(trivet_image){0}`,
 * and is then left out.
 *
 * @context
 * @param dx Of f32 or i16, with in's shape. It gets the gradient across.
 * @param dy It has the type and shape of dx, and gets the gradient down.
 * @param in Of u8, u16 or f32.
 * @param size The side of the window: 3, 5 or 7.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_sobel(trivet_context *ctx, trivet_image dx, trivet_image dy,
                                      trivet_image in, size_t size, trivet_border border,
                                      double fill, unsigned flags);

/**
 * Gives the integral image, from which four samples tell the sum of any rectangle.
 *
 * Out's pixel (x, y) is the sum of in's pixels left of x and above y, so its first row and column
 * are 0.
 *
 * @context
 * @param out It is one pixel wider and higher than in, with the same channels. For integer samples
 *     it holds integers of 32 or 64 bits, whose sums wrap. For f32 it holds f32 or f64.
 * @param in Of u8, u16 or f32.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_integral_image(trivet_context *ctx, trivet_image out,
                                               trivet_image in, unsigned flags);

/**
 * Stretches or shrinks an image to another size.
 *
 * @context
 * @param out It has in's type and channels, and any size.
 * @param in Of u8, u16 or f32. It may be empty only if out is.
 * @param sampling Any.
 * @param flags 0, or TRIVET_ANTIALIAS, with any sampling but nearest. Area sampling is the same
 *     with it as without.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_resize(trivet_context *ctx, trivet_image out, trivet_image in,
                                       trivet_sampling sampling, unsigned flags);

/**
 * Counts the samples of each channel of an image in bins of equal width.
 *
 * The bins are those of trivet_histogram_even.
 *
 * @context
 * @param counts Integers of 32 or 64 bits, which get the first channel's bins, then the second's,
 *     and so on. Each channel has the same number of bins, from 1 to 2^24. They are overwritten,
 *     and their type must be able to hold the number of pixels.
 * @param in Of u8, u16 or f32.
 * @param lower The start of the first bin.
 * @param upper The end of the last, which it does not include. It is above lower, and their
 *     distance times the number of bins must be finite.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_histogram_image(trivet_context *ctx, trivet_array counts,
                                                trivet_image in, double lower, double upper,
                                                unsigned flags);

TRIVET_END_DECLARATIONS

#endif
