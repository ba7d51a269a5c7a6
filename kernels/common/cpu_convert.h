/* From one type T to every other number type, with the results of convert.trv. The target's size
   and sign are constants in each loop. */
#include "kernels/common/vector_typed.h"

#define STORE_EACH(storage, k, value)                                                              \
    TRIVET_ITEMS_APART for (size_t k = 0; (k) < TRIVET_BLOCK_LENGTH; (k)++)((storage *)out)[k] =   \
        (storage)(value)

/* Wide is a type that holds the value, if the target is a byte. */
#if defined(STORE_64_BYTES) && T_BITS >= 32
#define STORE_BLOCK(storage, k, wide, is_signed, value)                                            \
    do {                                                                                           \
        if (sizeof(storage) == 1)                                                                  \
            STORE_64_BYTES(out, k, wide, is_signed, value);                                        \
        else                                                                                       \
            STORE_EACH(storage, k, value);                                                         \
    } while (0)
#else
#define STORE_BLOCK(storage, k, wide, is_signed, value) STORE_EACH(storage, k, value)
#endif

#if T_FLOAT

#define DIGITS (T_BITS == 32 ? FLT_MANT_DIG : DBL_MANT_DIG)

/* The least power of two that the target lacks. */
HELPER T TYPED(end_of)(int bits, bool is_signed)
{
    return (T)((uint64_t)1 << (bits - 1)) * (is_signed ? 1 : 2);
}

/* Adding and taking away a number whose last place is 1 rounds to even. */
HELPER TYPED(vector) TYPED(rounded)(TYPED(vector) x, bool is_small)
{
    const T unit = (T)((uint64_t)1 << (DIGITS - 1));
    if (is_small)
        return x + (unit + unit / 2) - (unit + unit / 2);
    const TYPED(bits) signs = (TYPED(bits))x & (T_WORD)1 << (T_BITS - 1);
    const TYPED(bits) has_fraction = (TYPED(bits))((TYPED(vector))((TYPED(bits))x ^ signs) < unit);
    const TYPED(vector) shift = (TYPED(vector))((signs | TYPED(bits_of)(unit)) & has_fraction);
    return x + shift - shift;
}

/* Gives a block's nearest numbers that the target holds too, and 0 for a NaN. Where T lacks the
   target's greatest value, this returns whether any number should have that instead. */
HELPER bool TYPED(bring_within)(T *within, const T *in, int bits, bool is_signed, bool truncates)
{
    const T end = TYPED(end_of)(bits, is_signed);
    const T high = bits < DIGITS ? end - 1 : end - end / (T)((uint64_t)1 << DIGITS);
    TYPED(vector) greatest = {0};
#pragma GCC unroll 8
    for (size_t k = 0; k < TRIVET_BLOCK_LENGTH; k += LANES) {
        TYPED(vector) x = TYPED(load)(in + k);
        x = is_signed ? (TYPED(vector))((words)x & ~TYPED(are_nan)(x)) : x;
        x = TYPED(pick)(OP_MAX, x, TYPED(splat)(is_signed ? -end : 0));
        greatest = TYPED(pick)(OP_MAX, greatest, x);
        x = TYPED(pick)(OP_MIN, x, TYPED(splat)(high));
        store_words(within + k, (words)(truncates ? x : TYPED(rounded)(x, bits < DIGITS)));
    }
    return bits > DIGITS && marks_of((words)(greatest >= end)) != 0;
}

/* For a number that an integer of 64 bits holds. AVX2 has no instruction for it, but can shift. */
HELPER uint64_t TYPED(truncated)(T x, bool is_signed)
{
#if VECTOR_BYTES == 32
    const uint64_t bits = TYPED(bits_of)(x);
    const uint64_t sign = is_signed ? 0 - (bits >> (T_BITS - 1)) : 0;
    const uint64_t bias = ((uint64_t)1 << (T_BITS - DIGITS - 1)) - 1;
    const uint64_t shift = bias + 63 - (bits >> (DIGITS - 1) & (2 * bias + 1));
    const uint64_t size = (bits << (64 - DIGITS) | (uint64_t)1 << 63) >> shift % 64;
    return ((shift < 64 ? size : 0) ^ sign) - sign;
#else
    return is_signed ? (uint64_t)(int64_t)x : (uint64_t)x;
#endif
}

