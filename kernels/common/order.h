/* A one-to-one map from elements' bits to unsigned codes that rise in sorted order. Included once
   per width, with KEY (an unsigned type), KEY_BITS and TYPED, by .trv files and by CPU code. */
#include "kernels/common/order_kind.h"

typedef struct {
    KEY if_negative; /* a negative float's magnitude counts downward */
    KEY flip;
    KEY rotation;    /* wraps the NaNs that would come first round to the end */
    KEY last_number; /* greater codes are NaNs */
} TYPED(order);

HELPER TYPED(order) TYPED(order_of)(int kind)
{
    const KEY sign = (KEY)((KEY)1 << (KEY_BITS - 1));
    const KEY all = (KEY) ~(KEY)0;
    const KEY nans = (KEY)(KEY_BITS == 64 ? 0xfffffffffffffUL : 0x7fffffUL);
    const int is_float = KEY_BITS >= 32 && (kind & ORDER_FLOAT);
    TYPED(order) order;
    order.if_negative = (KEY)(is_float ? sign - 1 : 0);
    order.flip = (KEY)((kind & (ORDER_SIGNED | ORDER_FLOAT) ? sign : 0) ^
                       (kind & ORDER_DESCENDING ? all : 0));
    order.rotation = (KEY)(is_float ? nans : 0);
    order.last_number = (KEY)(all - 2 * order.rotation);
    return order;
}

HELPER KEY TYPED(fold_negative)(const TYPED(order) order, KEY bits)
{
    return (KEY)(bits ^ (((KEY)0 - (bits >> (KEY_BITS - 1))) & order.if_negative));
}

HELPER KEY TYPED(encode)(const TYPED(order) order, KEY bits)
{
    return (KEY)((TYPED(fold_negative)(order, bits) ^ order.flip) - order.rotation);
}

HELPER KEY TYPED(decode)(const TYPED(order) order, KEY code)
{
    return TYPED(fold_negative)(order, (KEY)((code + order.rotation) ^ order.flip));
}
