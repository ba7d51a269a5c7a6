/* The inverse square root, and the length of a vector. */

TRIVET_INLINE float trivet_rsqrtf(float x)
{
    return trivet_divf(1.0f, trivet_sqrtf(x));
}

/* Extreme values are scaled, so that the larger square is a normal number. */
TRIVET_INLINE float trivet_hypotf(float x, float y)
{
    const float width = trivet_abs(x);
    const float height = trivet_abs(y);
    const float sum = width + height;
    const float before =
        trivet_choose(sum > 0x1p50f, 0x1p-70f, trivet_choose(sum < 0x1p-50f, 0x1p90f, 1.0f));
    const float after = trivet_from_bits(2 * trivet_bits_of(1.0f) - trivet_bits_of(before));
    const float a = x * before;
    const float b = y * before;
    return trivet_choose((width == INFINITY) | (height == INFINITY), INFINITY,
                         trivet_sqrtf(a * a + b * b) * after);
}

#undef hypotf
#undef rsqrtf
#define hypotf(x, y) trivet_hypotf(x, y)
#define rsqrtf(x) trivet_rsqrtf(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_rsqrt(double x)
{
    return 1.0 / sqrt(x);
}

TRIVET_INLINE double trivet_hypot(double x, double y)
{
    const double width = trivet_abs_f64(x);
    const double height = trivet_abs_f64(y);
    const double sum = width + height;
    const double before = trivet_choose_double(sum > 0x1p450, 0x1p-600,
                                               trivet_choose_double(sum < 0x1p-450, 0x1p600, 1.0));
    const double after =
        trivet_from_bits_f64(2 * trivet_bits_of_f64(1.0) - trivet_bits_of_f64(before));
    const double a = x * before;
    const double b = y * before;
    return trivet_choose_double((width == (double)INFINITY) | (height == (double)INFINITY),
                                (double)INFINITY, sqrt(a * a + b * b) * after);
}

#undef hypot
#undef rsqrt
#define hypot(x, y) trivet_hypot(x, y)
#define rsqrt(x) trivet_rsqrt(x)

#endif
