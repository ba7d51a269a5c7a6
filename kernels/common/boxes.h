/* On the CPU, a copy between two layouts goes box by box. A box has long runs in both tensors, and
   is small enough to be held in a cache. */
#ifndef TRIVET_KERNELS_COMMON_BOXES_H
#define TRIVET_KERNELS_COMMON_BOXES_H

#include "lib/family.h"

/* The axes are in the order of out's memory, with the shortest stride last. */
typedef struct trivet_boxes {
    size_t rank;
    size_t shape[TRIVET_MAX_RANK];
    ptrdiff_t out_strides[TRIVET_MAX_RANK];
    ptrdiff_t in_strides[TRIVET_MAX_RANK];
    /* The rest is chosen. */
    size_t sides[TRIVET_MAX_RANK];
    size_t in_order[TRIVET_MAX_RANK]; /* the axes in the order of in's memory, after those of stride
                                         0 */
} trivet_boxes;

/* For tensors that trivet_merge_axes gave. */
trivet_boxes trivet_boxes_of(const trivet_tensor *out, const trivet_tensor *in);

/* A box has at most so many elements. */
void trivet_choose_sides(trivet_boxes *boxes, size_t capacity, size_t run);

#endif
