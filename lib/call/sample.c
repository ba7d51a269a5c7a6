/* Ever longer slices from the middle of the range are timed on one thread. The call then does them
   again, so the arrays that it changes in place are copied for the sample. */
#include "lib/call/sample.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/generated_abi.h"
#include "lib/base/sizes.h"
#include "lib/call/arguments.h"
#include "lib/call/binding.h"
#include "lib/call/overlap.h"
#include "lib/call/travel.h"
#include "lib/device/context.h"
#include "lib/memory/mark.h"
#include "lib/memory/pool.h"
#include "lib/memory/scratch.h"
#include "lib/os/os.h"

enum {
    /* At most one part in so many is sampled, and an axis needs room for two slices. */
    FRACTION = 16,
    MIN_AXIS = 3 * FRACTION,
    /* Two slices running that take this long are no accident of paging or scheduling. */
    TELLING_NANOSECONDS = 100000
};

typedef struct sample {
    trivet_cpu_code *code;
    const void *const *arguments;
    trivet_share whole;
    size_t axis;
    double nanoseconds; /* for the whole */
} sample;

static void time_slices(void *data)
{
    sample *s = data;
    const size_t count = s->whole.end[s->axis];
    trivet_share slice = s->whole;
    double previous = 0;
    for (size_t length = 1; 2 * length - 1 <= count / FRACTION; length *= 2) {
        slice.first[s->axis] = count / 2 + length - 1;
        slice.end[s->axis] = slice.first[s->axis] + length;
        const uint64_t start = trivet_os_nanoseconds();
        s->code(&slice, s->arguments);
        const double taken = (double)(trivet_os_nanoseconds() - start);
        const double surely_taken = taken < 2 * previous ? taken : 2 * previous;
        s->nanoseconds = surely_taken / (double)length * (double)count;
        if (surely_taken >= 2 * TELLING_NANOSECONDS)
            return;
        previous = taken;
    }
}

static trivet_status copy_in_place_arrays(trivet_context *ctx, const trivet_job *job,
                                          trivet_operand *copies)
{
    const trivet_operand *operands = job->operands;
    for (size_t i = 0; i < job->operand_count; i++)
        copies[i] = operands[i];
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_array array = operands[i].array;
        trivet_array copy;
        if (!array.data || copies[i].array.data != array.data || !trivet_is_in_place(job, i))
            continue;
        TRIVET_TRY(trivet_host_scratch(ctx, &copy, TRIVET_U8, trivet_bytes_of(array)));
        trivet_cpu_copy(&ctx->cpu, copy.data, array.data, copy.count);
        for (size_t j = 0; j < job->operand_count; j++) {
            if (j == i || trivet_same_operand(&operands[i], &operands[j]))
                copies[j].array.data = copy.data;
        }
    }
    return TRIVET_OK;
}

double trivet_sample_kernel(trivet_context *ctx, const trivet_job *job)
{
    const trivet_call *call = job->details;
    trivet_binding binding;
    trivet_bind(&binding, call, job->operands);
    const trivet_range range = trivet_counted_range(call->kernel, call->range, binding.arguments);
    sample s = {trivet_cpu_code_of(&ctx->cpu, call->kernel), binding.arguments,
                trivet_whole_share(call->kernel, range), 2};
    while (s.axis > 0 && s.whole.end[s.axis] < MIN_AXIS)
        s.axis--;
    if (s.whole.end[s.axis] < MIN_AXIS || range.size[0] == 0)
        return 0;
    const trivet_reason earlier_failure = *trivet_why();
    trivet_operand copies[TRIVET_MAX_PARAMETERS];
    if (copy_in_place_arrays(ctx, job, copies) == TRIVET_OK) {
        trivet_bind(&binding, call, copies);
        trivet_run_with_stack(trivet_stack_bytes_of(call->kernel), time_slices, &s);
    }
    /* The copies may be large, and there is no further use for them. */
    trivet_release_scratch(ctx, 0);
    trivet_trim_pool(ctx);
    *trivet_why() = earlier_failure;
    return s.nanoseconds;
}
