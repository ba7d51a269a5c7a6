/* Rounding to whole numbers. */

TRIVET_INLINE float trivet_nearbyintf(float x)
{
    return trivet_with_sign(trivet_nearest_whole(trivet_abs(x)), x);
}

TRIVET_INLINE float trivet_roundf(float x)
{
    const float size = trivet_abs(x);
    const float nearest = trivet_nearest_whole(size);
    return trivet_with_sign(trivet_choose(size - nearest == 0.5f, size + 0.5f, nearest), x);
}

/* C leaves the result open where it does not fit. Here it saturates, and NaN gives 0. */
TRIVET_INLINE int64_t trivet_integer_of_whole(float whole)
{
    const uint64_t bits = (uint64_t)trivet_bits_of(whole) << 32;
    const uint64_t negative = 0u - (bits >> 63);
    const uint64_t significand = bits << 8 | (uint64_t)1 << 63;
    const uint64_t size = significand >> ((127 + 63 - (bits >> 55)) & 63);
    const uint64_t is_huge = 0u - (uint64_t)(trivet_abs(whole) >= 0x1p63f);
    const uint64_t is_some = 0u - (uint64_t)(trivet_abs(whole) >= 1.0f);
    const uint64_t fitted = (size & is_some & ~is_huge) | (is_huge >> 1);
    return (int64_t)((fitted ^ negative) - (negative & ~is_huge));
}

TRIVET_INLINE int64_t trivet_lroundf(float x)
{
    return trivet_integer_of_whole(trivet_roundf(x));
}

TRIVET_INLINE int64_t trivet_lrintf(float x)
{
    return trivet_integer_of_whole(trivet_nearbyintf(x));
}

TRIVET_INLINE float trivet_whole_part(float x)
{
    const float size = trivet_abs(x);
    const float nearest = trivet_nearest_whole(size);
    return trivet_with_sign(trivet_choose(nearest > size, nearest - 1.0f, nearest), x);
}

#define TRIVET_DEFINE_MODFF(space)                                                                 \
    TRIVET_INLINE TRIVET_OVERLOADED float trivet_modff(float x, space float *whole)                \
    {                                                                                              \
        const float part = trivet_whole_part(x);                                                   \
        *whole = part;                                                                             \
        return trivet_with_sign(trivet_choose(x == part, 0.0f, x - part), x);                      \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_MODFF)

#undef llrintf
#undef llroundf
#undef lrintf
#undef lroundf
#undef modff
#undef nearbyintf
#undef roundf
#define lrintf(x) trivet_lrintf(x)
#define lroundf(x) trivet_lroundf(x)
#define modff(x, whole) trivet_modff(x, whole)
#define nearbyintf(x) trivet_nearbyintf(x)
#define roundf(x) trivet_roundf(x)
#define llrintf(x) trivet_lrintf(x)
#define llroundf(x) trivet_lroundf(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_nearbyint(double x)
{
    return trivet_with_sign_f64(trivet_nearest_whole_f64(trivet_abs_f64(x)), x);
}

TRIVET_INLINE double trivet_round(double x)
{
    const double size = trivet_abs_f64(x);
    const double nearest = trivet_nearest_whole_f64(size);
    return trivet_with_sign_f64(trivet_choose_double(size - nearest == 0.5, size + 0.5, nearest),
                                x);
}

TRIVET_INLINE int64_t trivet_integer_of_whole_f64(double whole)
{
    const uint64_t bits = trivet_bits_of_f64(whole);
    const uint64_t negative = 0u - (bits >> 63);
    const uint64_t significand = bits << 11 | (uint64_t)1 << 63;
    const uint64_t size = significand >> ((1023 + 63 - (bits >> 52)) & 63);
    const uint64_t is_huge = 0u - (uint64_t)(trivet_abs_f64(whole) >= 0x1p63);
    const uint64_t is_some = 0u - (uint64_t)(trivet_abs_f64(whole) >= 1.0);
    const uint64_t fitted = (size & is_some & ~is_huge) | (is_huge >> 1);
    return (int64_t)((fitted ^ negative) - (negative & ~is_huge));
}

TRIVET_INLINE int64_t trivet_lround(double x)
{
    return trivet_integer_of_whole_f64(trivet_round(x));
}

TRIVET_INLINE int64_t trivet_lrint(double x)
{
    return trivet_integer_of_whole_f64(trivet_nearbyint(x));
}

TRIVET_INLINE double trivet_whole_part_f64(double x)
{
    const double size = trivet_abs_f64(x);
    const double nearest = trivet_nearest_whole_f64(size);
    return trivet_with_sign_f64(trivet_choose_double(nearest > size, nearest - 1.0, nearest), x);
}

#define TRIVET_DEFINE_MODF(space)                                                                  \
    TRIVET_INLINE TRIVET_OVERLOADED double trivet_modf(double x, space double *whole)              \
    {                                                                                              \
        const double part = trivet_whole_part_f64(x);                                              \
        *whole = part;                                                                             \
        return trivet_with_sign_f64(trivet_choose_double(x == part, 0.0, x - part), x);            \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_MODF)

#undef llrint
#undef llround
#undef lrint
#undef lround
#undef modf
#undef nearbyint
#undef round
#define lrint(x) trivet_lrint(x)
#define lround(x) trivet_lround(x)
#define modf(x, whole) trivet_modf(x, whole)
#define nearbyint(x) trivet_nearbyint(x)
#define round(x) trivet_round(x)
#define llrint(x) trivet_lrint(x)
#define llround(x) trivet_lround(x)

#endif
