#include "kernels/sort/sort.h"

#include "kernels/common/checks.h"
#include "kernels/common/element.h"
#include "kernels/sort/cpu_sort.h"
#include "kernels/sort/search_kernels.h"
#include "kernels/sort/tuning.h"

#include <trivet/sort.h>

static int kind_of(trivet_array keys, const void *flags)
{
    return trivet_order_kind(keys.type, *(const unsigned *)flags & TRIVET_DESCENDING);
}

trivet_status trivet_spare_pairs(trivet_context *ctx, trivet_pairs *spare, trivet_pairs model)
{
    const trivet_array keys = model.keys;
    spare->values = (trivet_array){0};
    TRIVET_TRY(trivet_scratch(ctx, &spare->keys, keys.type, keys.count));
    if (model.values.count == 0)
        return TRIVET_OK;
    return trivet_scratch(ctx, &spare->values, model.values.type, keys.count);
}

static trivet_status sort_stably(trivet_context *ctx, trivet_pairs pairs, int kind)
{
    return trivet_is_cpu(ctx) ? trivet_sort_on_cpu(ctx, pairs, kind)
                              : trivet_sort_on_gpu(ctx, pairs, kind);
}

/* Sorting and searching both take about a step for each doubling of the length. */
static double effort(const trivet_operand *operands, const void *flags)
{
    (void)flags;
    const double per_byte_and_step = 0.06;
    const size_t count = operands[0].array.count;
    return per_byte_and_step * (double)trivet_bytes_of(operands[0].array) *
           (64 - __builtin_clzll(count | 1));
}

static trivet_status run(trivet_context *ctx, trivet_job job, trivet_work *work)
{
    const unsigned flags = job.flags;
    job.known_flags = TRIVET_DESCENDING;
    job.details = &flags;
    job.effort = effort;
    job.is_exact_anywhere = true;
    job.on_cpu = job.on_gpu = work;
    return trivet_run(ctx, &job);
}

static trivet_status sort(trivet_context *ctx, const trivet_operand *operand, const void *flags)
{
    const trivet_array keys = operand->array;
    return sort_stably(ctx, (trivet_pairs){.keys = keys}, kind_of(keys, flags));
}

trivet_status trivet_sort(trivet_context *ctx, trivet_array keys, unsigned flags)
{
    const trivet_operand operand = {"keys", keys, TRIVET_PASS_INOUT, TRIVET_NUMBER_TYPES};
    return run(ctx, (trivet_job){__func__, &operand, 1, flags}, sort);
}

static trivet_status check_pairs(const trivet_operand *operands, const void *flags)
{
    (void)flags;
    return trivet_check_same_length(&operands[1], &operands[0]);
}

static trivet_status sort_pairs(trivet_context *ctx, const trivet_operand *operands,
                                const void *flags)
{
    return sort_stably(ctx, (trivet_pairs){operands[0].array, operands[1].array},
                       kind_of(operands[0].array, flags));
}

trivet_status trivet_sort_pairs(trivet_context *ctx, trivet_array keys, trivet_array values,
                                unsigned flags)
{
    const trivet_operand operands[] = {
        {"keys", keys, TRIVET_PASS_INOUT, TRIVET_NUMBER_TYPES},
        {"values", values, TRIVET_PASS_INOUT, TRIVET_WORD_SIZED_TYPES}};
    return run(
        ctx,
        (trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags, .check = check_pairs},
        sort_pairs);
}

enum {
    INDICES,
    KEYS,
    SORTED
};

static trivet_status check_argsort(const trivet_operand *operands, const void *flags)
{
    (void)flags;
    TRIVET_TRY(trivet_check_same_length(&operands[INDICES], &operands[KEYS]));
    return trivet_check_index_output(&operands[INDICES],
                                     trivet_max(operands[KEYS].array.count, 1) - 1);
}

static trivet_status argsort(trivet_context *ctx, const trivet_operand *operands, const void *flags)
{
    const trivet_array keys = operands[KEYS].array;
    if (trivet_is_cpu(ctx))
        return trivet_argsort_on_cpu(ctx, operands[INDICES].array, keys, kind_of(keys, flags));
    return trivet_argsort_on_gpu(ctx, operands[INDICES].array, keys, kind_of(keys, flags));
}

trivet_status trivet_argsort(trivet_context *ctx, trivet_array indices, trivet_array keys,
                             unsigned flags)
{
    const trivet_operand operands[] = {{"indices", indices, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
                                       {"keys", keys, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES}};
    return run(
        ctx,
        (trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags, .check = check_argsort},
        argsort);
}

static trivet_status check_search(const trivet_operand *operands, const void *flags)
{
    (void)flags;
    TRIVET_TRY(trivet_check_same_type(&operands[KEYS], &operands[SORTED]));
    TRIVET_TRY(trivet_check_same_length(&operands[INDICES], &operands[KEYS]));
    return trivet_check_index_output(&operands[INDICES], operands[SORTED].array.count);
}

static trivet_status search(trivet_context *ctx, const trivet_operand *operands, const void *flags)
{
    const trivet_array indices = operands[INDICES].array;
    const trivet_array keys = operands[KEYS].array;
    if (trivet_is_cpu(ctx))
        return trivet_search_on_cpu(ctx, indices, operands[SORTED].array, keys,
                                    kind_of(keys, flags));
    return launch_lower_bound(
        ctx, trivet_word_type(keys.type),
        (trivet_grid){trivet_divide_up(keys.count, (size_t)SORT_SEARCHED_KEYS * SORT_GROUP),
                      SORT_GROUP},
        indices, trivet_size_of(indices), operands[SORTED].array, keys, kind_of(keys, flags));
}

trivet_status trivet_lower_bound(trivet_context *ctx, trivet_array indices, trivet_array sorted,
                                 trivet_array keys, unsigned flags)
{
    const trivet_operand operands[] = {{"indices", indices, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
                                       {"keys", keys, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true},
                                       {"sorted", sorted, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES}};
    return run(
        ctx,
        (trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags, .check = check_search},
        search);
}
