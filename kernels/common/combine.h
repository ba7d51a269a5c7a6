/* The operations on one type, the same on every back end. Included once for each type T, by .trv
   files and by CPU code. */

/* trivet_op, which GPU compilers cannot see. */
#ifndef OP_ADD
#define OP_ADD 1
#define OP_MUL 2
#define OP_MIN 3
#define OP_MAX 4
#define OP_SUB 5
#define OP_DIV 6
#endif

typedef union {
    T value;
    T_WORD bits;
} TYPED(punned);

HELPER T_WORD TYPED(bits_of)(T value)
{
    TYPED(punned) both;
    both.value = value;
    return both.bits;
}

HELPER T TYPED(from_bits)(T_WORD bits)
{
    TYPED(punned) both;
    both.bits = bits;
    return both.value;
}

#if T_FLOAT

HELPER T TYPED(add)(T a, T b)
{
    return a + b;
}

HELPER T TYPED(subtract)(T a, T b)
{
    return a - b;
}

HELPER T TYPED(multiply)(T a, T b)
{
    return a * b;
}

HELPER T TYPED(divide)(T a, T b)
{
#if defined(TRIVET_REFINES_DIVISION) && T_BITS == 32
    return trivet_divf(a, b);
#else
    return a / b;
#endif
}

/* Where neither is less, or-ing the bits keeps a NaN, and keeps -0 over +0. */
HELPER T TYPED(min)(T a, T b)
{
    return TYPED(from_bits)(TYPED(bits_of)(b < a ? b : a) | TYPED(bits_of)(a < b ? a : b));
}

/* The same, but the signs are and-ed. Negating a minimum of negations crashes Intel's compiler. */
HELPER T TYPED(max)(T a, T b)
{
    const T_WORD sign = (T_WORD)1 << (T_BITS - 1);
    const T_WORD first = TYPED(bits_of)(b > a ? b : a);
    const T_WORD second = TYPED(bits_of)(a > b ? a : b);
    return TYPED(from_bits)((first | second) ^ ((first ^ second) & sign));
}

/* A sum starts from -0, the one value whose addition changes nothing. */
HELPER T TYPED(identity)(int op)
{
    const T infinity = (T)INFINITY;
    return op == OP_ADD ? -(T)0 : op == OP_MUL ? (T)1 : op == OP_MIN ? infinity : -infinity;
}

#else

/* In unsigned arithmetic, which wraps; 0u and 1u keep narrow types from being promoted to int. */
HELPER T TYPED(add)(T a, T b)
{
    return (T)(0u + (T_WORD)a + (T_WORD)b);
}

HELPER T TYPED(subtract)(T a, T b)
{
    return (T)(0u + (T_WORD)a - (T_WORD)b);
}

HELPER T TYPED(multiply)(T a, T b)
{
    return (T)(1u * (T_WORD)a * (T_WORD)b);
}

HELPER T TYPED(divide)(T a, T b)
{
#if T_SIGNED
    if (b == -1)
        return TYPED(subtract)(0, a);
#endif
    return (T)(b == 0 ? 0 : a / b);
}

HELPER T TYPED(min)(T a, T b)
{
    return (T)(b < a ? b : a);
}

HELPER T TYPED(max)(T a, T b)
{
    return (T)(b > a ? b : a);
}

HELPER T TYPED(identity)(int op)
{
    const T_WORD lowest = (T_WORD)((T_WORD)T_SIGNED << (T_BITS - 1));
    return (T)(op == OP_ADD ? 0 : op == OP_MUL ? 1 : op == OP_MIN ? (T_WORD)~lowest : lowest);
}

#endif

/* For the four operations that reduce and scan take. */
HELPER T TYPED(combine)(int op, T a, T b)
{
    if (op == OP_ADD)
        return TYPED(add)(a, b);
    if (op == OP_MUL)
        return TYPED(multiply)(a, b);
    if (op == OP_MIN)
        return TYPED(min)(a, b);
    return TYPED(max)(a, b);
}
