/* The arrays, images and matrices that a user's kernel is called with, as operands. */
#ifndef TRIVET_LIB_CALL_ARGUMENTS_H
#define TRIVET_LIB_CALL_ARGUMENTS_H

#include "lib/call/operands.h"

/* All zeros for a kernel that has none. */
trivet_traits trivet_traits_of(const trivet_kernel *kernel, size_t parameter);

/* Whether the next parameter is this one's shape. */
bool trivet_has_shape(const trivet_kernel *kernel, size_t parameter);

/* Refuses what only the parameter's traits forbid; trivet_run checks the rest. */
trivet_status trivet_operand_for(trivet_operand *operand, const trivet_kernel *kernel,
                                 size_t parameter, const void *argument);

/* The range, cut to the kernel's count if it has one. The arguments are on the host. */
trivet_range trivet_counted_range(const trivet_kernel *kernel, trivet_range range,
                                  const void *const *arguments);

#endif
