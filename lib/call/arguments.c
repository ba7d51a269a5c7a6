#include "lib/call/arguments.h"

#include "lib/base/error.h"
#include "lib/call/checks.h"
#include "lib/call/overlap.h"
#include "lib/memory/buffer.h"

trivet_traits trivet_traits_of(const trivet_kernel *kernel, size_t parameter)
{
    return kernel->abi >= 2 && kernel->traits ? kernel->traits[parameter] : (trivet_traits){0};
}

bool trivet_has_shape(const trivet_kernel *kernel, size_t parameter)
{
    return kernel->parameters[parameter].is_image || trivet_traits_of(kernel, parameter).is_matrix;
}

/* Viewed again, since the fields are the caller's to change. */
static trivet_status take_structs(trivet_operand *operand, const trivet_parameter *p,
                                  trivet_traits traits, trivet_structs given)
{
    if (given.size != p->size && (given.size > 0 || given.count > 0))
        return TRIVET_REFUSE("%s has structs of %zu bytes, but the kernel's have %zu", p->name,
                             given.size, p->size);
    const trivet_array bytes = trivet_as_structs(given.array, given.count, given.size).array;
    *operand = (trivet_operand){p->name,
                                bytes,
                                p->passing,
                                TRIVET_ONLY(TRIVET_U8),
                                .may_be_output = true,
                                .struct_size = p->size,
                                .mark_members = traits.mark_members};
    TRIVET_TRY(trivet_check_array(p->name, &bytes));
    if (bytes.count > 0 && trivet_start_of(&bytes) % traits.alignment != 0)
        return TRIVET_REFUSE("%s is not aligned for its structs, to %u bytes", p->name,
                             traits.alignment);
    return TRIVET_OK;
}

trivet_status trivet_operand_for(trivet_operand *operand, const trivet_kernel *kernel,
                                 size_t parameter, const void *argument)
{
    const trivet_parameter *p = &kernel->parameters[parameter];
    const trivet_traits traits = trivet_traits_of(kernel, parameter);
    const trivet_type_set types = TRIVET_ONLY(p->type);
    if (traits.mark_members)
        return take_structs(operand, p, traits, *(const trivet_structs *)argument);
    if (p->is_image)
        *operand =
            trivet_image_operand(p->name, *(const trivet_image *)argument, p->passing, types);
    else if (traits.is_matrix)
        *operand =
            trivet_matrix_operand(p->name, *(const trivet_matrix *)argument, p->passing, types);
    else
        *operand = (trivet_operand){p->name, *(const trivet_array *)argument, p->passing, types};
    operand->may_be_output = !traits.is_count;
    if (operand->array.flaw)
        return TRIVET_OK;
    if (p->is_image && traits.channels > 0 && operand->shape[2] != traits.channels)
        return TRIVET_REFUSE("%s has %zu channels, but the kernel was written for %u", p->name,
                             operand->shape[2], traits.channels);
    return traits.is_count ? trivet_check_length(operand, 1) : TRIVET_OK;
}

static uint64_t count_in(const trivet_array *array)
{
    const bool is_signed = array->type == TRIVET_I32 || array->type == TRIVET_I64;
    const size_t bits = 8 * trivet_type_size(array->type);
    const uint64_t count =
        bits == 32 ? *(const uint32_t *)array->data : *(const uint64_t *)array->data;
    return is_signed && count >> (bits - 1) ? 0 : count;
}

trivet_range trivet_counted_range(const trivet_kernel *kernel, trivet_range range,
                                  const void *const *arguments)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (trivet_traits_of(kernel, i).is_count && count_in(arguments[i]) < range.size[0])
            range.size[0] = (size_t)count_in(arguments[i]);
    }
    return range;
}
