/**
 * @file
 * Moving pixels about. In each call, out has in's type and channels, and does not overlap it. The
 * rules of trivet/image.h hold, and no call has flags.
 */
#ifndef TRIVET_WARP_H
#define TRIVET_WARP_H

#include <trivet/image.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Warps an image by an affine or a perspective transform.
 *
 * The matrix takes a point (x, y, 1) of out to a point (u, v, w), and out gets what in has at (u /
 * w, v / w). Pixel centres are at half-integers in both, and nothing is inverted. A coordinate that
 * is not finite gives the fill under every border, so no matrix is refused. The fill is first
 * rounded to the images' type.
 *
 * @context
 * @param out It has in's type and channels, and any size.
 * @param in Of u8, u16 or f32. It may be empty only if out is.
 * @param matrix Three rows of three numbers, one row after another, on the host. A last row of 0,
 *     0, 1 makes the warp affine.
 * @param sampling Any but TRIVET_SAMPLE_AREA.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_warp(trivet_context *ctx, trivet_image out, trivet_image in,
                                     const double matrix[9], trivet_sampling sampling,
                                     trivet_border border, double fill, unsigned flags);

/**
 * Makes each pixel of an image from a given point of another.
 *
 * It is otherwise as trivet_warp.
 *
 * @context
 * @param out It has in's type and channels, and any size.
 * @param in Of u8, u16 or f32. It may be empty only if out is.
 * @param coordinates It has out's size, and two channels of f32, which are x and then y. So (0.5,
 *     0.5) is exactly in's first pixel.
 * @param sampling Any but TRIVET_SAMPLE_AREA.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_remap(trivet_context *ctx, trivet_image out, trivet_image in,
                                      trivet_image coordinates, trivet_sampling sampling,
                                      trivet_border border, double fill, unsigned flags);

/**
 * Turns an image clockwise by quarter turns.
 *
 * trivet_warp turns by any angle.
 *
 * @context
 * @param out It has in's type and channels. After an odd number of quarter turns it is as wide as
 *     in is high, and as high as in is wide; otherwise it has in's size.
 * @param in Of u8, u16 or f32.
 * @param quarter_turns From -4 to 4.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_rotate_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                             int quarter_turns, unsigned flags);

typedef enum trivet_flip_direction {
    TRIVET_FLIP_LEFT_RIGHT = 1,
    TRIVET_FLIP_TOP_BOTTOM = 2
} trivet_flip_direction;

/**
 * Mirrors an image.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32.
 * @param direction TRIVET_FLIP_LEFT_RIGHT or TRIVET_FLIP_TOP_BOTTOM.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_flip_image(trivet_context *ctx, trivet_image out, trivet_image in,
                                           trivet_flip_direction direction, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
