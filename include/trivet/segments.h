/**
 * @file
 * Calls on segments of unequal length. Segment s is the elements from offsets[s] up to, but not
 * including, offsets[s + 1], so there is one more offset than there are segments. Offsets are 32-
 * or 64-bit integers. Elements before the first or from the last on are left alone.
 *
 * Each segment gets the bits that the call on an array gives for it, but for a NaN's sign and
 * payload, with that call's types and flags. An offset that is negative, past the array's length or
 * below the one before it gives TRIVET_ERROR_INDEX: from this call, or if it was queued, from the
 * next wait, or a later call that uses the device and a host array. Then the outputs, and keys that
 * were to be sorted, may hold anything. A call whose outputs are empty checks no offset.
 */
#ifndef TRIVET_SEGMENTS_H
#define TRIVET_SEGMENTS_H

#include <trivet/reduce.h>
#include <trivet/sort.h>

TRIVET_BEGIN_DECLARATIONS

/**
 * Reduces each segment of an array.
 *
 * Each gets the bits that trivet_reduce gives for it, but for a NaN's sign and payload.
 *
 * @context
 * @param out One element for each segment. Its type is in's, or in a sum a wider one, as for
 *     trivet_reduce.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in Of integers, f32 or f64.
 * @offsets @noflags @apart @statuses @badoffset
 */
TRIVET_API trivet_status trivet_reduce_segments(trivet_context *ctx, trivet_array out, trivet_op op,
                                                trivet_array in, trivet_array offsets,
                                                unsigned flags);

/**
 * Scans each segment of an array.
 *
 * Each gets the bits that trivet_scan gives for it, but for a NaN's sign and payload. Elements of
 * out that lie in no segment are left alone.
 *
 * @context
 * @param out It has in's length. Its type is in's, or with any op a wider one, as for trivet_scan.
 * @param op TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX.
 * @param in Of integers, f32 or f64.
 * @offsets
 * @param flags 0, or TRIVET_EXCLUSIVE.
 * @overlap Out may be exactly in, if their elements have one size.
 * @statuses @badoffset
 */
TRIVET_API trivet_status trivet_scan_segments(trivet_context *ctx, trivet_array out, trivet_op op,
                                              trivet_array in, trivet_array offsets,
                                              unsigned flags);

/**
 * Sorts each segment of an array in place.
 *
 * The order is that of trivet_sort. Keys that lie in no segment are left alone.
 *
 * @context
 * @param keys Of integers, f32 or f64.
 * @offsets
 * @param flags 0, or TRIVET_DESCENDING.
 * @apart @statuses @badoffset
 */
TRIVET_API trivet_status trivet_sort_segments(trivet_context *ctx, trivet_array keys,
                                              trivet_array offsets, unsigned flags);

/**
 * Sorts each segment of keys in place, and moves a value with each.
 *
 * The order is that of trivet_sort_pairs, and is stable. Pairs that lie in no segment are left
 * alone.
 *
 * @context
 * @param keys Of integers, f32 or f64.
 * @param values One for each key, of any type that is not complex.
 * @offsets
 * @param flags 0, or TRIVET_DESCENDING.
 * @apart @statuses @badoffset
 */
TRIVET_API trivet_status trivet_sort_pairs_segments(trivet_context *ctx, trivet_array keys,
                                                    trivet_array values, trivet_array offsets,
                                                    unsigned flags);

TRIVET_END_DECLARATIONS

#endif
