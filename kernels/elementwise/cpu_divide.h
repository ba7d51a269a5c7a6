/* Integer division, for which vectors have no instruction. The results are those of combine.h. */

/* All ones for a negative number. */
HELPER T_WORD TYPED(sign_of)(T x)
{
    return (T_WORD)(T_SIGNED ? x >> (T_BITS - 1) : 0);
}

HELPER T_WORD TYPED(with_sign)(T_WORD x, T_WORD sign)
{
    return (T_WORD)((x ^ sign) - sign);
}

HELPER T_WORD TYPED(size_of)(T x)
{
    return TYPED(with_sign)((T_WORD)x, TYPED(sign_of)(x));
}

#if T_BITS < 64

/* A float with 8 more digits than T never rounds a quotient up to an integer. */
HELPER T TYPED(quotient)(T a, T b)
{
    const T divisor = (T)(b == 0 ? 1 : b);
    const T dividend = (T)(b == 0 ? 0 : a);
#if T_BITS < 32
    return (T)(int32_t)((float)dividend / (float)divisor);
#elif T_SIGNED
    const double quotient = (double)dividend / divisor;
    return (T)(quotient < 0x1p31 ? quotient : -0x1p31);
#else
    return (T)((double)dividend / divisor);
#endif
}

#elif defined(__AVX512DQ__)

/* A little below 1 / divisor, by more than the roundings can add. */
HELPER double TYPED(reciprocal_of)(uint64_t divisor)
{
    return (1 - 0x1p-50) / (double)divisor;
}

/* The first estimate is less than 2^16 too low, and the second at most 1. */
HELPER uint64_t TYPED(estimated)(uint64_t dividend, uint64_t divisor, double reciprocal)
{
    const uint64_t first = (uint64_t)((double)dividend * reciprocal);
    const uint64_t rest = dividend - first * divisor;
    const uint64_t second = (uint64_t)((double)rest * reciprocal);
    return first + second + (rest - second * divisor >= divisor);
}

HELPER T TYPED(quotient)(T a, T b)
{
    const uint64_t divisor = b == 0 ? 1 : TYPED(size_of)(b);
    const uint64_t size =
        TYPED(estimated)(TYPED(size_of)(a), divisor, TYPED(reciprocal_of)(divisor));
    return (T)(b == 0 ? 0 : TYPED(with_sign)(size, TYPED(sign_of)(a ^ b)));
}

#else

HELPER T TYPED(quotient)(T a, T b)
{
    return TYPED(divide)(a, b);
}

#endif

static void TYPED(divide_each)(char *out, const char *a, const char *b, size_t blocks,
                               const trivet_loop_call *call)
{
    EACH_OF_BLOCK (k, sizeof(T))
        OUT_K = TYPED(quotient)(A_K, B_K);
}

#if T_BITS <= 16
#define FACTOR uint16_t
#define PRODUCT uint32_t
#elif T_BITS == 32
#define FACTOR uint32_t
#define PRODUCT uint64_t
#elif defined(__SIZEOF_INT128__) && !defined(__AVX512DQ__)
#define FACTOR uint64_t
#define PRODUCT __uint128_t
#endif

static void TYPED(divide_by_one)(char *out, const char *a, const char *b, size_t blocks,
                                 const trivet_loop_call *call)
{
    const T_WORD sign = TYPED(sign_of)(*(const T *)b);
    const T_WORD divisor = TYPED(size_of)(*(const T *)b);
    if (divisor <= 1) {
        const T_WORD kept = (T_WORD)(0U - divisor);
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = (T)(TYPED(with_sign)((T_WORD)A_K, sign) & kept);
        return;
    }
#ifdef FACTOR
    /* Granlund and Montgomery's multiplier has one bit more than a factor, which is added by
       itself. That of a byte fits, with no shift. */
    const int bits = 8 * sizeof(FACTOR);
    const int shift = (63 - __builtin_clzll(divisor - 1U)) & (bits - 1);
    const FACTOR multiplier =
        (FACTOR)((T_BITS == 8 ? UINT16_MAX : (((PRODUCT)2 << shift) - divisor) << bits) / divisor +
                 1);
#if T_BITS == 64 && VECTOR_BYTES == 32
    EACH_BLOCK (sizeof(T)) {
        for (size_t i = 0; i < TRIVET_BLOCK_LENGTH * sizeof(T); i += VECTOR_BYTES) {
            const longs loaded = (longs)load_words(a + i);
            const longs signs = T_SIGNED ? 0 - (loaded >> 63) : (longs){0};
            const longs dividends = (loaded ^ signs) - signs;
            const longs high = high_products(dividends, multiplier);
            const longs sizes = (high + ((dividends - high) >> 1)) >> shift;
            store_words(out + i, (words)((sizes ^ (signs ^ sign)) - (signs ^ sign)));
        }
    }
#else
    EACH_OF_BLOCK (k, sizeof(T)) {
        const FACTOR dividend = TYPED(size_of)(A_K);
        const FACTOR high = (FACTOR)((PRODUCT)dividend * multiplier >> bits);
        const FACTOR halved = (FACTOR)(high + (FACTOR)((FACTOR)(dividend - high) >> 1));
        const T_WORD size = (T_WORD)(T_BITS == 8 ? high : halved >> shift);
        OUT_K = (T)TYPED(with_sign)(size, TYPED(sign_of)(A_K) ^ sign);
    }
#endif
#elif defined(__AVX512DQ__)
    const double reciprocal = TYPED(reciprocal_of)(divisor);
    EACH_OF_BLOCK (k, sizeof(T)) {
        const uint64_t size = TYPED(estimated)(TYPED(size_of)(A_K), divisor, reciprocal);
        OUT_K = (T)TYPED(with_sign)(size, TYPED(sign_of)(A_K) ^ sign);
    }
#else
    TYPED(divide_each)(out, a, b, blocks, call);
#endif
}

#undef FACTOR
#undef PRODUCT
