/* Sorting, and searching what is sorted. -0 orders before +0. NaNs of either sign come last in
   both directions, in an order fixed by their bits, which they keep. */
#ifndef TRIVET_SORT_H
#define TRIVET_SORT_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

enum {
    TRIVET_DESCENDING = 2 /* for every call here: the greatest key comes first */
};

/* Sorts in place. On TRIVET_ERROR_MEMORY the keys are as they were. */
TRIVET_API trivet_status trivet_sort(trivet_context *ctx, trivet_array keys, unsigned flags);

/* Moves each value, of any type that is not complex, with its key. Stable: keys with equal bits
   keep their order. */
TRIVET_API trivet_status trivet_sort_pairs(trivet_context *ctx, trivet_array keys,
                                           trivet_array values, unsigned flags);

/* indices[i] = where the key is that a stable sort would put at i.
   Indices are 32- or 64-bit integers. */
TRIVET_API trivet_status trivet_argsort(trivet_context *ctx, trivet_array indices,
                                        trivet_array keys, unsigned flags);

/* indices[i] = how many elements of sorted come before keys[i], as a 32- or 64-bit integer.
   Sorted is as trivet_sort leaves it under the same flags; if not, results are still in range. */
TRIVET_API trivet_status trivet_lower_bound(trivet_context *ctx, trivet_array indices,
                                            trivet_array sorted, trivet_array keys, unsigned flags);

TRIVET_END_DECLARATIONS

#endif
