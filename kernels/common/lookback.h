/* The host's side of language/lookback.h. */
#ifndef TRIVET_KERNELS_COMMON_LOOKBACK_H
#define TRIVET_KERNELS_COMMON_LOOKBACK_H

#include "lib/family.h"

static inline bool trivet_can_look_back(const trivet_context *ctx)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    return can->has_forward_progress && can->subgroup_width == 32;
}

/* 64-bit words for a value from each tile, and a tag that none of them carries yet. */
trivet_status trivet_lookback_words(trivet_context *ctx, trivet_array *words, uint32_t *tag,
                                    size_t tiles);

#endif
