/* A trivet_locator for one type. */

#if T_BITS == 64 && !T_FLOAT
/* The greatest double that is not above x, which compares with every edge as x does. */
HELPER double TYPED(round_down)(T x)
{
    double near = (double)x;
    if (near < (T_SIGNED ? 0x1p63 : 0x1p64) && (T)near <= x)
        return near;
    uint64_t bits;
    memcpy(&bits, &near, sizeof bits);
    bits = near > 0 ? bits - 1 : bits + 1;
    memcpy(&near, &bits, sizeof near);
    return near;
}
#endif

static void TYPED(locate)(int32_t *found, const void *data, size_t count,
                          const trivet_even_bins *bins)
{
#if T_BITS == 64 && T_FLOAT
    locate_doubles(found, data, count, bins);
#else
    const T *in = data;
    double wide[LOCATED_AT_ONCE];
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        wide[i] = (double)in[i];
#if T_BITS == 64
    const bool rounding_matters = bins->lower <= -0x1p53 || bins->upper >= 0x1p53;
    for (size_t i = 0; i < count && rounding_matters; i++)
        wide[i] = TYPED(round_down)(in[i]);
#endif
    locate_doubles(found, wide, count, bins);
#endif
}
