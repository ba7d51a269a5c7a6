/**
 * @file
 * Sorting, and searching what is sorted. -0 orders before +0. NaNs of either sign come last in both
 * directions, in an order fixed by their bits, which they keep.
 */
#ifndef TRIVET_SORT_H
#define TRIVET_SORT_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_DESCENDING = 2 /**< for every call here: the greatest key comes first */
};

/**
 * Sorts an array in place.
 *
 * -0 comes before +0. NaNs of either sign come last in both directions, in an order fixed by their
 * bits, which they keep.
 *
 * @context
 * @param keys Of integers, f32 or f64. After TRIVET_ERROR_MEMORY they are as they were.
 * @param flags 0, or TRIVET_DESCENDING.
 * @statuses
 */
TRIVET_API trivet_status trivet_sort(trivet_context *ctx, trivet_array keys, unsigned flags);

/**
 * Sorts keys in place, and moves a value with each.
 *
 * The order is that of trivet_sort. It is stable, so keys with equal bits keep their order.
 *
 * @context
 * @param keys Of integers, f32 or f64.
 * @param values One for each key, of any type that is not complex.
 * @param flags 0, or TRIVET_DESCENDING.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_sort_pairs(trivet_context *ctx, trivet_array keys,
                                           trivet_array values, unsigned flags);

/**
 * Gives the order in which keys would be sorted.
 *
 * Each index tells where the key is that a stable sort would put in its place.
 *
 * @context
 * @param indices One 32- or 64-bit integer for each key. The type must be able to hold the last
 *     place.
 * @param keys Of integers, f32 or f64.
 * @param flags 0, or TRIVET_DESCENDING.
 * @apart @statuses
 */
TRIVET_API trivet_status trivet_argsort(trivet_context *ctx, trivet_array indices,
                                        trivet_array keys, unsigned flags);

/**
 * Finds where keys belong in a sorted array.
 *
 * @context
 * @param indices One 32- or 64-bit integer for each key, which gets the number of elements of
 *     sorted that come before it. The type must be able to hold the length of sorted.
 * @param sorted It is as trivet_sort leaves it under the same flags. If it is not, the results are
 *     still in range.
 * @param keys They have the type of sorted: integers, f32 or f64.
 * @param flags 0, or TRIVET_DESCENDING.
 * @overlap Indices may be exactly keys, if their elements have one size. They must not overlap
 *     sorted.
 * @statuses
 */
TRIVET_API trivet_status trivet_lower_bound(trivet_context *ctx, trivet_array indices,
                                            trivet_array sorted, trivet_array keys, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
