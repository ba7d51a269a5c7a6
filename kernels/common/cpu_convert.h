/* From one type T to every other number type, with the results of convert.trv. The target's size
   and sign are constants in each loop. */

#if T_FLOAT

#define DIGITS (T_BITS == 32 ? FLT_MANT_DIG : DBL_MANT_DIG)

/* The least power of two that the target lacks. */
HELPER T TYPED(end_of)(int bits, bool is_signed)
{
    return (T)((uint64_t)1 << (bits - 1)) * (is_signed ? 1 : 2);
}

/* The nearest number that the target holds too, and 0 for a NaN. Adding and taking away a number
   whose last place is 1 rounds to even. */
HELPER T TYPED(within)(T x, int bits, bool is_signed, bool truncates)
{
    const T unit = (T)((uint64_t)1 << (DIGITS - 1));
    const T end = TYPED(end_of)(bits, is_signed);
    const T low = is_signed ? -end : 0;
    const T high = bits < DIGITS ? end - 1 : end - end / (2 * unit);
    const T number = is_signed && isnan(x) ? 0 : x;
    const T raised = number > low ? number : low;
    const T y = raised < high ? raised : high;
    if (truncates)
        return y;
    const T signed_unit = is_signed && y < 0 ? -unit : unit;
    const T shift = bits < DIGITS ? unit + unit / 2 : (y < unit) & (y > -unit) ? signed_unit : 0;
    return y + shift - shift;
}

/* Where T lacks the target's greatest value, that is put in afterwards. */
#define INTEGER_OF(storage, x, bits, is_signed, truncates)                                         \
    ((bits) < 32 ? (storage)(int32_t)TYPED(within)(x, bits, is_signed, truncates)                  \
     : (bits) < DIGITS                                                                             \
         ? (storage)TYPED(within)(x, bits, is_signed, truncates)                                   \
         : (storage)((uint64_t)(storage)TYPED(within)(x, bits, is_signed, truncates) |             \
                     ((x) >= TYPED(end_of)(bits, is_signed)                                        \
                          ? UINT64_MAX >> (64 - (bits) + (is_signed))                              \
                          : 0)))

#else

HELPER T TYPED(within)(T x, int bits, bool is_signed)
{
    const uint64_t high = UINT64_MAX >> (64 - bits + is_signed);
    const T low = (T)(is_signed ? ~high : 0);
    if (T_SIGNED && (bits < T_BITS || !is_signed))
        x = (T)(x > low ? x : low);
    if (bits - is_signed < T_BITS - T_SIGNED)
        x = (T)(x < (T)high ? x : (T)high);
    return x;
}

#define INTEGER_OF(storage, x, bits, is_signed, truncates)                                         \
    (storage) TYPED(within)(x, bits, is_signed)

#endif

#define CONVERT_IF(number, kind, size, storage, truncates)                                         \
    if ((number) != T_TYPE && how == ((number) | ((truncates) ? TRIVET_TRUNCATES : 0))) {          \
        EACH_OF_BLOCK (k, size) {                                                                  \
            const T x = ((const T *)a)[k];                                                         \
            ((storage *)out)[k] =                                                                  \
                (kind) == TRIVET_KIND_FLOAT                                                        \
                    ? (storage)x                                                                   \
                    : (storage)INTEGER_OF(storage, x, 8 * (size), (kind) == TRIVET_KIND_SIGNED,    \
                                          truncates);                                              \
        }                                                                                          \
        return;                                                                                    \
    }
#define ROUND_TO(name, constant, number, kind, size, alignment, storage, compute, fraction)        \
    CONVERT_IF(number, kind, size, storage, false)
#define TRUNCATE_TO(name, constant, number, kind, size, alignment, storage, compute, fraction)     \
    CONVERT_IF(number, kind, size, storage, (kind) != TRIVET_KIND_FLOAT)

static void TYPED(convert)(char *out, const char *a, const char *b, size_t blocks,
                           const trivet_loop_call *call)
{
    const int how = T_FLOAT ? call->how : call->how & ~TRIVET_TRUNCATES;
    TRIVET_NUMBERS(ROUND_TO)
#if T_FLOAT
    TRIVET_NUMBERS(TRUNCATE_TO)
#endif
}

#undef CONVERT_IF
#undef DIGITS
#undef INTEGER_OF
#undef ROUND_TO
#undef TRUNCATE_TO
