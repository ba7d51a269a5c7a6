/* Filling an array inside another call. */
#ifndef TRIVET_KERNELS_COMMON_FILL_H
#define TRIVET_KERNELS_COMMON_FILL_H

#include "kernels/common/loop.h"

/* Out is where the context works, and has one of TRIVET_WORD_SIZED_TYPES. */
trivet_status trivet_fill_with(trivet_context *ctx, trivet_array out, trivet_element value);

void trivet_fill_on_cpu(const trivet_cpu *cpu, const trivet_array *out, const void *value);

/* Fills the block with the one element of an array. */
void trivet_spread(const trivet_cpu *cpu, trivet_loop_block *block, const trivet_array *array);

/* An array for an output of count elements. One that is broadcast is spread over the room. */
static inline trivet_loop_input trivet_input_of(const trivet_cpu *cpu, const trivet_array *array,
                                                size_t count, trivet_loop_block *room)
{
    if (array->count == count)
        return (trivet_loop_input){array->data, trivet_type_size(array->type)};
    trivet_spread(cpu, room, array);
    return (trivet_loop_input){room->bytes, 0};
}

#endif
