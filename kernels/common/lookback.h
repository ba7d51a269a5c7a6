/* Lets the groups of one CUDA launch pass running totals forward. See gpu_lookback.h. */
#ifndef TRIVET_KERNELS_LOOKBACK_H
#define TRIVET_KERNELS_LOOKBACK_H

#include "lib/job.h"

/* At least count u64 words, and a tag that none of them carries yet. */
trivet_status trivet_lookback_words(trivet_context *ctx, trivet_array *words, uint32_t *tag,
                                    size_t count);

#endif
