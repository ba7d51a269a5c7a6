/* The order in which one step of a selector tries its back end's devices. */
#ifndef TRIVET_LIB_DEVICE_RANKING_H
#define TRIVET_LIB_DEVICE_RANKING_H

#include "lib/device/entry.h"

bool trivet_candidate_matches(const trivet_candidate *candidate, const trivet_entry *entry);

/* Why "auto" and "gpu" do not take the device; NULL if they do. */
const char *trivet_why_no_gpu(const trivet_entry *entry);

/* Numbers of devices. The best GPUs come first, in
   an order that spreads the ranks of a job over them. */
typedef struct trivet_ranking {
    size_t count;
    uint8_t order[64]; /* any further devices follow as they are listed */
} trivet_ranking;

trivet_ranking trivet_rank_devices(const trivet_candidate *candidate, const trivet_backend *backend,
                                   size_t count, const trivet_settings *settings);

static inline size_t trivet_ranked_at(const trivet_ranking *ranking, size_t step)
{
    return step < ranking->count ? ranking->order[step] : step;
}

#endif
