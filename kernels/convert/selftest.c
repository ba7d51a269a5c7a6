#include "kernels/common/selftest.h"

static trivet_status convert(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status = trivet_convert(ctx, ALL(d->float_results), ALL(d->words), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != (float)d->words[i];
    return status;
}

/* The ramp's numbers are all below 2048, so f16 holds them. */
static trivet_status convert_f16(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_array halves =
        trivet_slice(trivet_as_type(ALL(d->word_results), TRIVET_F16), 0, LENGTH);
    trivet_status status = trivet_convert(ctx, halves, ALL(d->floats), 0);
    if (status == TRIVET_OK)
        status = trivet_convert(ctx, ALL(d->float_results), halves, 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i] != d->floats[i];
    return status;
}

static trivet_status convert_complex(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_array pairs = trivet_as_type(ALL(d->float_results), TRIVET_CF32);
    const trivet_status status = trivet_convert(ctx, pairs, trivet_host(d->words, LENGTH / 2), 0);
    for (size_t i = 0; i < LENGTH / 2; i++)
        *wrong += d->float_results[2 * i] != (float)d->words[i] || d->float_results[2 * i + 1] != 0;
    return status;
}

const known_answer convert_known_answers[] = {
    {"convert", convert}, {"f16", convert_f16}, {"complex", convert_complex}, {0}};
