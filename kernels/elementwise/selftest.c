#include "kernels/common/selftest.h"

static trivet_status multiply(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status =
        trivet_binary(ctx, ALL(d->float_results), TRIVET_MUL, ALL(d->floats), ALL(d->floats), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != d->floats[i] * d->floats[i];
    return status;
}

const known_answer elementwise_known_answers[] = {{"multiply", multiply}, {0}};
