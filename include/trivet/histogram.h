/* Histograms. Counts are 32- or 64-bit integers, and are overwritten. Their type must be able to
   hold the number of elements. */
#ifndef TRIVET_HISTOGRAM_H
#define TRIVET_HISTOGRAM_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/* counts[v] = how many elements of in equal v, for u8 input and 256 counts. No flags. */
TRIVET_API trivet_status trivet_histogram(trivet_context *ctx, trivet_array counts, trivet_array in,
                                          unsigned flags);

/* Cuts [lower, upper) into counts.count even bins, at most 2^24, for integers, f32 or f64.
   Bin k starts at lower + (upper - lower) * k / bins, worked out in double; elements are compared
   with these edges exactly. NaN and elements outside the range are not counted. No flags. */
TRIVET_API trivet_status trivet_histogram_even(trivet_context *ctx, trivet_array counts,
                                               trivet_array in, double lower, double upper,
                                               unsigned flags);

TRIVET_END_DECLARATIONS

#endif
