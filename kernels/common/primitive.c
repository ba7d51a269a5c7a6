#include "kernels/common/primitive.h"

#include "lib/dispatch.h"

uint64_t trivet_greatest_integer(trivet_type type)
{
    return UINT64_MAX >> (64 - 8 * trivet_type_size(type) + trivet_is_signed_integer(type));
}

trivet_status trivet_check_index_output(const trivet_operand *operand, size_t greatest)
{
    const trivet_type type = operand->array.type;
    if (type == TRIVET_UNTYPED)
        return TRIVET_OK;
    if (trivet_is_float(type) || trivet_type_size(type) < sizeof(uint32_t))
        return TRIVET_REFUSE("%s has type %s, but must have type i32, u32, i64 or u64",
                             operand->name, trivet_type_name(type));
    if (greatest > trivet_greatest_integer(type))
        return TRIVET_REFUSE("%s has type %s, which cannot hold %zu; use a 64-bit type",
                             operand->name, trivet_type_name(type), greatest);
    return TRIVET_OK;
}

trivet_status trivet_check_mask(const trivet_operand *mask)
{
    if (trivet_type_size(mask->array.type) <= 1)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has type %s, but must have type u8 or i8", mask->name,
                         trivet_type_name(mask->array.type));
}

trivet_status trivet_check_comparison(trivet_comparison comparison)
{
    if (comparison >= TRIVET_LESS && comparison <= TRIVET_GREATER_EQUAL)
        return TRIVET_OK;
    return TRIVET_REFUSE("comparison is %d; use TRIVET_LESS, TRIVET_LESS_EQUAL, TRIVET_EQUAL, "
                         "TRIVET_NOT_EQUAL, TRIVET_GREATER_EQUAL or TRIVET_GREATER",
                         (int)comparison);
}

void trivet_store_index(trivet_array output, size_t index)
{
    if (trivet_type_size(output.type) == sizeof(uint32_t))
        *(uint32_t *)output.data = (uint32_t)index;
    else
        *(uint64_t *)output.data = index;
}

trivet_status trivet_check_nothing(const trivet_operand *operands, const void *details)
{
    (void)operands;
    (void)details;
    return TRIVET_OK;
}

trivet_status trivet_copy_beside(trivet_context *ctx, trivet_array out, trivet_array in)
{
    if (in.buffer)
        return trivet_copy_on_device(ctx, out, in);
    trivet_cpu_copy(&ctx->cpu, out.data, in.data, trivet_bytes_of(in));
    return TRIVET_OK;
}

trivet_status trivet_run_items(trivet_context *ctx, const trivet_kernel *kernel, size_t items,
                               const void *const *arguments)
{
    const trivet_array *first = arguments[0];
    if (first->buffer)
        return trivet_dispatch_range(ctx, kernel, trivet_range1(items), arguments);
    trivet_cpu_launch(&ctx->cpu, kernel, trivet_range1(items), arguments);
    return TRIVET_OK;
}
