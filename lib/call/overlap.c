#include "lib/call/overlap.h"

#include "lib/memory/buffer.h"

static bool has_address(const trivet_buffer *buffer)
{
    return trivet_abilities_of(buffer->ctx)->has_addresses;
}

/* What an array's start counts from. Views of the application's own memory may reach the same
   bytes through different handles, so this goes by the memory itself. */
static const void *space_of(const trivet_array *array)
{
    if (!array->buffer)
        return NULL;
    return has_address(array->buffer) ? (void *)array->buffer->ctx : array->buffer->memory;
}

uintptr_t trivet_start_of(const trivet_array *array)
{
    if (!array->buffer)
        return array->data ? (uintptr_t)array->data : array->offset;
    return array->offset + (has_address(array->buffer) ? (uintptr_t)array->buffer->memory : 0);
}

bool trivet_overlap(const trivet_array *a, const trivet_array *b)
{
    return space_of(a) == space_of(b) && a->count > 0 && b->count > 0 &&
           trivet_start_of(a) < trivet_start_of(b) + trivet_bytes_of(*b) &&
           trivet_start_of(b) < trivet_start_of(a) + trivet_bytes_of(*a);
}

bool trivet_same_elements(const trivet_array *a, const trivet_array *b)
{
    return space_of(a) == space_of(b) && trivet_start_of(a) == trivet_start_of(b) &&
           a->count == b->count && trivet_type_size(a->type) == trivet_type_size(b->type);
}

bool trivet_same_operand(const trivet_operand *a, const trivet_operand *b)
{
    if (!trivet_same_elements(&a->array, &b->array))
        return false;
    const trivet_runs of_a = trivet_runs_of(a);
    const trivet_runs of_b = trivet_runs_of(b);
    return of_a.length == of_b.length && of_a.stride == of_b.stride;
}

static trivet_runs runs_in_bytes(const trivet_operand *operand)
{
    const trivet_runs runs = trivet_runs_of(operand);
    const size_t size = trivet_type_size(operand->array.type);
    return (trivet_runs){runs.count, runs.length * size, runs.stride * size};
}

/* Whether b lies wholly in a's gaps. */
static bool lies_in_gaps(const trivet_operand *a, const trivet_operand *b)
{
    const trivet_runs rows = runs_in_bytes(a);
    const trivet_runs other = runs_in_bytes(b);
    if (rows.count == 1 || (other.count > 1 && other.stride % rows.stride != 0))
        return false;
    const size_t column = (trivet_start_of(&b->array) % rows.stride + rows.stride -
                           trivet_start_of(&a->array) % rows.stride) %
                          rows.stride;
    return column >= rows.length && other.length <= rows.stride - column;
}

bool trivet_operands_overlap(const trivet_operand *a, const trivet_operand *b)
{
    return trivet_overlap(&a->array, &b->array) && !lies_in_gaps(a, b) && !lies_in_gaps(b, a);
}
