#include "kernels/common/strided.h"

void trivet_merge_operands(trivet_tensor *tensors, const trivet_operand *operands, size_t count)
{
    const trivet_operand *out = operands;
    for (size_t t = 0; t < count; t++) {
        const trivet_operand *given = &operands[t];
        tensors[t] = (trivet_tensor){given->array, out->rank};
        memcpy(tensors[t].shape, out->shape, sizeof out->shape);
        for (size_t axis = 0; axis < given->rank; axis++)
            tensors[t].strides[out->rank - given->rank + axis] = trivet_stride_of(given, axis);
    }
    trivet_merge_axes(tensors, count);
}

trivet_status trivet_copy_strided(trivet_context *ctx, trivet_tensor out, trivet_tensor in)
{
    if (trivet_volume_of(&out) == 0)
        return TRIVET_OK;
    trivet_tensor both[] = {out, in};
    trivet_merge_axes(both, TRIVET_COUNT_OF(both));
    if (both->rank == 1 && both[0].strides[0] == 1 && both[1].strides[0] == 1)
        return trivet_copy_array(ctx, trivet_slice(out.array, 0, both->shape[0]),
                                 trivet_slice(in.array, 0, both->shape[0]));
    return (trivet_is_cpu(ctx) ? trivet_copy_strided_on_cpu
                               : trivet_copy_strided_on_gpu)(ctx, &both[0], &both[1]);
}