/* Marks the numbers that are too great, before a conversion in place loses them. */
static uint64_t TYPED(those_from)(const T *in, T end)
{
    uint64_t marks = 0;
    for (size_t k = 0; k < TRIVET_BLOCK_LENGTH; k++)
        marks |= (uint64_t)(in[k] >= end) << k;
    return marks;
}

/* Narrow integers are reached through int32_t, for which vectors have an instruction. */
#define TO_INTEGERS(storage, bits, is_signed, truncates)                                           \
    EACH_BLOCK (sizeof(storage)) {                                                                 \
        _Alignas(VECTOR_BYTES) T within[TRIVET_BLOCK_LENGTH];                                      \
        uint64_t too_great = 0;                                                                    \
        if (TYPED(bring_within)(within, (const T *)a, bits, is_signed, truncates))                 \
            too_great = TYPED(those_from)((const T *)a, TYPED(end_of)(bits, is_signed));           \
        if ((bits) < 32)                                                                           \
            STORE_BLOCK(storage, k, int32_t, is_signed, (int32_t)within[k]);                       \
        else if ((bits) == 32)                                                                     \
            STORE_EACH(storage, k, within[k]);                                                     \
        else                                                                                       \
            STORE_EACH(storage, k, TYPED(truncated)(within[k], is_signed));                        \
        for (; too_great != 0; too_great &= too_great - 1)                                         \
            ((storage *)out)[__builtin_ctzll(too_great)] =                                         \
                (storage)(UINT64_MAX >> (64 - (bits) + (is_signed)));                              \
    }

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

#define TO_INTEGERS(storage, bits, is_signed, truncates)                                           \
    EACH_BLOCK (sizeof(storage))                                                                   \
        STORE_BLOCK(storage, k, T, is_signed, TYPED(within)(((const T *)a)[k], bits, is_signed));

#endif

#if T_BITS == 64 && !T_FLOAT && VECTOR_BYTES == 32

/* AVX2 has no instruction for it, but each half fits a double exactly. On the way to an f32 the
   bits that a double would drop set its last one, so that rounding again does no harm. */
HELPER double TYPED(for_float)(T x, size_t size)
{
    const uint64_t bits = (uint64_t)x;
    const uint64_t sign = (uint64_t)T_SIGNED << 63;
    const uint64_t dropped = (bits + (sign >> 11)) >> 53 != 0 ? 0x7ff : 0;
    const uint64_t kept =
        size == sizeof(float) ? (bits | ((bits & dropped) + dropped)) & ~dropped : bits;
    const double upper = with_last_bits(0x1p84, (kept ^ sign) >> 32);
    const double lower = with_last_bits(0x1p52, kept & UINT32_MAX);
    return upper - (0x1p84 + 0x1p52 + T_SIGNED * 0x1p63) + lower;
}

#else

HELPER T TYPED(for_float)(T x, size_t size)
{
    (void)size;
    return x;
}

#endif

#define CONVERT_TO(name, constant, number, kind, size, alignment, storage, compute, fraction)      \
    if ((number) != T_TYPE && target == (number)) {                                                \
        if ((kind) == TRIVET_KIND_FLOAT) {                                                         \
            EACH_OF_BLOCK (k, size)                                                                \
                ((storage *)out)[k] = (storage)TYPED(for_float)(((const T *)a)[k], size);          \
        } else if (truncates) {                                                                    \
            TO_INTEGERS(storage, 8 * (size), (kind) == TRIVET_KIND_SIGNED, true)                   \
        } else {                                                                                   \
            TO_INTEGERS(storage, 8 * (size), (kind) == TRIVET_KIND_SIGNED, false)                  \
        }                                                                                          \
        return;                                                                                    \
    }

static void TYPED(convert)(char *out, const char *a, const char *b, size_t blocks,
                           const trivet_loop_call *call)
{
    const int target = call->how & ~TRIVET_TRUNCATES;
    const bool truncates = T_FLOAT && call->how & TRIVET_TRUNCATES;
    TRIVET_NUMBERS(CONVERT_TO)
}

#undef CONVERT_TO
#undef DIGITS
#undef STORE_BLOCK
#undef STORE_EACH
#undef TO_INTEGERS
