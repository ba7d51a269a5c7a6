#include "kernels/common/combine.h"

static trivet_element TYPED(holding)(T value)
{
    trivet_element element = {0};
    memcpy(&element, &value, sizeof value);
    return element;
}

static trivet_element TYPED(identity_element)(trivet_op op)
{
    return TYPED(holding)((T)(op == TRIVET_ADD ? 0 : TYPED(identity)((int)op)));
}

static trivet_element TYPED(element_of)(double value)
{
    return TYPED(holding)((T)value);
}

static double TYPED(value_of)(trivet_element element)
{
    T value;
    memcpy(&value, &element, sizeof value);
    return (double)value;
}
