#include "kernels/common/selftest.h"

static trivet_status sum(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    uint64_t total = 0;
    const trivet_status status =
        trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, ALL(d->words), 0);
    *wrong += total != (uint64_t)LENGTH * (LENGTH - 1) / 2;
    return status;
}

static trivet_status sum_doubles(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    double total = 0;
    const trivet_status status =
        trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, ALL(d->floats), 0);
    *wrong += total != 1.5 * LENGTH * (SIDE - 1);
    return status;
}

const known_answer reduce_known_answers[] = {{"sum", sum}, {"sum f64", sum_doubles}, {0}};
