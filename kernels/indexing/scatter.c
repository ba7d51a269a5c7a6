#include "kernels/indexing/cpu_indexing.h"
#include "kernels/indexing/indices.h"

#include <trivet/indexing.h>

enum {
    OUT,
    IN,
    INDICES
};

static trivet_status scatter(trivet_context *ctx, const trivet_operand *operands,
                             const void *details)
{
    if (operands[INDICES].array.count == 0)
        return TRIVET_OK;
    if (trivet_is_cpu(ctx))
        return trivet_scatter_on_cpu(ctx, operands[OUT].array, operands[IN].array,
                                     operands[INDICES].array, *(const bool *)details);
    return trivet_scatter_on_gpu(ctx, operands[OUT].array, operands[IN].array,
                                 operands[INDICES].array, *(const bool *)details);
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
