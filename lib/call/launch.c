/* trivet_launch: runs a user's kernel for the code that trivet-kernel wrote. */
#include "lib/base/generated_abi.h"
#include "lib/call/arguments.h"
#include "lib/call/checking.h"
#include "lib/call/dispatch.h"
#include "lib/call/run.h"
#include "lib/call/sample.h"
#include "lib/device/context.h"
#include "lib/device/programs.h"

static trivet_status check_range(const trivet_kernel *kernel, trivet_range range)
{
    if (range.dimensions != kernel->dimensions)
        return TRIVET_REFUSE("range has %u dimensions, but the kernel has %u; use trivet_range%u",
                             range.dimensions, kernel->dimensions, kernel->dimensions);
    size_t items = 1;
    for (size_t d = 0; d < 3; d++) {
        if (__builtin_mul_overflow(items, trivet_max(range.size[d], 1), &items) ||
            items > PTRDIFF_MAX / 2)
            return TRIVET_REFUSE("range has so many items that their number overflows");
    }
    return TRIVET_OK;
}

/* Loading first saves copying the arrays to a device that then turns out to lack the code. */
static trivet_status prepare(trivet_context *ctx, const void *details)
{
    const trivet_call *call = details;
    void *function;
    return trivet_find_function(ctx, call->kernel, false, &function);
}

static trivet_status rehearse(trivet_context *ctx, const trivet_operand *operands,
                              const void *details)
{
    trivet_call call = *(const trivet_call *)details;
    call.operands = operands;
    return trivet_check_kernel(ctx, &call);
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const trivet_call *call = details;
    trivet_binding binding;
    trivet_bind(&binding, call, operands);
    /* The code heeds a count itself, but the threads should share the items that there are. */
    const trivet_range range =
        trivet_is_cpu(ctx) ? trivet_counted_range(call->kernel, call->range, binding.arguments)
                           : call->range;
    return range.size[0] > 0
               ? trivet_dispatch_rest(ctx, call->kernel, range, call->first, binding.arguments)
               : TRIVET_OK;
}

static double count_items(const trivet_operand *operands, const void *details)
{
    (void)operands;
    const size_t *size = ((const trivet_call *)details)->range.size;
    return (double)(size[0] * size[1] * size[2]);
}

/* For all of a kernel's images and matrices together, since two of them may be one. */
static bool may_assume_strides(const trivet_kernel *kernel)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (trivet_has_shape(kernel, i) && !kernel->parameters[i].takes_any_stride)
            return true;
    }
    return false;
}

trivet_status trivet_launch(trivet_context *ctx, const trivet_kernel *kernel, trivet_range range,
                            const void *const *arguments)
{
    if (!kernel || !arguments)
        return trivet_report(__func__, TRIVET_REFUSE("kernel or arguments is null"));
    TRIVET_TRY(trivet_report(__func__, trivet_check_abi(kernel)));
    TRIVET_TRY(trivet_report(kernel->name, check_range(kernel, range)));
    /* An empty range writes nothing, so nothing may be copied back either. */
    const bool is_empty = range.size[0] == 0 || range.size[1] == 0 || range.size[2] == 0;
    trivet_operand operands[TRIVET_MAX_PARAMETERS];
    size_t count = 0;
    const bool keeps_strides = may_assume_strides(kernel);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (kernel->parameters[i].passing == TRIVET_PASS_VALUE)
            continue;
        trivet_operand *operand = &operands[count++];
        TRIVET_TRY(
            trivet_report(kernel->name, trivet_operand_for(operand, kernel, i, arguments[i])));
        operand->passing = is_empty ? TRIVET_PASS_IN : operand->passing;
        operand->keeps_strides = keeps_strides;
    }
    const trivet_call call = {kernel, range, arguments, operands, count};
    return trivet_run(ctx, &(trivet_job){kernel->name, operands, count, .details = &call,
                                         .on_cpu = work, .on_gpu = work, .prepare = prepare,
                                         .rehearse = rehearse, .effort = count_items,
                                         .effort_is_unknown = true, .sample = trivet_sample_kernel,
                                         .needs = trivet_needs_of(kernel)});
}
