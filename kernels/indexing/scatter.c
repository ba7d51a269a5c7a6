#include "kernels/indexing/cpu_indexing.h"
#include "kernels/indexing/indices.h"
#include "kernels/indexing/scatter_kernels.h"

#include <trivet/indexing.h>

enum {
    OUT,
    IN,
    INDICES
};
enum {
    MAX_BIDDERS = 1 << 30 /* a bid is an item's number, in 32 bits */
};

static trivet_status scatter_on_gpu(trivet_context *ctx, const trivet_operand *operands,
                                    const void *are_distinct)
{
    const trivet_array out = operands[OUT].array;
    const trivet_type bits = trivet_word_type(out.type);
    const int index_size = trivet_size_of(operands[INDICES].array);
    const size_t total = operands[INDICES].array.count;
    trivet_array owners = {0};
    trivet_array fault;
    const uint64_t last = trivet_last_index(operands[INDICES].array.type, out.count);
    if (!*(const bool *)are_distinct && operands[IN].array.count > 1)
        TRIVET_TRY(trivet_scratch(ctx, &owners, TRIVET_U32, last + 1));
    TRIVET_TRY(trivet_watch_indices(ctx, &fault));
    for (size_t first = 0; first < total; first += MAX_BIDDERS) {
        const size_t count = trivet_min(total - first, MAX_BIDDERS);
        const trivet_array indices = trivet_slice(operands[INDICES].array, first, count);
        const trivet_array in = operands[IN].array.count == 1
                                    ? operands[IN].array
                                    : trivet_slice(operands[IN].array, first, count);
        for (int clears = 1; clears >= 0 && owners.count > 0; clears--)
            TRIVET_TRY(launch_bid(ctx, bits, trivet_range1(count), owners, indices, index_size,
                                  last, clears));
        TRIVET_TRY(launch_scatter(ctx, bits, trivet_range1(count), out, in, indices, index_size,
                                  last, owners, fault));
    }
    return TRIVET_OK;
}

static trivet_status scatter(trivet_context *ctx, const trivet_operand *operands,
                             const void *details)
{
    if (operands[INDICES].array.count == 0)
        return TRIVET_OK;
    if (trivet_is_cpu(ctx))
        return trivet_scatter_on_cpu(ctx, operands[OUT].array, operands[IN].array,
                                     operands[INDICES].array, *(const bool *)details);
    return scatter_on_gpu(ctx, operands, details);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    (void)details;
    TRIVET_TRY(trivet_check_indices(&operands[INDICES], &operands[OUT], operands[OUT].array.count));
    if (operands[IN].array.count != 1)
        TRIVET_TRY(trivet_check_same_length(&operands[INDICES], &operands[IN]));
    return trivet_check_same_type(&operands[IN], &operands[OUT]);
}

trivet_status trivet_scatter(trivet_context *ctx, trivet_array out, trivet_array in,
                             trivet_array indices, unsigned flags)
{
    const trivet_operand operands[] = {{"out", out, TRIVET_PASS_INOUT, TRIVET_WORD_SIZED_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_WORD_SIZED_TYPES},
                                       {"indices", indices, TRIVET_PASS_IN, TRIVET_INTEGER_TYPES}};
    const bool are_distinct = flags & TRIVET_DISTINCT_INDICES;
    return trivet_run(ctx,
                      &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                    .known_flags = TRIVET_DISTINCT_INDICES,
                                    .details = &are_distinct, .check = check, .on_cpu = scatter,
                                    .on_gpu = scatter, .is_exact_anywhere = true});
}
