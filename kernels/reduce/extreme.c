/* trivet_argmin and trivet_argmax. */
#include "kernels/reduce/extreme.h"

#include "kernels/common/checks.h"
#include "kernels/common/element.h"
#include "kernels/common/fill.h"
#include "kernels/common/order_host.h"
#include "kernels/reduce/gpu.h"

#include <trivet/reduce.h>

enum {
    INDEX,
    IN
};
enum {
    CPU_PART_LENGTH = 16384
};

typedef struct search {
    trivet_extreme_finder *find;
    const void *in;
    int kind;
    trivet_extreme *of_thread;
} search;

/* A thread's parts come in rising order, so the first of equals stays. */
static void search_part(void *data, size_t first, size_t end, size_t thread)
{
    const search *s = data;
    s->find(&s->of_thread[thread], s->in, first, end, s->kind);
}

static trivet_status find_on_cpu(trivet_context *ctx, trivet_array index, trivet_array in, int kind)
{
    const size_t threads = trivet_threads_for(trivet_cpu_of(ctx), trivet_bytes_of(in));
    trivet_array bests;
    TRIVET_TRY(trivet_host_scratch(ctx, &bests, TRIVET_U8, threads * sizeof(trivet_extreme)));
    search s = {
        TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_extreme_cpu)->of_type[trivet_word_type(in.type)],
        in.data, kind, bests.data};
    /* If nothing beats this, all elements are equal. */
    trivet_extreme best = {UINT64_MAX, 0};
    for (size_t i = 0; i < threads; i++)
        s.of_thread[i] = best;
    trivet_parallel(threads, in.count, CPU_PART_LENGTH, search_part, &s);
    for (const trivet_extreme *other = s.of_thread; other < s.of_thread + threads; other++) {
        if (other->rank < best.rank || (other->rank == best.rank && other->place < best.place))
            best = *other;
    }
    trivet_store_index(index, best.place);
    return TRIVET_OK;
}

static trivet_status find(trivet_context *ctx, const trivet_operand *operands, const void *is_max)
{
    const trivet_array in = operands[IN].array;
    const int kind = trivet_order_kind(in.type, *(const bool *)is_max);
    if (in.count == 0)
        return trivet_fill_with(ctx, operands[INDEX].array, (trivet_element){0});
    return trivet_is_cpu(ctx) ? find_on_cpu(ctx, operands[INDEX].array, in, kind)
                              : trivet_find_extreme_on_gpu(ctx, operands[INDEX].array, in, kind);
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
                                         .details = &is_max, .check = check, .on_cpu = find,
                                         .on_gpu = find, .is_exact_anywhere = true,
                                         .only_stores = true});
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
