#include "kernels/common/selftest.h"

/* Row r has 2r + 1 entries, so that it starts at r * r. */
static trivet_csr triangle(selftest_data *d)
{
    for (uint32_t row = 0; row <= SIDE; row++)
        d->word_results[row] = row * row;
    for (size_t i = 0; i < LENGTH; i++)
        d->words[i] %= SIDE;
    return trivet_as_csr(ALL(d->floats), ALL(d->words), trivet_host(d->word_results, SIDE + 1),
                         SIDE, SIDE);
}

static size_t count_wrong(const selftest_data *d, const float *b, size_t columns)
{
    size_t wrong = 0;
    for (size_t i = 0; i < SIDE * columns; i++) {
        const size_t row = i / columns;
        float sum = 0;
        for (size_t entry = row * row; entry < (row + 1) * (row + 1); entry++)
            sum += d->floats[entry] * b[d->words[entry] * columns + i % columns];
        wrong += d->float_results[i] != sum;
    }
    return wrong;
}

static void fill_with_digits(float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        b[i] = (float)(i % 7);
}

static trivet_status spmv(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    float x[SIDE];
    fill_with_digits(x, SIDE);
    const trivet_status status =
        trivet_spmv(ctx, trivet_host(d->float_results, SIDE), 1, triangle(d), ALL(x), 0, 0);
    *wrong += count_wrong(d, x, 1);
    return status;
}

static trivet_status spmm(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    enum {
        COLUMNS = 8
    };
    float b[SIDE * COLUMNS];
    fill_with_digits(b, (size_t)SIDE * COLUMNS);
    const trivet_status status =
        trivet_spmm(ctx, trivet_as_matrix(ALL(d->float_results), SIDE, COLUMNS, COLUMNS), 1,
                    triangle(d), trivet_as_matrix(ALL(b), SIDE, COLUMNS, COLUMNS), 0, 0);
    *wrong += count_wrong(d, b, COLUMNS);
    return status;
}

const known_answer sparse_known_answers[] = {{"spmv", spmv}, {"spmm", spmm}, {0}};
