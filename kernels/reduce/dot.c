/* Sums each tile's products, and then reduces the tiles' sums: the order of trivet_reduce. */
#include "kernels/common/checks.h"
#include "kernels/common/convert.h"
#include "kernels/common/fill.h"
#include "kernels/reduce/dot_kernels.h"
#include "kernels/reduce/reduce.h"
#include "kernels/reduce/threads.h"

#include <trivet/reduce.h>

enum {
    OUT,
    A,
    B
};

static trivet_status dot_tiles(trivet_context *ctx, trivet_array sums, trivet_array a,
                               trivet_array b)
{
    const trivet_type type = trivet_unsigned_type(sums.type);
    return launch_dot_tiles(ctx, type, type, (trivet_grid){sums.count, REDUCE_GROUP}, sums, a, b);
}

static trivet_status dot(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    (void)details;
    const trivet_array out = operands[OUT].array;
    trivet_array a = operands[A].array;
    trivet_array b = operands[B].array;
    if (a.count == 0)
        return trivet_fill_with(ctx, out, (trivet_element){0});
    TRIVET_TRY(trivet_widen(ctx, &a, out.type));
    TRIVET_TRY(trivet_widen(ctx, &b, out.type));
    const size_t tiles = trivet_divide_up(trivet_bytes_of(a), REDUCE_TILE_BYTES);
    if (tiles == 1)
        return dot_tiles(ctx, out, a, b);
    trivet_array sums;
    TRIVET_TRY(trivet_scratch(ctx, &sums, out.type, tiles));
    TRIVET_TRY(dot_tiles(ctx, sums, a, b));
    return trivet_reduce_array(ctx, out, TRIVET_ADD, sums);
}

static trivet_status dot_chunk(trivet_context *ctx, const trivet_operand *operands,
                               const void *details, const trivet_chunk *chunk)
{
    (void)details;
    const trivet_array out = operands[OUT].array;
    trivet_array a = operands[A].array;
    trivet_array b = operands[B].array;
    TRIVET_TRY(trivet_widen(ctx, &a, out.type));
    TRIVET_TRY(trivet_widen(ctx, &b, out.type));
    const trivet_results sums =
        trivet_results_of(chunk, a.count, REDUCE_TILE_BYTES / trivet_type_size(out.type), out.type);
    TRIVET_TRY(dot_tiles(ctx, sums.array, a, b));
    return trivet_pass_results_up(ctx, out, TRIVET_ADD, sums, chunk->carried);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    (void)details;
    TRIVET_TRY(trivet_check_length(&operands[OUT], 1));
    TRIVET_TRY(trivet_check_same_type(&operands[B], &operands[A]));
    TRIVET_TRY(trivet_check_same_length(&operands[B], &operands[A]));
    return trivet_check_accumulator(&operands[OUT], &operands[A]);
}

trivet_status trivet_dot(trivet_context *ctx, trivet_array out, trivet_array a, trivet_array b,
                         unsigned flags)
{
    static const trivet_chunking chunking = {0, TRIVET_REDUCE_CARRIED_BYTES, dot_chunk};
    const trivet_operand operands[] = {{"out", out, TRIVET_PASS_OUT, TRIVET_NUMBER_TYPES},
                                       {"a", a, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true},
                                       {"b", b, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true}};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .check = check, .on_cpu = trivet_dot_on_cpu, .on_gpu = dot,
                                         .chunking = &chunking});
}
