#include "kernels/common/selftest.h"

static trivet_status gather(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status =
        trivet_gather(ctx, ALL(d->float_results), ALL(d->floats), ALL(d->words), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != d->floats[d->words[i]];
    return status;
}

const known_answer indexing_known_answers[] = {{"gather", gather}, {0}};
