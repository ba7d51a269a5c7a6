/* Complex numbers of T in global memory. */
#include "language/simt.h"

#include "kernels/common/of_float.h"

#define PAIR OF_TYPE(float2, double2)

HELPER PAIR pair_of(T re, T im)
{
    PAIR z;
    z.x = re;
    z.y = im;
    return z;
}

HELPER PAIR load_pair(GLOBAL const T *parts, bool is_aligned)
{
    return is_aligned ? *(GLOBAL const PAIR *)parts : pair_of(parts[0], parts[1]);
}

HELPER PAIR sum_of(PAIR a, PAIR b)
{
    return pair_of(a.x + b.x, a.y + b.y);
}

HELPER PAIR product_of(PAIR a, PAIR b)
{
    return pair_of(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
