/* Reduces tiles to an array of results, then that array, until one tile is left. */
#include "kernels/reduce/reduce.h"

#include "kernels/common/checks.h"
#include "kernels/common/element.h"
#include "kernels/common/fill.h"
#include "kernels/reduce/cpu.h"
#include "kernels/reduce/gpu.h"

#include <string.h>
#include <trivet/reduce.h>

enum {
    OUT,
    IN
};
enum {
    TILES_PER_PART = 8
};

static size_t tile_length(trivet_type type)
{
    return REDUCE_TILE_BYTES / trivet_type_size(type);
}

typedef struct cpu_pass {
    trivet_tile_reducer *reduce;
    trivet_array results;
    trivet_array in;
    trivet_op op;
} cpu_pass;

static void reduce_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const cpu_pass *pass = data;
    const size_t length = tile_length(pass->in.type);
    for (size_t tile = first; tile < end; tile++)
        pass->reduce((char *)pass->results.data + tile * trivet_type_size(pass->results.type),
                     (const char *)pass->in.data + tile * REDUCE_TILE_BYTES,
                     trivet_min(length, pass->in.count - tile * length), pass->op);
}

/* One result per tile. Only a last, single result may be narrower than the accumulator. */
static trivet_status reduce_tiles(trivet_context *ctx, trivet_array results, trivet_array in,
                                  trivet_op op)
{
    const trivet_type accumulator = trivet_accumulator_of(in.type, results.type);
    const size_t size = trivet_type_size(results.type);
    if (!trivet_is_cpu(ctx))
        return trivet_reduce_tiles_on_gpu(ctx, results, &(trivet_terms){in, .op = op});
    const trivet_reduce_code *code = TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_reduce_cpu);
    cpu_pass pass = {accumulator == in.type ? code->same[in.type] : code->wide_sum[in.type],
                     results, in, op};
    if (results.count == 1) {
        trivet_element result;
        pass.reduce(&result, in.data, in.count, op);
        memcpy(results.data, &result, size);
        return TRIVET_OK;
    }
    trivet_parallel(trivet_threads_for(trivet_cpu_of(ctx), trivet_bytes_of(in)), results.count,
                    TILES_PER_PART, reduce_part, &pass);
    return TRIVET_OK;
}

trivet_status trivet_reduce_array(trivet_context *ctx, trivet_array out, trivet_op op,
                                  trivet_array in)
{
    if (in.count == 0)
        return trivet_fill_with(ctx, out, trivet_identity(out.type, op));
    if (!trivet_is_cpu(ctx))
        return trivet_reduce_on_gpu(ctx, out, (trivet_terms){in, .op = op});
    const trivet_type accumulator = trivet_accumulator_of(in.type, out.type);
    while (in.count > tile_length(in.type)) {
        const size_t tiles = trivet_divide_up(in.count, tile_length(in.type));
        trivet_array results;
        TRIVET_TRY(trivet_scratch(ctx, &results, accumulator, tiles));
        TRIVET_TRY(reduce_tiles(ctx, results, in, op));
        in = results;
    }
    return reduce_tiles(ctx, out, in, op);
}

trivet_results trivet_results_of(const trivet_chunk *chunk, size_t count, size_t length,
                                 trivet_type type)
{
    const size_t first = chunk->first / length;
    return (trivet_results){trivet_slice(trivet_retype(chunk->carried, type),
                                         first % tile_length(type),
                                         trivet_divide_up(count, length)),
                            first, trivet_divide_up(chunk->total, length)};
}

trivet_status trivet_pass_results_up(trivet_context *ctx, trivet_array out, trivet_op op,
                                     trivet_results results, trivet_array carried)
{
    const trivet_type type = results.array.type;
    const size_t length = tile_length(type);
    for (;;) {
        const size_t end = results.first + results.array.count;
        if (end % length != 0 && end < results.total)
            return TRIVET_OK;
        const size_t filled = (end - 1) % length + 1;
        const trivet_array tile = trivet_slice(trivet_retype(carried, type), 0, filled);
        if (results.total <= length)
            return reduce_tiles(ctx, out, tile, op);
        carried = trivet_slice(carried, REDUCE_TILE_BYTES, carried.count - REDUCE_TILE_BYTES);
        results = trivet_results_of(&(trivet_chunk){end - filled, results.total, carried}, filled,
                                    length, type);
        TRIVET_TRY(reduce_tiles(ctx, results.array, tile, op));
    }
}

static trivet_status reduce_chunk(trivet_context *ctx, const trivet_operand *operands,
                                  const void *details, const trivet_chunk *chunk)
{
    const trivet_op op = *(const trivet_op *)details;
    const trivet_array in = operands[IN].array;
    const trivet_results results =
        trivet_results_of(chunk, in.count, tile_length(in.type),
                          trivet_accumulator_of(in.type, operands[OUT].array.type));
    TRIVET_TRY(reduce_tiles(ctx, results.array, in, op));
    return trivet_pass_results_up(ctx, operands[OUT].array, op, results, chunk->carried);
}

static trivet_status reduce(trivet_context *ctx, const trivet_operand *operands, const void *op)
{
    return trivet_reduce_array(ctx, operands[OUT].array, *(const trivet_op *)op,
                               operands[IN].array);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const trivet_op op = *(const trivet_op *)details;
    TRIVET_TRY(trivet_check_combining_op(op));
    TRIVET_TRY(trivet_check_length(&operands[OUT], 1));
    if (op == TRIVET_ADD)
        return trivet_check_accumulator(&operands[OUT], &operands[IN]);
    return trivet_check_same_type(&operands[IN], &operands[OUT]);
}

trivet_status trivet_reduce(trivet_context *ctx, trivet_array out, trivet_op op, trivet_array in,
                            unsigned flags)
{
    static const trivet_chunking chunking = {0, TRIVET_REDUCE_CARRIED_BYTES, reduce_chunk};
    const trivet_operand operands[] = {{"out", out, TRIVET_PASS_OUT, TRIVET_NUMBER_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true}};
    return trivet_run(ctx,
                      &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                    .details = &op, .check = check, .on_cpu = reduce,
                                    .on_gpu = reduce, .chunking = &chunking, .only_stores = true});
}
