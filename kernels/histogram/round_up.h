/* An edge as an element. Included for each type T, by edges.trv and by host code. */
#include "kernels/common/combine.h"

/* The neighbour of a value that has one, above or below it. */
HELPER T TYPED(step)(T value, bool upward)
{
#if T_FLOAT
    const T smallest = TYPED(from_bits)(1);
    if (value == 0)
        return upward ? smallest : -smallest;
    const T_WORD bits = TYPED(bits_of)(value);
    return TYPED(from_bits)((value > 0) == upward ? bits + 1 : bits - 1);
#else
    return TYPED(add)(value, (T)(upward ? 1 : -1));
#endif
}

/* The least T that is not below bound. False if there is none. */
HELPER bool TYPED(round_up)(T *rounded, double bound)
{
#if T_FLOAT
    *rounded = (T)bound;
#else
    const T lowest = TYPED(identity)(OP_MAX);
    const double past_highest = 2.0 * (double)((T_WORD)1 << (T_BITS - 1 - T_SIGNED));
    if (bound >= past_highest)
        return false;
    *rounded = (T)(bound <= (double)lowest ? lowest : (T)bound);
    if ((double)*rounded < bound && *rounded == TYPED(identity)(OP_MIN))
        return false;
#endif
    if ((double)*rounded < bound)
        *rounded = TYPED(step)(*rounded, true);
    return true;
}
