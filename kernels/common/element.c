#include "kernels/common/element.h"

#include <string.h>

#define TYPED_FILE "kernels/common/element_typed.h"
#include "kernels/common/each_type.h"

_Static_assert(OP_ADD == TRIVET_ADD && OP_MUL == TRIVET_MUL && OP_MIN == TRIVET_MIN &&
                   OP_MAX == TRIVET_MAX && OP_SUB == TRIVET_SUB && OP_DIV == TRIVET_DIV,
               "combine.h repeats trivet_op");

trivet_element trivet_identity(trivet_type type, trivet_op op)
{
    static trivet_element (*const of_type[TRIVET_TYPE_LIMIT])(trivet_op) =
        TRIVET_EACH_TYPE(identity_element);
    return of_type[type](op);
}

trivet_status trivet_check_combining_op(trivet_op op)
{
    if (op == TRIVET_ADD || op == TRIVET_MUL || op == TRIVET_MIN || op == TRIVET_MAX)
        return TRIVET_OK;
    return TRIVET_REFUSE("op is %d; use TRIVET_ADD, TRIVET_MUL, TRIVET_MIN or TRIVET_MAX", (int)op);
}

trivet_status trivet_check_accumulator(const trivet_operand *out, const trivet_operand *in)
{
    const trivet_type from = in->array.type;
    const trivet_type to = out->array.type;
    if (from == TRIVET_UNTYPED || to == TRIVET_UNTYPED ||
        (trivet_is_float(from) == trivet_is_float(to) &&
         trivet_type_size(to) >= trivet_type_size(from)))
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has type %s, which cannot accumulate %s of type %s; use %s type at "
                         "least as wide",
                         out->name, trivet_type_name(to), in->name, trivet_type_name(from),
                         trivet_is_float(from) ? "a floating-point" : "an integer");
}
