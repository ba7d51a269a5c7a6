/* Logarithms of doubles. With m near 1, log m is 2 atanh s, where s is (m - 1) / (m + 1). */
#if TRIVET_HAS_F64

typedef struct {
    double m; /* from sqrt(1/2) to sqrt(2) */
    double exponent;
} trivet_log_parts_f64;

TRIVET_INLINE trivet_log_parts_f64 trivet_split_exponent_f64(double x)
{
    const uint64_t root_half = trivet_bits_of_f64(0x1.6a09e667f3bcdp-1);
    const int is_denormal = x < 0x1p-1022;
    const uint64_t bits = trivet_bits_of_f64(x * trivet_choose_double(is_denormal, 0x1p52, 1.0)) +
                          (trivet_bits_of_f64(1.0) - root_half);
    const double field = trivet_from_bits_f64(bits >> 52 | trivet_bits_of_f64(0x1p52));
    const trivet_log_parts_f64 parts = {
        trivet_from_bits_f64((bits & TRIVET_FRACTION_F64) + root_half),
        field - trivet_choose_double(is_denormal, 0x1p52 + 1075, 0x1p52 + 1023)};
    return parts;
}

/* s, from m - 1. */
TRIVET_INLINE trivet_wide_f64 trivet_log_ratio_f64(trivet_wide_f64 f)
{
    trivet_wide_f64 divisor = trivet_quick_sum_f64(2.0, f.high);
    divisor.low += f.low;
    return trivet_wide_quotient_f64(f, divisor);
}

/* log(2^exponent (1 + f)), to about 58 bits. */
TRIVET_INLINE trivet_wide_f64 trivet_log_joined_f64(double exponent, trivet_wide_f64 f)
{
    const trivet_wide_f64 ratio = trivet_log_ratio_f64(f);
    const double s = ratio.high + ratio.low;
    const double z = s * s;
    const double z4 = (z * z) * (z * z);
    double p = (0.14797464964876322 * z + 0.15313886675602248) * z + 0.1818357136433957;
    p = p * z4 + trivet_cubic_f64(z, 0.6666666666666736, 0.3999999999940539, 0.28571428744097693,
                                  0.22222198421269884);
    trivet_wide_f64 sum = trivet_quick_sum_f64(exponent * TRIVET_LN2_HIGH_F64, 2.0 * ratio.high);
    sum.low = s * z * p + (sum.low + (2.0 * ratio.low + exponent * TRIVET_LN2_LOW_F64));
    return sum;
}

TRIVET_INLINE trivet_wide_f64 trivet_wide_log_f64(double x)
{
    const trivet_log_parts_f64 parts = trivet_split_exponent_f64(x);
    const trivet_wide_f64 f = {parts.m - 1.0, -0.0};
    return trivet_log_joined_f64(parts.exponent, f);
}

/* The result for an argument that may not be finite and positive. */
TRIVET_INLINE double trivet_log_or_special_f64(double x, trivet_wide_f64 usual)
{
    const double special = trivet_choose_double(x == 0.0, -(double)INFINITY,
                                                trivet_choose_double(x < 0.0, (double)NAN, x));
    return trivet_choose_double((x > 0.0) & (x < (double)INFINITY), usual.high + usual.low,
                                special);
}

TRIVET_INLINE double trivet_log(double x)
{
    return trivet_log_or_special_f64(x, trivet_wide_log_f64(x));
}

TRIVET_INLINE double trivet_log2(double x)
{
    const trivet_wide_f64 of_e = {0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56};
    return trivet_log_or_special_f64(x, trivet_wide_product_f64(trivet_wide_log_f64(x), of_e));
}

TRIVET_INLINE double trivet_log10(double x)
{
    const trivet_wide_f64 of_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
    return trivet_log_or_special_f64(x, trivet_wide_product_f64(trivet_wide_log_f64(x), of_e));
}

/* log(2^doublings (high + low)), where low is at most half of the last place of high. */
TRIVET_INLINE double trivet_log_of_wide_f64(trivet_wide_f64 x, double doublings)
{
    const trivet_log_parts_f64 parts = trivet_split_exponent_f64(x.high);
    const double low = trivet_scale_f64(trivet_choose_double(x.high < 0x1p120, x.low, 0.0),
                                        TRIVET_ROUNDER_F64 - parts.exponent);
    const trivet_wide_f64 f = trivet_quick_sum_f64(parts.m - 1.0, low);
    return trivet_log_or_special_f64(x.high, trivet_log_joined_f64(parts.exponent + doublings, f));
}

TRIVET_INLINE double trivet_log1p(double x)
{
    return trivet_choose_double(trivet_abs_f64(x) < 0x1p-54, x,
                                trivet_log_of_wide_f64(trivet_exact_sum_f64(1.0, x), 0.0));
}

#undef log
#undef log10
#undef log1p
#undef log2
#define log(x) trivet_log(x)
#define log10(x) trivet_log10(x)
#define log1p(x) trivet_log1p(x)
#define log2(x) trivet_log2(x)

#endif
