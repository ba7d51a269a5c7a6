#include "kernels/common/selftest.h"

static trivet_status convert(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status = trivet_convert(ctx, ALL(d->float_results), ALL(d->words), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != (float)d->words[i];
    return status;
}

const known_answer convert_known_answers[] = {{"convert", convert}, {0}};
