/* A call of a user's kernel, and its arguments. */
#ifndef TRIVET_LIB_CALL_BINDING_H
#define TRIVET_LIB_CALL_BINDING_H

#include "language/launch.h"
#include "lib/call/operands.h"

typedef struct trivet_call {
    const trivet_kernel *kernel;
    trivet_range range;
    const void *const *arguments;
    const trivet_operand *operands; /* one for each array or image */
    size_t operand_count;
    size_t first[3]; /* as in a trivet_share; a sample has done what lies before, on one axis */
} trivet_call;

typedef struct trivet_binding {
    const void *arguments[TRIVET_MAX_PARAMETERS];
    trivet_shape shapes[TRIVET_MAX_PARAMETERS];
} trivet_binding;

/* The call's arguments, with these operands in place of its own. */
void trivet_bind(trivet_binding *binding, const trivet_call *call, const trivet_operand *operands);

#endif
