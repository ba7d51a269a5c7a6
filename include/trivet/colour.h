/**
 * @file
 * Channels, alpha, levels and YUV. The images of a call have one width and height, but for YUV's
 * chroma, and the rules of trivet/image.h hold. A call has no flags unless it names some.
 */
#ifndef TRIVET_COLOUR_H
#define TRIVET_COLOUR_H

#include <trivet/image.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Makes each channel of an image a weighted sum of another's.
 *
 * For example, the matrix {0.299, 0.587, 0.114} makes RGB grey.
 *
 * @context
 * @param out Of u8, u16 or f32, with in's size and any channels.
 * @param in Of u8, u16 or f32, with any channels.
 * @param matrix It is on the host, and has a row for each channel of out, with a weight for each of
 *     in. If count leaves room for it, each row ends with an offset.
 * @param count The numbers in the matrix.
 * @noflags
 * @overlap Out may be exactly in, if they have the same type and channels.
 * @statuses
 */
TRIVET_API trivet_status trivet_mix_channels(trivet_context *ctx, trivet_image out, trivet_image in,
                                             const double *matrix, size_t count, unsigned flags);

/**
 * Splits an image into a plane for each channel.
 *
 * @context
 * @param planes Images of in's size and type, with one channel each. One that is
 *     `(trivet_image){0}` is left out.
 * @param count The number of planes, which is in's number of channels.
 * @param in Of u8, u16 or f32.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_split_channels(trivet_context *ctx, const trivet_image *planes,
                                               size_t count, trivet_image in, unsigned flags);

/**
 * Merges planes into the channels of one image.
 *
 * @context
 * @param out Of u8, u16 or f32.
 * @param planes Images of out's size and type, with one channel each.
 * @param count The number of planes, which is out's number of channels.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_merge_channels(trivet_context *ctx, trivet_image out,
                                               const trivet_image *planes, size_t count,
                                               unsigned flags);

/**
 * Multiplies an image's other channels by its alpha.
 *
 * Alpha is the last channel, and is opaque at 255, 65535 or 1.0. Integer results are the nearest,
 * and a half goes up.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32, with 2 or 4 channels.
 * @noflags
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_premultiply(trivet_context *ctx, trivet_image out, trivet_image in,
                                            unsigned flags);

/**
 * Divides an image's other channels by its alpha.
 *
 * Alpha is the last channel, and is opaque at 255, 65535 or 1.0. Integer results are the nearest,
 * and a half goes up. An alpha of 0 gives 0.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32, with 2 or 4 channels.
 * @noflags
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_unpremultiply(trivet_context *ctx, trivet_image out,
                                              trivet_image in, unsigned flags);

/** What a sample x becomes if it is above the level, and what it becomes if not. A NaN is not
 * above.
 */
typedef enum trivet_thresholding {
    TRIVET_THRESHOLD_BINARY = 1,          /**< value, else 0 */
    TRIVET_THRESHOLD_BINARY_INVERTED = 2, /**< 0, else value */
    TRIVET_THRESHOLD_TRUNCATE = 3,        /**< level, else x */
    TRIVET_THRESHOLD_TO_ZERO = 4,         /**< x, else 0 */
    TRIVET_THRESHOLD_TO_ZERO_INVERTED = 5 /**< 0, else x */
} trivet_thresholding;

/**
 * Replaces each sample according to whether it is above a level.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32.
 * @param kind What a sample becomes, as trivet_thresholding says.
 * @param level It is rounded down for integers, and to nearest for f32. It must not be NaN.
 * @param value The result that the two binary kinds give. It is rounded to the images' type.
 * @noflags
 * @overlap Out may be exactly in.
 * @statuses
 */
TRIVET_API trivet_status trivet_threshold(trivet_context *ctx, trivet_image out, trivet_image in,
                                          trivet_thresholding kind, double level, double value,
                                          unsigned flags);

/** In u8, the limited range has luma from 16 to 235 and chroma from 16 to 240. In u16 those are 256
    times as much, as in P010 and P016. */
typedef enum trivet_yuv_standard {
    TRIVET_BT601_LIMITED = 1, /**< standard-definition video */
    TRIVET_BT601_FULL = 2,    /**< JPEG */
    TRIVET_BT709_LIMITED = 3, /**< high-definition video */
    TRIVET_BT709_FULL = 4
} trivet_yuv_standard;

enum {
    TRIVET_BGR = 16384 /**< the YUV calls: blue is rgb's first channel, and red its third */
};

/**
 * Converts NV12 video to RGB.
 *
 * A chroma sample serves a block of 2 x 2 pixels.
 *
 * @context
 * @param rgb Of u8 or u16, with 3 channels, or 4 with an alpha that is written as opaque.
 * @param y The luma. It has rgb's type and size, and one channel.
 * @param uv The chroma. It has that type, two channels, and half that width and height, rounded up.
 * @yuv @apart @statuses
 */
TRIVET_API trivet_status trivet_nv12_to_rgb(trivet_context *ctx, trivet_image rgb, trivet_image y,
                                            trivet_image uv, trivet_yuv_standard standard,
                                            unsigned flags);

/**
 * Converts I420 video to RGB.
 *
 * A chroma sample serves a block of 2 x 2 pixels.
 *
 * @context
 * @param rgb Of u8 or u16, with 3 channels, or 4 with an alpha that is written as opaque.
 * @param y The luma. It has rgb's type and size, and one channel.
 * @param u The blue chroma. It has that type, one channel, and half that width and height, rounded
 *     up.
 * @param v The red chroma, likewise.
 * @yuv @apart @statuses
 */
TRIVET_API trivet_status trivet_i420_to_rgb(trivet_context *ctx, trivet_image rgb, trivet_image y,
                                            trivet_image u, trivet_image v,
                                            trivet_yuv_standard standard, unsigned flags);

/**
 * Converts RGB to NV12 video.
 *
 * A chroma sample is made from the mean of a block of 2 x 2 pixels.
 *
 * @context
 * @param y The luma. It has rgb's type and size, and one channel.
 * @param uv The chroma. It has that type, two channels, and half that width and height, rounded up.
 * @param rgb Of u8 or u16, with 3 channels, or 4 with an alpha that is ignored.
 * @yuv @apart @statuses
 */
TRIVET_API trivet_status trivet_rgb_to_nv12(trivet_context *ctx, trivet_image y, trivet_image uv,
                                            trivet_image rgb, trivet_yuv_standard standard,
                                            unsigned flags);

/**
 * Converts RGB to I420 video.
 *
 * A chroma sample is made from the mean of a block of 2 x 2 pixels.
 *
 * @context
 * @param y The luma. It has rgb's type and size, and one channel.
 * @param u The blue chroma. It has that type, one channel, and half that width and height, rounded
 *     up.
 * @param v The red chroma, likewise.
 * @param rgb Of u8 or u16, with 3 channels, or 4 with an alpha that is ignored.
 * @yuv @apart @statuses
 */
TRIVET_API trivet_status trivet_rgb_to_i420(trivet_context *ctx, trivet_image y, trivet_image u,
                                            trivet_image v, trivet_image rgb,
                                            trivet_yuv_standard standard, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
