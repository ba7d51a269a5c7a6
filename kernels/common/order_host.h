/* The kind that order.h takes, for a type. */
#ifndef TRIVET_KERNELS_COMMON_ORDER_HOST_H
#define TRIVET_KERNELS_COMMON_ORDER_HOST_H

#include "kernels/common/order_kind.h"
#include "lib/family.h"

static inline int trivet_order_kind(trivet_type type, bool is_descending)
{
    return (trivet_is_signed_integer(type) ? ORDER_SIGNED : 0) |
           (trivet_is_float(type) ? ORDER_FLOAT : 0) | (is_descending ? ORDER_DESCENDING : 0) |
           trivet_fraction_bits(type) << ORDER_FRACTION_SHIFT;
}

#endif
