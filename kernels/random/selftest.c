#include "kernels/common/selftest.h"

static trivet_status draw(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    /* Philox4x32-10's published answer for a key and counter of zeros. */
    static const uint32_t published[] = {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
    const trivet_status status = trivet_random_bits(ctx, ALL(d->word_results), 0, 0, 0, 0);
    for (size_t i = 0; i < sizeof published / sizeof published[0]; i++)
        *wrong += d->word_results[i] != published[i];
    return status;
}

const known_answer random_known_answers[] = {{"random", draw}, {0}};
