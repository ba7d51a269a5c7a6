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

/* The ramp's rows as complex numbers, conjugated and times i, which swaps their parts. */
static trivet_status complex_gemm(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    enum {
        WIDTH = SIDE / 2
    };
    static trivet_cf32 identity[WIDTH * WIDTH];
    for (size_t row = 0; row < WIDTH; row++)
        identity[row * WIDTH + row].re = 1;
    const trivet_array out = trivet_as_type(ALL(d->float_results), TRIVET_CF32);
    const trivet_array in = trivet_as_type(ALL(d->floats), TRIVET_CF32);
    const trivet_status status = trivet_gemm_complex(
        ctx, trivet_as_matrix(out, SIDE, WIDTH, WIDTH), (trivet_cf64){0, 1},
        trivet_as_matrix(in, SIDE, WIDTH, WIDTH),
        trivet_as_matrix(ALL(identity), WIDTH, WIDTH, WIDTH), (trivet_cf64){0}, TRIVET_CONJUGATE_A);
    for (size_t i = 0; i < LENGTH; i++)
        *wrong += d->float_results[i ^ 1] != d->floats[i];
    return status;
}

/* Some of the words' bytes, times their own transpose. */
static trivet_status int8_gemm(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    enum {
        ROWS = 150
    };
    const int8_t *bytes = (const int8_t *)d->words;
    const trivet_matrix a = trivet_as_matrix(trivet_host(bytes, LENGTH), ROWS, SIDE, SIDE);
    const trivet_array out = trivet_as_type(ALL(d->word_results), TRIVET_I32);
    const trivet_status status =
        trivet_gemm(ctx, trivet_as_matrix(out, ROWS, ROWS, ROWS), 1, a, a, 0, TRIVET_TRANSPOSE_B);
    for (size_t i = 0; i < (size_t)ROWS * ROWS; i++) {
        int32_t sum = 0;
        for (size_t t = 0; t < SIDE; t++)
            sum += bytes[i / ROWS * SIDE + t] * bytes[i % ROWS * SIDE + t];
        *wrong += d->word_results[i] != (uint32_t)sum;
    }
    return status;
}

/* Row r has r + 1 halves, and then zeros. The vector is the ramp's first row. */
static trivet_status f16_gemv(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    static trivet_f16 triangle[LENGTH];
    for (size_t i = 0; i < LENGTH; i++)
        triangle[i].bits = i % SIDE <= i / SIDE ? 0x3800 : 0;
    const trivet_status status = trivet_gemv(ctx, trivet_host(d->float_results, SIDE), 4,
                                             trivet_as_matrix(ALL(triangle), SIDE, SIDE, SIDE),
                                             trivet_host(d->floats, SIDE), 0, 0);
    for (size_t row = 0; row < SIDE; row++)
        *wrong += d->float_results[row] != (float)(row * (row + 1));
    return status;
}

const known_answer matrix_known_answers[] = {{"gemm", gemm},
                                             {"complex gemm", complex_gemm},
                                             {"i8 gemm", int8_gemm},
                                             {"f16 gemv", f16_gemv},
                                             {0}};
