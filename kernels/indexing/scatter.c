#include "kernels/common/isa.h"
#include "kernels/indexing/indices.h"

#include <stdatomic.h>
#include <trivet/indexing.h>

#define TYPED(name) name
#include "kernels/common/sized.h"

enum {
    OUT,
    IN,
    INDICES
};
enum {
    PART_LENGTH = 16384
};

typedef struct cpu_scatter {
    const trivet_operand *operands;
    atomic_bool has_fault;
} cpu_scatter;

static void scatter_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    cpu_scatter *s = data;
    const trivet_array out = s->operands[OUT].array;
    const trivet_array in = s->operands[IN].array;
    const trivet_array indices = s->operands[INDICES].array;
    const uint64_t last = trivet_last_index(indices.type, out.count);
    const int size = trivet_size_of(out);
    const int index_size = trivet_size_of(indices);
    for (int64_t i = (int64_t)first; i < (int64_t)end; i++) {
        const uint64_t index = load_sized(indices.data, index_size, i);
        if (index > last)
            atomic_store_explicit(&s->has_fault, true, memory_order_relaxed);
        else
            store_sized(out.data, size, (int64_t)index,
                        load_sized(in.data, size, in.count == 1 ? 0 : i));
    }
}

/* Indices that may repeat are taken in order, on one thread. */
static trivet_status scatter_on_cpu(trivet_context *ctx, const trivet_operand *operands,
                                    const void *are_distinct)
{
    const trivet_array indices = operands[INDICES].array;
    const size_t threads = *(const bool *)are_distinct
                               ? trivet_threads_for(trivet_cpu_of(ctx), trivet_bytes_of(indices))
                               : 1;
    cpu_scatter s = {operands};
    trivet_parallel(threads, indices.count, PART_LENGTH, scatter_part, &s);
    return s.has_fault ? trivet_index_fault() : TRIVET_OK;
}

static trivet_status scatter(trivet_context *ctx, const trivet_operand *operands,
                             const void *details)
{
    if (operands[INDICES].array.count == 0)
        return TRIVET_OK;
    return trivet_is_cpu(ctx)
               ? scatter_on_cpu(ctx, operands, details)
               : trivet_scatter_on_gpu(ctx, operands[OUT].array, operands[IN].array,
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
