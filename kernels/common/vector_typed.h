/* combine.h for the vectors of vector.h. Included once for each type T. */
#include "kernels/common/combine.h"

typedef VECTOR_OF(T) TYPED(vector);
typedef VECTOR_OF(T_WORD) TYPED(bits);

HELPER TYPED(vector) TYPED(splat)(T value)
{
    return (TYPED(vector))((TYPED(bits)){0} + TYPED(bits_of)(value));
}

HELPER TYPED(vector) TYPED(load)(const T *from)
{
    return (TYPED(vector))load_words(from);
}

/* Count is below LANES. */
HELPER TYPED(vector) TYPED(load_few)(const T *from, size_t count, T padding)
{
    return (TYPED(vector))load_bytes(from, count * sizeof(T), (words)TYPED(splat)(padding));
}

HELPER words TYPED(are_nan)(TYPED(vector) v)
{
    const TYPED(vector) same = v;
    return (words)(v != same);
}

/* A where it is less, for OP_MIN, or greater, and else b. Each compiler finds the one instruction
   for this in a spelling of its own. */
HELPER TYPED(vector) TYPED(pick)(int op, TYPED(vector) a, TYPED(vector) b)
{
#ifdef __clang__
    const TYPED(bits) wins = (TYPED(bits))(op == OP_MIN ? a < b : a > b);
    return (TYPED(vector))(((TYPED(bits))a & wins) | ((TYPED(bits))b & ~wins));
#else
    TYPED(vector) picked = b;
#pragma GCC unroll 1
    for (size_t k = 0; k < LANES; k++)
        picked[k] = (T)(op == OP_MIN ? (a[k] < b[k] ? a[k] : b[k]) : (a[k] > b[k] ? a[k] : b[k]));
    return picked;
#endif
}

HELPER TYPED(vector) TYPED(combine_lanes)(int op, TYPED(vector) a, TYPED(vector) b)
{
#if T_FLOAT
    if (op == OP_ADD || op == OP_MUL)
        return op == OP_ADD ? a + b : a * b;
    const TYPED(bits) first = (TYPED(bits))TYPED(pick)(op, b, a);
    const TYPED(bits) second = (TYPED(bits))TYPED(pick)(op, a, b);
    const T_WORD sign = (T_WORD)(op == OP_MAX) << (T_BITS - 1);
    return (TYPED(vector))((first | second) ^ ((first ^ second) & sign));
#else
    if (op == OP_ADD)
        return (TYPED(vector))((TYPED(bits))a + (TYPED(bits))b);
    if (op == OP_MUL)
        return (TYPED(vector))((TYPED(bits))a * (TYPED(bits))b);
    return TYPED(pick)(op, a, b);
#endif
}

/* Combines the lanes in neighbouring pairs, again and again. */
HELPER T TYPED(fold)(int op, TYPED(vector) v)
{
    if (T_BITS <= 8)
        v = TYPED(combine_lanes)(op, v, (TYPED(vector))((words)v >> 8));
    if (T_BITS <= 16)
        v = TYPED(combine_lanes)(op, v, (TYPED(vector))((words)v >> 16));
    if (T_BITS <= 32)
        v = TYPED(combine_lanes)(op, v, (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 1));
    v = TYPED(combine_lanes)(op, v, (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 2));
    if (VECTOR_WORDS > 4)
        v = TYPED(combine_lanes)(op, v, (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 4));
    if (VECTOR_WORDS > 8)
        v = TYPED(combine_lanes)(op, v, (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 8));
    return v[0];
}
