/* Taking a number's binary exponent, and changing it. */

#undef FP_ILOGB0
#undef FP_ILOGBNAN
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX

/* Whether it is neither zero, infinite nor NaN. */
TRIVET_INLINE int trivet_has_exponent(float x)
{
    const float size = trivet_abs(x);
    return (size > 0.0f) & (size < INFINITY);
}

TRIVET_INLINE float trivet_normalised(float x)
{
    return x * trivet_choose(trivet_abs(x) < 0x1p-126f, 0x1p23f, 1.0f);
}

TRIVET_INLINE int32_t trivet_exponent_of(float x)
{
    const int32_t field = (int32_t)(trivet_bits_of(trivet_normalised(x)) >> 23 & 0xff);
    return field - 127 - (int32_t)trivet_choose(trivet_abs(x) < 0x1p-126f, 23.0f, 0.0f);
}

/* With the sign of x, and a size from 1 up to 2. */
TRIVET_INLINE float trivet_significand_of(float x)
{
    const uint32_t kept = trivet_bits_of(trivet_normalised(x)) & ~trivet_bits_of(INFINITY);
    return trivet_from_bits(kept | trivet_bits_of(1.0f));
}

TRIVET_INLINE float trivet_ldexpf(float x, int n)
{
    const float limit = 252.0f;
    const float sum = (float)trivet_exponent_of(x) + (float)n;
    const float held = trivet_choose(trivet_abs(sum) > limit, trivet_with_sign(limit, sum), sum);
    const float scaled = trivet_scale(trivet_significand_of(x), held + TRIVET_ROUNDER);
    return trivet_choose(trivet_has_exponent(x), scaled, x);
}

TRIVET_INLINE float trivet_scalblnf(float x, int64_t n)
{
    return trivet_ldexpf(x, (int)(n > INT_MAX ? INT_MAX : n < INT_MIN ? INT_MIN : n));
}

TRIVET_INLINE int trivet_ilogbf(float x)
{
    const int32_t mask = -trivet_has_exponent(x);
    return (trivet_exponent_of(x) & mask) | ((INT_MAX ^ -(int)(x == 0.0f)) & ~mask);
}

TRIVET_INLINE float trivet_logbf(float x)
{
    const float special = trivet_choose(x == 0.0f, -INFINITY, trivet_abs(x));
    return trivet_choose(trivet_has_exponent(x), (float)trivet_exponent_of(x), special);
}

#define TRIVET_DEFINE_FREXPF(space)                                                                \
    TRIVET_INLINE TRIVET_OVERLOADED float trivet_frexpf(float x, space int *exponent)              \
    {                                                                                              \
        *exponent = (trivet_exponent_of(x) + 1) & -trivet_has_exponent(x);                         \
        return trivet_choose(trivet_has_exponent(x), 0.5f * trivet_significand_of(x), x);          \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_FREXPF)

#undef scalbnf
#undef frexpf
#undef ilogbf
#undef ldexpf
#undef logbf
#undef scalblnf
#define frexpf(x, exponent) trivet_frexpf(x, exponent)
#define ilogbf(x) trivet_ilogbf(x)
#define ldexpf(x, n) trivet_ldexpf(x, n)
#define logbf(x) trivet_logbf(x)
#define scalblnf(x, n) trivet_scalblnf(x, n)
#define scalbnf(x, n) trivet_ldexpf(x, n)

#if TRIVET_HAS_F64

TRIVET_INLINE int trivet_has_exponent_f64(double x)
{
    const double size = trivet_abs_f64(x);
    return (size > 0.0) & (size < (double)INFINITY);
}

TRIVET_INLINE double trivet_normalised_f64(double x)
{
    return x * trivet_choose_double(trivet_abs_f64(x) < 0x1p-1022, 0x1p52, 1.0);
}

TRIVET_INLINE int32_t trivet_exponent_of_f64(double x)
{
    const int32_t field = (int32_t)(trivet_bits_of_f64(trivet_normalised_f64(x)) >> 52 & 0x7ff);
    return field - 1023 - (int32_t)trivet_choose_double(trivet_abs_f64(x) < 0x1p-1022, 52.0, 0.0);
}

TRIVET_INLINE double trivet_significand_of_f64(double x)
{
    const uint64_t kept =
        trivet_bits_of_f64(trivet_normalised_f64(x)) & ~trivet_bits_of_f64((double)INFINITY);
    return trivet_from_bits_f64(kept | trivet_bits_of_f64(1.0));
}

TRIVET_INLINE double trivet_ldexp(double x, int n)
{
    const double limit = 2044.0;
    const double sum = (double)trivet_exponent_of_f64(x) + (double)n;
    const double held =
        trivet_choose_double(trivet_abs_f64(sum) > limit, trivet_with_sign_f64(limit, sum), sum);
    const double scaled = trivet_scale_f64(trivet_significand_of_f64(x), held + TRIVET_ROUNDER_F64);
    return trivet_choose_double(trivet_has_exponent_f64(x), scaled, x);
}

TRIVET_INLINE double trivet_scalbln(double x, int64_t n)
{
    return trivet_ldexp(x, (int)(n > INT_MAX ? INT_MAX : n < INT_MIN ? INT_MIN : n));
}

TRIVET_INLINE int trivet_ilogb(double x)
{
    const int32_t mask = -trivet_has_exponent_f64(x);
    return (trivet_exponent_of_f64(x) & mask) | ((INT_MAX ^ -(int)(x == 0.0)) & ~mask);
}

TRIVET_INLINE double trivet_logb(double x)
{
    const double special = trivet_choose_double(x == 0.0, -(double)INFINITY, trivet_abs_f64(x));
    return trivet_choose_double(trivet_has_exponent_f64(x), (double)trivet_exponent_of_f64(x),
                                special);
}

#define TRIVET_DEFINE_FREXP(space)                                                                 \
    TRIVET_INLINE TRIVET_OVERLOADED double trivet_frexp(double x, space int *exponent)             \
    {                                                                                              \
        *exponent = (trivet_exponent_of_f64(x) + 1) & -trivet_has_exponent_f64(x);                 \
        return trivet_choose_double(trivet_has_exponent_f64(x),                                    \
                                    0.5 * trivet_significand_of_f64(x), x);                        \
    }
TRIVET_IN_EACH_SPACE(TRIVET_DEFINE_FREXP)

#undef scalbn
#undef frexp
#undef ilogb
#undef ldexp
#undef logb
#undef scalbln
#define frexp(x, exponent) trivet_frexp(x, exponent)
#define ilogb(x) trivet_ilogb(x)
#define ldexp(x, n) trivet_ldexp(x, n)
#define logb(x) trivet_logb(x)
#define scalbln(x, n) trivet_scalbln(x, n)
#define scalbn(x, n) trivet_ldexp(x, n)

#endif
