#include "kernels/common/selftest.h"

static trivet_status keep_small(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const uint32_t bound = LENGTH / 3;
    uint32_t count = 0;
    size_t kept = 0;
    const trivet_status status =
        trivet_select_if(ctx, ALL(d->word_results), trivet_host(&count, 1), TRIVET_LESS,
                         ALL(d->words), trivet_host(&bound, 1), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->words[i] < bound && d->word_results[kept++] != d->words[i];
    *wrong += count != bound;
    return status;
}

const known_answer select_known_answers[] = {{"select", keep_small}, {0}};
