/* A trivet_locator for one type. */

HELPER double TYPED(to_double)(T x)
{
#if T_BITS == 64 && !T_FLOAT && defined(__SSE2__) && !defined(__AVX512DQ__)
    /* These sets have no such conversion of vectors, so each half becomes a double's fraction. */
    const uint64_t biased = (uint64_t)x ^ (uint64_t)T_SIGNED << 63;
    const uint64_t high_bits = biased >> 32 | UINT64_C(0x4530000000000000);
    const uint64_t low_bits = (biased & UINT32_MAX) | UINT64_C(0x4330000000000000);
    double high;
    double low;
    memcpy(&high, &high_bits, sizeof high);
    memcpy(&low, &low_bits, sizeof low);
    return (high - (0x1p84 + 0x1p52 + (T_SIGNED ? 0x1p63 : 0))) + low;
#else
    return (double)x;
#endif
}

#if T_BITS == 64 && !T_FLOAT
/* The greatest double that is not above x, which compares with every edge as x does. */
HELPER double TYPED(round_down)(T x)
{
    double nearest = TYPED(to_double)(x);
    if (nearest < (T_SIGNED ? 0x1p63 : 0x1p64) && (T)nearest <= x)
        return nearest;
    uint64_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    bits = nearest > 0 ? bits - 1 : bits + 1;
    memcpy(&nearest, &bits, sizeof nearest);
    return nearest;
}
#endif

static size_t TYPED(locate)(int32_t *found, const void *data, size_t count,
                            const trivet_even_bins *bins)
{
#if T_BITS == 64 && T_FLOAT
    return locate_doubles(found, data, count, bins);
#else
    const T *in = data;
    double wide[LOCATED_AT_ONCE];
    if (count == 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        wide[i] = TYPED(to_double)(in[i]);
#if T_BITS == 64
    const bool rounding_matters = bins->lower <= -0x1p53 || bins->upper >= 0x1p53;
    for (size_t i = 0; i < count && rounding_matters; i++)
        wide[i] = TYPED(round_down)(in[i]);
#endif
    return locate_doubles(found, wide, count, bins);
#endif
}
