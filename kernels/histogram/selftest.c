#include "kernels/common/selftest.h"

static trivet_status histogram(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status =
        trivet_histogram_even(ctx, trivet_host(d->word_results, SIDE), ALL(d->words), 0, LENGTH, 0);
    for (size_t i = 0; i < SIDE; i++)
        *wrong += d->word_results[i] != SIDE;
    return status;
}

const known_answer histogram_known_answers[] = {{"histogram", histogram}, {0}};
