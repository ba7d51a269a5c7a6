/* The CPU does the range in timed slices, since its items may differ in cost. They are real work,
   so nothing is wasted, and they are whole groups, so a GPU can go on from where they end. */
#include "lib/call/sample.h"

#include "lib/base/generated_abi.h"
#include "lib/call/arguments.h"
#include "lib/call/stand_in.h"
#include "lib/device/queries.h"
#include "lib/os/os.h"

enum {
    /* Slices grow to one part in so many, or until they take long enough to keep threads busy. */
    FRACTION = 32,
    LONG_ENOUGH_NANOSECONDS = 10000000,
    /* One slice of this length, or two running of that, are no accident of paging or scheduling. */
    SURE_NANOSECONDS = 100000000,
    TELLING_NANOSECONDS = 200000
};

typedef struct sample {
    const trivet_call *call;
    double patience;
    size_t axis;
    size_t done; /* along it */
    bool has_stopped;
} sample;

static size_t grain_of(const trivet_kernel *kernel, size_t axis)
{
    static const size_t plane[3] = {TRIVET_PLANE_GROUP_X, TRIVET_PLANE_GROUP_Y, 1};
    if (kernel->group_size[0] > 0)
        return 1;
    return kernel->dimensions == 1 ? TRIVET_LINE_GROUP : plane[axis];
}

/* The slowest axis that has enough groups keeps each slice's memory together. */
static size_t axis_to_cut(const trivet_kernel *kernel, const trivet_share *whole)
{
    size_t axis = 2;
    for (size_t d = 2; d-- > 0 && whole->end[axis] < FRACTION * grain_of(kernel, axis);) {
        if (whole->end[d] / grain_of(kernel, d) > whole->end[axis] / grain_of(kernel, axis))
            axis = d;
    }
    return axis;
}

static trivet_status do_slices(trivet_context *cpu, const trivet_operand *operands,
                               const void *details)
{
    sample *s = *(sample *const *)details;
    const trivet_kernel *kernel = s->call->kernel;
    trivet_binding binding;
    trivet_bind(&binding, s->call, operands);
    trivet_share slice =
        trivet_whole_share(kernel, trivet_counted_range(kernel, s->call->range, binding.arguments));
    s->axis = axis_to_cut(kernel, &slice);
    const size_t count = slice.end[0] > 0 ? slice.end[s->axis] : 0;
    size_t length = grain_of(kernel, s->axis);
    for (double previous = 0; s->done < count && !s->has_stopped;) {
        slice.first[s->axis] = s->done;
        slice.end[s->axis] = s->done = trivet_min(s->done + length, count);
        const uint64_t start = trivet_os_nanoseconds();
        TRIVET_TRY(trivet_cpu_launch(trivet_cpu_of(cpu), kernel, slice, binding.arguments));
        const double taken = (double)(trivet_os_nanoseconds() - start);
        const double surely =
            taken < 2 * previous || taken > SURE_NANOSECONDS ? taken : 2 * previous;
        s->has_stopped = surely >= TELLING_NANOSECONDS &&
                         surely / (double)length * (double)(count - s->done) > s->patience;
        previous = taken;
        length *= taken < LONG_ENOUGH_NANOSECONDS && 2 * length <= count / FRACTION ? 2 : 1;
    }
    return TRIVET_OK;
}

/* The outputs now hold results, which must travel with them. */
static void leave_remainder(trivet_remainder *rest, const trivet_job *job, const sample *s)
{
    for (size_t i = 0; i < job->operand_count; i++) {
        rest->operands[i] = job->operands[i];
        if (trivet_is_written(job->operands[i].passing))
            rest->operands[i].passing = TRIVET_PASS_INOUT;
    }
    rest->call = *(const trivet_call *)job->details;
    rest->call.first[s->axis] = s->done;
    rest->job = *job;
    rest->job.operands = rest->operands;
    rest->job.details = &rest->call;
}

trivet_status trivet_sample_kernel(trivet_context *ctx, const trivet_job *job, double patience,
                                   trivet_remainder *rest)
{
    sample s = {job->details, patience};
    sample *const place = &s;
    trivet_job in_slices = *job;
    in_slices.on_cpu = do_slices;
    in_slices.details = (const void *)&place;
    TRIVET_TRY(trivet_run_on_cpu(ctx, &in_slices));
    rest->has_work = s.has_stopped;
    leave_remainder(rest, job, &s);
    return TRIVET_OK;
}
