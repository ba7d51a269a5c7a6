/* Tensors inside a call. They are sound, and lie where the context works. */
#ifndef TRIVET_KERNELS_COMMON_STRIDED_H
#define TRIVET_KERNELS_COMMON_STRIDED_H

#include "lib/family.h"

/* The operands' tensors, broadcast to the first one's shape, and then given to trivet_merge_axes.
 */
void trivet_merge_operands(trivet_tensor *tensors, const trivet_operand *operands, size_t count);

/* Both have one shape, and elements of one size. */
trivet_status trivet_copy_strided(trivet_context *ctx, trivet_tensor out, trivet_tensor in);

/* Its two halves, for tensors that trivet_merge_axes has given. */
trivet_status trivet_copy_strided_on_cpu(trivet_context *ctx, const trivet_tensor *out,
                                         const trivet_tensor *in);
trivet_status trivet_copy_strided_on_gpu(trivet_context *ctx, const trivet_tensor *out,
                                         const trivet_tensor *in);

#endif
