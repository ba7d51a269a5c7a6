#include "kernels/common/fill.h"

#include "kernels/common/cpu.h"
#include "kernels/common/fill_kernels.h"

#include <string.h>

static trivet_loop_call filling(const trivet_cpu *cpu, const trivet_array *out, const void *value)
{
    return (trivet_loop_call){TRIVET_FOR_ISA(cpu, trivet_common_cpu)->fill,
                              .out = out->data,
                              .out_size = trivet_type_size(out->type),
                              .count = out->count,
                              .a.data = value,
                              .b.data = value};
}

void trivet_fill_on_cpu(const trivet_cpu *cpu, const trivet_array *out, const void *value)
{
    /* With one element, the value may be out itself. */
    if (out->count == 1) {
        memmove(out->data, value, trivet_type_size(out->type));
    } else if (out->count > 1) {
        const trivet_loop_call call = filling(cpu, out, value);
        trivet_run_loop(cpu, &call);
    }
}

void trivet_spread(const trivet_cpu *cpu, trivet_loop_block *block, const trivet_array *array)
{
    const trivet_loop_call call = filling(cpu, array, array->data);
    call.loop(block->bytes, array->data, array->data, 1, &call);
}

trivet_status trivet_fill_with(trivet_context *ctx, trivet_array out, trivet_element value)
{
    if (!trivet_is_cpu(ctx))
        return launch_fill(ctx, trivet_word_type(out.type), out, value);
    trivet_fill_on_cpu(trivet_cpu_of(ctx), &out, &value);
    return TRIVET_OK;
}
