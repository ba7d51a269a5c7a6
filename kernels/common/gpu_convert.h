/* One element from T2 to T. An integer type stands for both of its width: signs are known at run
   time. */

/* Integers are worked on in 32 bits where those suffice. */
#if (T_BITS == 64 && !T_FLOAT) || (T2_BITS == 64 && !T2_FLOAT)
#define WHOLE uint64_t
#define SIGNED_WHOLE int64_t
#else
#define WHOLE uint32_t
#define SIGNED_WHOLE int32_t
#endif

#if !T_FLOAT
HELPER WHOLE TYPED(max)(int is_signed)
{
    return (WHOLE)(T) ~(T)0 >> is_signed;
}
#endif

#if T2_FLOAT && T_FLOAT

HELPER T TYPED(converted)(T2 x, int to_signed, int from_signed, int truncates)
{
    (void)(to_signed + from_signed + truncates);
    return (T)x;
}

#elif T2_FLOAT

/* Adding and taking away a number whose last place is 1 rounds to even, in any library. */
HELPER T2 TYPED(rounded)(T2 x)
{
    const T2 unit = (T2)(T2_BITS == 32 ? 0x1p23F : 0x1p52F);
    const T2 shift = x < 0 ? -unit : unit;
    return x > -unit && x < unit ? x + shift - shift : x;
}

HELPER T TYPED(converted)(T2 x, int to_signed, int from_signed, int truncates)
{
    (void)from_signed;
    const T2 half_range = (T2)((WHOLE)1 << (T_BITS - 1));
    const T2 low = to_signed ? -half_range : 0;
    const T2 end = to_signed ? half_range : 2 * half_range;
    const T2 near = truncates ? x : TYPED(rounded)(x);
    const T2 within = near >= low && near < end ? near : near < low ? low : 0;
    const WHOLE whole = to_signed || T_BITS < 32 ? (WHOLE)(SIGNED_WHOLE)within : (WHOLE)within;
    return (T)(near >= end ? TYPED(max)(to_signed) : whole);
}

#else

HELPER T TYPED(converted)(T2 x, int to_signed, int from_signed, int truncates)
{
    (void)(to_signed + truncates);
    const WHOLE sign = (WHOLE)from_signed << (T2_BITS - 1);
    const WHOLE whole = (x ^ sign) - sign;
#if T_FLOAT
    return from_signed || T2_BITS < 32 ? (T)(SIGNED_WHOLE)whole : (T)whole;
#else
    const WHOLE highest = TYPED(max)(to_signed);
    const SIGNED_WHOLE lowest = to_signed ? (SIGNED_WHOLE)~highest : 0;
    const WHOLE if_negative = (SIGNED_WHOLE)whole < lowest ? (WHOLE)lowest : whole;
    return (T)(x & sign ? if_negative : whole > highest ? highest : whole);
#endif
}

#endif
