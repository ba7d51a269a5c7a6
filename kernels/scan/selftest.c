#include "kernels/common/selftest.h"

static trivet_status scan(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    uint32_t running = 0;
    const trivet_status status =
        trivet_scan(ctx, ALL(d->word_results), TRIVET_ADD, ALL(d->words), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->word_results[i] != (running += d->words[i]);
    return status;
}

const known_answer scan_known_answers[] = {{"scan", scan}, {0}};
