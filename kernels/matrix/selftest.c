#include "kernels/common/selftest.h"

static trivet_matrix square(float *values)
{
    return trivet_as_matrix(trivet_host(values, LENGTH), SIDE, SIDE, SIDE);
}

/* Times a matrix that moves each column one place on. */
static trivet_status gemm(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    static float shift[LENGTH];
    for (size_t row = 0; row < SIDE; row++)
        shift[row * SIDE + (row + 1) % SIDE] = 1;
    const trivet_status status =
        trivet_gemm(ctx, square(d->float_results), 2, square(d->floats), square(shift), 0, 0);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i / SIDE * SIDE + (i + 1) % SIDE] != 2 * d->floats[i];
    return status;
}

const known_answer matrix_known_answers[] = {{"gemm", gemm}, {0}};
