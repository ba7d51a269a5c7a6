/* The checking mode: tries a user's kernel on the CPU, on copies of its arrays, before it runs. */
#ifndef TRIVET_LIB_CHECKING_H
#define TRIVET_LIB_CHECKING_H

#include "lib/operands.h"

typedef struct trivet_call {
    const trivet_kernel *kernel;
    trivet_range range;
    const void *const *arguments;
    const trivet_operand *operands; /* one for each array or image */
    size_t operand_count;
} trivet_call;

/* The call's arguments, with these arrays in place of its own. */
void trivet_bind(const void **bound, const trivet_call *call, const trivet_array *arrays);

trivet_status trivet_check_kernel(trivet_context *ctx, const trivet_call *call);

#endif
