/* The host's side of groups that wait for each other: language/lookback.h and tickets.h. */
#ifndef TRIVET_KERNELS_COMMON_LOOKBACK_H
#define TRIVET_KERNELS_COMMON_LOOKBACK_H

#include "lib/family.h"

static inline bool trivet_can_look_back(const trivet_context *ctx)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    return can->has_forward_progress && can->subgroup_width == 32;
}

/* The count of language/tickets.h. */
trivet_status trivet_tickets(trivet_context *ctx, trivet_array *tickets);

/* A table of u32 that is all zeros, and that the borrower's kernels must leave so. */
trivet_status trivet_borrow_zeros(trivet_context *ctx, trivet_array *zeros, size_t count);

/* How far ahead of its own a group prefetches a tile, if so many bytes are read and written for
   each element: see language/tiles.h. */
int trivet_elements_ahead(const trivet_context *ctx, size_t bytes_moved);

/* 64-bit words for a value from each tile, and a tag that none of them carries yet. */
trivet_status trivet_lookback_words(trivet_context *ctx, trivet_array *words, uint32_t *tag,
                                    size_t tiles);

#endif
