#include "lib/call/binding.h"

#include "lib/call/arguments.h"

void trivet_bind(trivet_binding *binding, const trivet_call *call, const trivet_operand *operands)
{
    const trivet_parameter *parameters = call->kernel->parameters;
    for (size_t i = 0; i < call->kernel->parameter_count; i++) {
        if (parameters[i].passing != TRIVET_PASS_VALUE) {
            binding->arguments[i] = &operands++->array;
        } else if (i > 0 && trivet_has_shape(call->kernel, i - 1)) {
            binding->shapes[i] = *(const trivet_shape *)call->arguments[i];
            binding->shapes[i].stride = (trivet_index)operands[-1].strides[0];
            binding->arguments[i] = &binding->shapes[i];
        } else {
            binding->arguments[i] = call->arguments[i];
        }
    }
}
