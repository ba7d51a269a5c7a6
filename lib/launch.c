/* trivet_launch: runs a user's kernel for the code that trivet-kernel wrote. */
#include "lib/dispatch.h"
#include "lib/job.h"

typedef struct call {
    const trivet_kernel *kernel;
    trivet_range range;
    const void *const *arguments;
} call;

static trivet_status check_range(const trivet_kernel *kernel, trivet_range range)
{
    if (range.dimensions != kernel->dimensions)
        return TRIVET_REFUSE("range has %u dimensions, but the kernel has %u; use trivet_range%u",
                             range.dimensions, kernel->dimensions, kernel->dimensions);
    size_t items = 1;
    for (size_t d = 0; d < 3; d++) {
        if (__builtin_mul_overflow(items, trivet_most(range.size[d], 1), &items) ||
            items > PTRDIFF_MAX / 2)
            return TRIVET_REFUSE("range has so many items that their number overflows");
    }
    return TRIVET_OK;
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const call *c = details;
    TRIVET_TRY(check_range(c->kernel, c->range));
    for (size_t i = 0; i < c->kernel->parameter_count; i++) {
        if (c->kernel->parameters[i].passing != TRIVET_PASS_VALUE)
            TRIVET_TRY(trivet_check_type(operands++, c->kernel->parameters[i].type));
    }
    return TRIVET_OK;
}

/* The call's arguments, with its arrays replaced by the ones that the work is to use. */
static void bind(const void **bound, const call *c, const trivet_array *arrays)
{
    for (size_t i = 0; i < c->kernel->parameter_count; i++) {
        const bool is_value = c->kernel->parameters[i].passing == TRIVET_PASS_VALUE;
        bound[i] = is_value ? c->arguments[i] : arrays++;
    }
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_array *arrays, const void *details)
{
    const call *c = details;
    const void *bound[TRIVET_MAX_PARAMETERS];
    bind(bound, c, arrays);
    trivet_cpu_launch(&ctx->cpu, c->kernel, c->range, bound);
    return TRIVET_OK;
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_array *arrays, const void *details)
{
    const call *c = details;
    const void *bound[TRIVET_MAX_PARAMETERS];
    bind(bound, c, arrays);
    return trivet_dispatch_range(ctx, c->kernel, c->range, bound);
}

trivet_status trivet_launch(trivet_context *ctx, const trivet_kernel *kernel, trivet_range range,
                            const void *const *arguments)
{
    if (!kernel || !arguments)
        return trivet_report(__func__, TRIVET_REFUSE("kernel or arguments is null"));
    if (kernel->abi != TRIVET_GENERATED_ABI || kernel->parameter_count > TRIVET_MAX_PARAMETERS)
        return trivet_report(__func__, TRIVET_REFUSE("kernel is from a trivet-kernel newer than "
                                                     "this libtrivet %s; upgrade the library",
                                                     trivet_version()));
    /* An empty range writes nothing, so nothing may be copied back either. */
    const bool is_empty = range.size[0] == 0 || range.size[1] == 0 || range.size[2] == 0;
    trivet_operand operands[TRIVET_MAX_PARAMETERS];
    size_t count = 0;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const trivet_parameter *parameter = &kernel->parameters[i];
        if (parameter->passing != TRIVET_PASS_VALUE)
            operands[count++] =
                (trivet_operand){parameter->name, *(const trivet_array *)arguments[i],
                                 is_empty ? TRIVET_PASS_IN : parameter->passing, true};
    }
    const call c = {kernel, range, arguments};
    const trivet_job job = {.name = kernel->name,
                            .operands = operands,
                            .operand_count = count,
                            .details = &c,
                            .check = check,
                            .on_cpu = on_cpu,
                            .on_gpu = on_gpu};
    return trivet_run(ctx, &job);
}
