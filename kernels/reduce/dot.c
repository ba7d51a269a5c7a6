/* Sums each tile's products, and then reduces the tiles' sums: the order of trivet_reduce. */
#include "kernels/common/checks.h"
#include "kernels/common/convert.h"
#include "kernels/common/fill.h"
#include "kernels/reduce/cpu.h"
#include "kernels/reduce/gpu.h"
#include "kernels/reduce/reduce.h"

#include <trivet/reduce.h>

enum {
    OUT,
    A,
    B
};

typedef struct cpu_pass {
    const trivet_reduce_code *code;
    trivet_array sums;
    const char *a;
    const char *b;
    char *products; /* a tile for each thread */
} cpu_pass;

/* First and end are in bytes. */
static void dot_tile(void *data, size_t first, size_t end, size_t thread)
{
    const cpu_pass *p = data;
    const trivet_type type = p->sums.type;
    const size_t size = trivet_type_size(type);
    char *products = p->products + thread * REDUCE_TILE_BYTES;
    p->code->multiply[type](products, p->a + first, p->b + first, (end - first) / size);
    p->code->same[type]((char *)p->sums.data + first / REDUCE_TILE_BYTES * size, products,
                        (end - first) / size, TRIVET_ADD);
}

static trivet_status dot_tiles(trivet_context *ctx, trivet_array sums, trivet_array a,
                               trivet_array b)
{
    const size_t threads = trivet_threads_for(trivet_cpu_of(ctx), 2 * trivet_bytes_of(a));
    trivet_array products;
    TRIVET_TRY(trivet_host_scratch(ctx, &products, TRIVET_U8, threads * REDUCE_TILE_BYTES));
    cpu_pass p = {TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_reduce_cpu), sums, a.data, b.data,
                  products.data};
    trivet_parallel(threads, trivet_bytes_of(a), REDUCE_TILE_BYTES, dot_tile, &p);
    return TRIVET_OK;
}

static trivet_status dot(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    (void)details;
    const trivet_array out = operands[OUT].array;
    trivet_array a = operands[A].array;
    trivet_array b = operands[B].array;
    if (a.count == 0)
        return trivet_fill_with(ctx, out, (trivet_element){0});
    if (!trivet_is_cpu(ctx))
        return trivet_reduce_on_gpu(ctx, out, (trivet_terms){a, b, TRIVET_ADD});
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
    const trivet_terms terms = {operands[A].array, operands[B].array, TRIVET_ADD};
    const trivet_results sums =
        trivet_results_of(chunk, terms.in.count, trivet_gpu_tile_length(&terms, out.type),
                          trivet_accumulator_of(terms.in.type, out.type));
    TRIVET_TRY(trivet_reduce_tiles_on_gpu(ctx, sums.array, &terms));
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
                                         .check = check, .on_cpu = dot, .on_gpu = dot,
                                         .chunking = &chunking, .only_stores = true});
}
