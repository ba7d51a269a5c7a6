#include "kernels/common/element.h"

#include "kernels/common/isa.h"

#include <string.h>

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/common/element_typed.h"
#include "kernels/common/each_type.h"

_Static_assert(OP_ADD == TRIVET_ADD && OP_MUL == TRIVET_MUL && OP_MIN == TRIVET_MIN &&
                   OP_MAX == TRIVET_MAX && OP_SUB == TRIVET_SUB && OP_DIV == TRIVET_DIV,
               "combine.h repeats trivet_op");

trivet_element trivet_identity(trivet_type type, trivet_op op)
{
    static trivet_element (*const of_type[TRIVET_TYPE_LIMIT])(trivet_op) =
        TYPED_TABLE(identity_element);
    return of_type[type](op);
}

trivet_element trivet_neutral(trivet_type type, trivet_op op)
{
    return op == TRIVET_ADD && trivet_is_float(type) ? trivet_element_of(type, -0.0)
                                                     : trivet_identity(type, op);
}

trivet_element trivet_element_of(trivet_type type, double value)
{
    static trivet_element (*const of_type[TRIVET_TYPE_LIMIT])(double) = TYPED_TABLE(element_of);
    return of_type[type](value);
}

double trivet_value_of(trivet_type type, trivet_element element)
{
    static double (*const of_type[TRIVET_TYPE_LIMIT])(trivet_element) = TYPED_TABLE(value_of);
    return of_type[type](element);
}

void trivet_store_index(trivet_array output, size_t index)
{
    if (trivet_type_size(output.type) == sizeof(uint32_t))
        *(uint32_t *)output.data = (uint32_t)index;
    else
        *(uint64_t *)output.data = index;
}
