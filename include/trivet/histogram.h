/**
 * @file
 * Histograms. Counts are 32- or 64-bit integers, and are overwritten. Their type must be able to
 * hold the number of elements.
 */
#ifndef TRIVET_HISTOGRAM_H
#define TRIVET_HISTOGRAM_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Counts how often each byte value occurs.
 *
 * @context
 * @param counts 256 integers of 32 or 64 bits, which are overwritten. The type must be able to hold
 *     in's length.
 * @param in Of u8.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_histogram(trivet_context *ctx, trivet_array counts, trivet_array in,
                                          unsigned flags);

/**
 * Counts elements in bins of equal width.
 *
 * Bin k starts at `lower + (upper - lower) * k / bins`, worked out in double, and elements are
 * compared with these edges exactly. NaN and elements outside the range are not counted.
 *
 * @context
 * @param counts One integer of 32 or 64 bits for each of 1 to 2^24 bins. They are overwritten. The
 *     type must be able to hold in's length.
 * @param in Of integers, f32 or f64.
 * @param lower The start of the first bin.
 * @param upper The end of the last, which it does not include. It is above lower, and their
 *     distance times the number of bins must be finite.
 * @noflags @apart @statuses
 */
TRIVET_API trivet_status trivet_histogram_even(trivet_context *ctx, trivet_array counts,
                                               trivet_array in, double lower, double upper,
                                               unsigned flags);

TRIVET_END_DECLARATIONS

#endif
