#include "kernels/common/selftest.h"

static trivet_status sort(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    const trivet_status status = trivet_sort(ctx, ALL(d->words), 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->words[i] != i;
    return status;
}

const known_answer sort_known_answers[] = {{"sort", sort}, {0}};
