/* Ever longer slices from the start of the range are timed on one thread. They are real work, so a
   sample wastes nothing, and they are whole groups, so a GPU can go on from where they end. */
#include "lib/call/sample.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/generated_abi.h"
#include "lib/call/arguments.h"
#include "lib/device/queries.h"
#include "lib/os/os.h"

enum {
    /* At most one part in so many is sampled, and an axis needs room for two slices. */
    FRACTION = 16,
    MIN_GROUPS = 3 * FRACTION,
    /* Two slices running that take this long are no accident of paging or scheduling. */
    TELLING_NANOSECONDS = 100000
};

typedef struct sample {
    trivet_cpu_code *code;
    const void *const *arguments;
    trivet_share whole;
    size_t axis;
    size_t grain;       /* a GPU's group along it */
    size_t done;        /* along it */
    double nanoseconds; /* for the whole */
} sample;

static size_t grain_of(const trivet_kernel *kernel, size_t axis)
{
    static const size_t plane[3] = {TRIVET_PLANE_GROUP_X, TRIVET_PLANE_GROUP_Y, 1};
    if (kernel->group_size[0] > 0)
        return 1;
    return kernel->dimensions == 1 ? TRIVET_LINE_GROUP : plane[axis];
}

static void time_slices(void *data)
{
    sample *s = data;
    const size_t count = s->whole.end[s->axis];
    trivet_share slice = s->whole;
    double previous = 0;
    for (size_t length = s->grain; s->done + length <= count / FRACTION; length *= 2) {
        slice.first[s->axis] = s->done;
        s->done += length;
        slice.end[s->axis] = s->done;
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

/* The outputs now hold results, which must travel with them. */
static void leave_remainder(trivet_remainder *rest, const trivet_job *job, const sample *s)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        rest->operands[i] = job->operands[i];
        if (s->done > 0 && trivet_is_written(job->operands[i].passing))
            rest->operands[i].passing = TRIVET_PASS_INOUT;
    }
    rest->call = *(const trivet_call *)job->details;
    rest->call.first[s->axis] = s->done;
    rest->job = *job;
    rest->job.operands = rest->operands;
    rest->job.details = &rest->call;
}

double trivet_sample_kernel(trivet_context *ctx, const trivet_job *job, trivet_remainder *rest)
{
    const trivet_call *call = job->details;
    const trivet_kernel *kernel = call->kernel;
    trivet_binding binding;
    trivet_bind(&binding, call, job->operands);
    const trivet_range range = trivet_counted_range(kernel, call->range, binding.arguments);
    sample s = {trivet_cpu_code_of(trivet_cpu_of(ctx), kernel), binding.arguments,
                trivet_whole_share(kernel, range), 2};
    while (s.axis > 0 && s.whole.end[s.axis] < MIN_GROUPS * grain_of(kernel, s.axis))
        s.axis--;
    s.grain = grain_of(kernel, s.axis);
    if (s.whole.end[s.axis] >= MIN_GROUPS * s.grain)
        trivet_run_with_stack(trivet_stack_bytes_of(kernel), time_slices, &s);
    leave_remainder(rest, job, &s);
    return s.nanoseconds;
}
