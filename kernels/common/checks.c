#include "kernels/common/checks.h"

trivet_status trivet_check_index_output(const trivet_operand *operand, size_t greatest)
{
    const trivet_type type = operand->array.type;
    if (type == TRIVET_UNTYPED || greatest <= trivet_max_integer(type))
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has type %s, which cannot hold %zu; use a 64-bit type", operand->name,
                         trivet_type_name(type), greatest);
}

trivet_status trivet_check_comparison(trivet_comparison comparison)
{
    if (comparison >= TRIVET_LESS && comparison <= TRIVET_GREATER_EQUAL)
        return TRIVET_OK;
    return TRIVET_REFUSE("comparison is %d; use TRIVET_LESS, TRIVET_LESS_EQUAL, TRIVET_EQUAL, "
                         "TRIVET_NOT_EQUAL, TRIVET_GREATER_EQUAL or TRIVET_GREATER",
                         (int)comparison);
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
