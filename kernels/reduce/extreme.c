/* trivet_argmin and trivet_argmax. */
#include "kernels/common/checks.h"
#include "kernels/common/element.h"
#include "kernels/common/fill.h"
#include "kernels/common/order_host.h"
#include "kernels/reduce/gpu.h"
#include "kernels/reduce/threads.h"

#include <trivet/reduce.h>

enum {
    INDEX,
    IN
};

static trivet_status find(trivet_context *ctx, const trivet_operand *operands, const void *is_max)
{
    const trivet_array in = operands[IN].array;
    const int kind = trivet_order_kind(in.type, *(const bool *)is_max);
    if (in.count == 0)
        return trivet_fill_with(ctx, operands[INDEX].array, (trivet_element){0});
    return trivet_find_extreme_on_gpu(ctx, operands[INDEX].array, in, kind);
}

static trivet_status check(const trivet_operand *operands, const void *is_max)
{
    (void)is_max;
    TRIVET_TRY(trivet_check_length(&operands[INDEX], 1));
    return trivet_check_index_output(&operands[INDEX], trivet_max(operands[IN].array.count, 1) - 1);
}

static trivet_status run(trivet_context *ctx, const char *name, trivet_array index, trivet_array in,
                         unsigned flags, bool is_max)
{
    const trivet_operand operands[] = {{"index", index, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES}};
    return trivet_run(ctx, &(trivet_job){name, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &is_max, .check = check,
                                         .on_cpu = trivet_find_extreme_on_cpu, .on_gpu = find,
                                         .is_exact_anywhere = true, .only_stores = true});
}

trivet_status trivet_argmin(trivet_context *ctx, trivet_array index, trivet_array in,
                            unsigned flags)
{
    return run(ctx, __func__, index, in, flags, false);
}

trivet_status trivet_argmax(trivet_context *ctx, trivet_array index, trivet_array in,
                            unsigned flags)
{
    return run(ctx, __func__, index, in, flags, true);
}
