#include "kernels/common/selftest.h"

static trivet_status multiply(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status =
        trivet_binary(ctx, ALL(d->float_results), TRIVET_MUL, ALL(d->floats), ALL(d->floats), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != d->floats[i] * d->floats[i];
    return status;
}

static trivet_status combine(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const float three = 3;
    for (size_t i = 0; i < LENGTH; i++)
        d->float_results[i] = (float)(i % SIDE);
    const trivet_status status = trivet_axpby(ctx, ALL(d->float_results), trivet_host(&three, 1),
                                              ALL(d->floats), trivet_scalar(TRIVET_F32, -2), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != 3 * d->floats[i] - 2 * (float)(i % SIDE);
    return status;
}

const known_answer elementwise_known_answers[] = {{"multiply", multiply}, {"axpby", combine}, {0}};
