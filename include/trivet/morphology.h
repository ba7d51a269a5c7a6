/**
 * @file
 * Filters that pick one sample of each window, and do no arithmetic. Out has in's shape and type,
 * and does not overlap it. A window has 1 to 1023 pixels a side, and lies as those of
 * trivet/image.h do. The fill is first rounded to the images' type. -0 is less than +0. No call has
 * flags.
 */
#ifndef TRIVET_MORPHOLOGY_H
#define TRIVET_MORPHOLOGY_H

#include <trivet/image.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Replaces each sample by the median of a square around it.
 *
 * A NaN counts as greater than every number, and -0 is less than +0. The fill is first rounded to
 * the images' type.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32.
 * @param size The square's side, which is odd and at most 1023.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_median_blur(trivet_context *ctx, trivet_image out, trivet_image in,
                                            size_t size, trivet_border border, double fill,
                                            unsigned flags);

/**
 * Erodes or dilates an image by a rectangle.
 *
 * A window with a NaN gives NaN, and -0 is less than +0. The fill is first rounded to the images'
 * type.
 *
 * @context
 * @param out It has in's shape and type.
 * @param in Of u8, u16 or f32.
 * @param op TRIVET_MIN to erode, or TRIVET_MAX to dilate.
 * @param width The rectangle's pixels across, from 1 to 1023.
 * @param height Its pixels down, from 1 to 1023.
 * @border @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_morphology(trivet_context *ctx, trivet_image out, trivet_image in,
                                           trivet_op op, size_t width, size_t height,
                                           trivet_border border, double fill, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
