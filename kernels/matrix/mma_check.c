/* Known answers for a GPU's matrix units. They fail too where the code at hand was not built for
 * one. */
#include "kernels/matrix/fma.h"
#include "kernels/matrix/gemm_gpu.h"

enum {
    SIDE = 19,
    DEPTH = 37,
    FACTOR_LENGTH = SIDE * DEPTH,
    RESULTS = SIDE * SIDE
};

static uint64_t next_bits(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state ^ *state >> 29;
}

/* The product of a and its transpose, in one of the tilings or else as bytes. */
static trivet_status multiply(trivet_context *ctx, trivet_array results, trivet_array a,
                              trivet_tiling tiles)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    trivet_product p = {.c_stride = SIDE,
                        .a.stride = DEPTH,
                        .m = SIDE,
                        .n = SIDE,
                        .k = DEPTH,
                        .count = 1,
                        .alpha = 1,
                        .slice_length = 64,
                        .slices = 1};
    TRIVET_TRY(trivet_scratch(ctx, &p.c, results.type, RESULTS));
    TRIVET_TRY(trivet_scratch(ctx, &p.a.array, a.type, a.count));
    p.b = (trivet_factor){p.a.array, DEPTH, .is_transposed = true};
    memset(results.data, 0, trivet_bytes_of(results));
    TRIVET_TRY(trivet_upload(ctx, p.c, results));
    TRIVET_TRY(trivet_upload(ctx, p.a.array, a));
    TRIVET_TRY(a.type == TRIVET_I8 ? trivet_gemm_of_packed_bytes(ctx, &p, &(bool){false})
                                   : trivet_gemm_in_tiles(ctx, &p, tiles, 0));
    TRIVET_TRY(trivet_download(ctx, results, p.c));
    trivet_release_scratch(ctx, mark);
    return TRIVET_OK;
}

/* Every fourth line is so small that its products with its like are denormal. */
trivet_status trivet_prove_f64_matrix_unit(trivet_context *ctx, bool *holds)
{
    double a[FACTOR_LENGTH];
    uint64_t results[RESULTS];
    uint64_t state = 1;
    for (size_t i = 0; i < FACTOR_LENGTH; i++)
        a[i] = (double)(int64_t)next_bits(&state) * (i / DEPTH % 4 ? 0x1p-60 : 0x1p-585);
    TRIVET_TRY(multiply(ctx, trivet_view(results, TRIVET_F64, RESULTS),
                        trivet_view(a, TRIVET_F64, FACTOR_LENGTH), TRIVET_SMALL_MMA_TILES));
    *holds = true;
    for (size_t i = 0; i < RESULTS; i++) {
        union {
            double value;
            uint64_t bits;
        } sum = {0};
        for (size_t t = 0; t < DEPTH; t++)
            sum.value =
                trivet_fma_in_integers(a[i / SIDE * DEPTH + t], a[i % SIDE * DEPTH + t], sum.value);
        *holds &= results[i] == sum.bits;
    }
    return TRIVET_OK;
}

trivet_status trivet_prove_i8_matrix_unit(trivet_context *ctx, bool *holds)
{
    int8_t a[FACTOR_LENGTH];
    int32_t results[RESULTS];
    uint64_t state = 1;
    for (size_t i = 0; i < FACTOR_LENGTH; i++)
        a[i] = (int8_t)((int)(next_bits(&state) >> 56) - 128);
    TRIVET_TRY(multiply(ctx, trivet_view(results, TRIVET_I32, RESULTS),
                        trivet_view(a, TRIVET_I8, FACTOR_LENGTH), TRIVET_SMALL_TILES));
    *holds = true;
    for (size_t i = 0; i < RESULTS; i++) {
        int32_t sum = 0;
        for (size_t t = 0; t < DEPTH; t++)
            sum += a[i / SIDE * DEPTH + t] * a[i % SIDE * DEPTH + t];
        *holds &= results[i] == sum;
    }
    return TRIVET_OK;
}
