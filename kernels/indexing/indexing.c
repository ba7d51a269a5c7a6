#include "kernels/indexing/cpu_indexing.h"
#include "kernels/indexing/gather_kernels.h"
#include "kernels/indexing/indices.h"

#include <trivet/indexing.h>

enum {
    OUT,
    TABLE,
    INDICES
};

trivet_status trivet_check_indices(const trivet_operand *indices, const trivet_operand *target,
                                   size_t places)
{
    if (places == 0 && indices->array.count > 0)
        return TRIVET_REFUSE("%s is empty, but indices is not", target->name);
    return TRIVET_OK;
}

uint64_t trivet_last_index(trivet_type type, size_t length)
{
    const uint64_t greatest = trivet_max_integer(type);
    return length - 1 < greatest ? length - 1 : greatest;
}

static trivet_status check_gather(const trivet_operand *operands, const void *details)
{
    (void)details;
    TRIVET_TRY(
        trivet_check_indices(&operands[INDICES], &operands[TABLE], operands[TABLE].array.count));
    TRIVET_TRY(trivet_check_same_type(&operands[TABLE], &operands[OUT]));
    return trivet_check_same_length(&operands[INDICES], &operands[OUT]);
}

static trivet_status gather(trivet_context *ctx, const trivet_operand *operands, trivet_array fault)
{
    const trivet_array out = operands[OUT].array;
    const trivet_array table = operands[TABLE].array;
    const trivet_array indices = operands[INDICES].array;
    const trivet_element last = {.u64 = trivet_last_index(indices.type, table.count)};
    return launch_gather(ctx, trivet_word_type(out.type), trivet_word_type(indices.type), out,
                         table, indices, last, fault);
}

static trivet_status gather_on_cpu(trivet_context *ctx, const trivet_operand *operands,
                                   const void *details)
{
    (void)details;
    return trivet_gather_on_cpu(ctx, operands[OUT].array, operands[TABLE].array,
                                operands[INDICES].array);
}

static trivet_status gather_on_gpu(trivet_context *ctx, const trivet_operand *operands,
                                   const void *details)
{
    (void)details;
    trivet_array fault;
    TRIVET_TRY(trivet_watch_indices(ctx, &fault));
    return gather(ctx, operands, fault);
}

trivet_status trivet_gather(trivet_context *ctx, trivet_array out, trivet_array table,
                            trivet_array indices, unsigned flags)
{
    const trivet_operand operands[] = {
        {"out", out, TRIVET_PASS_OUT, TRIVET_WORD_SIZED_TYPES},
        {"table", table, TRIVET_PASS_IN, TRIVET_WORD_SIZED_TYPES},
        {"indices", indices, TRIVET_PASS_IN, TRIVET_INTEGER_TYPES, true}};
    return trivet_run(
        ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                           .check = check_gather, .on_cpu = gather_on_cpu, .on_gpu = gather_on_gpu,
                           .chunking = &(trivet_chunking){.whole_operands = 1U << TABLE},
                           .is_exact_anywhere = true});
}
