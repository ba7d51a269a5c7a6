/* What the calls that take indices share. */
#ifndef TRIVET_KERNELS_INDICES_H
#define TRIVET_KERNELS_INDICES_H

#include "kernels/common/element.h"

/* Refuses indices into a target that has no places at all. */
trivet_status trivet_check_indices(const trivet_operand *indices, const trivet_operand *target,
                                   size_t places);

/* The greatest index that is in range. Its low bytes serve for narrow types too.
   Signed indices are read as unsigned: a negative one is then past this. */
uint64_t trivet_last_index(trivet_type type, size_t length);

/* There is at least one index. */
trivet_status trivet_scatter_on_gpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                    trivet_array indices, bool are_distinct);

#endif
