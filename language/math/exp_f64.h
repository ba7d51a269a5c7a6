/* Exponentials of doubles, and the hyperbolic tangent. */
#if TRIVET_HAS_F64

/* 2^n (1 + high + low), with n + TRIVET_ROUNDER_F64 in rounded. */
typedef struct {
    double rounded;
    double high;
    double low;
} trivet_exp_parts_f64;

/* For 2^n e^(high + low), where the sum's size is at most half of log 2. */
TRIVET_INLINE trivet_exp_parts_f64 trivet_exp_near_zero_f64(double rounded, double high, double low)
{
    const double r = high + low;
    const double r4 = (r * r) * (r * r);
    double p = (2.091949499659684e-09 * r + 2.5109169541356204e-08) * r + 2.75572592197061e-07;
    p = p * r4 + trivet_cubic_f64(r, 0.0013888888888877447, 0.00019841269886554226,
                                  2.4801587340607243e-05, 2.755724380751889e-06);
    p = p * r4 +
        trivet_cubic_f64(r, 0.5, 0.16666666666666677, 0.04166666666666668, 0.008333333333321445);
    const trivet_exp_parts_f64 parts = {rounded, high, low + r * r * p};
    return parts;
}

/* For e^(high + low). A low of -0.0 costs nothing. */
TRIVET_INLINE trivet_exp_parts_f64 trivet_exp_parts_of_f64(double high, double low)
{
    const double rounded = (high + low) * 0x1.71547652b82fep0 + TRIVET_ROUNDER_F64;
    const double n = rounded - TRIVET_ROUNDER_F64;
    return trivet_exp_near_zero_f64(rounded, high - n * TRIVET_LN2_HIGH_F64,
                                    low - n * TRIVET_LN2_LOW_F64);
}

TRIVET_INLINE double trivet_exp_joined_f64(trivet_exp_parts_f64 parts)
{
    const trivet_wide_f64 sum = trivet_quick_sum_f64(1.0, parts.high);
    return trivet_scale_f64(sum.high + (sum.low + parts.low), parts.rounded);
}

TRIVET_INLINE double trivet_exp(double x)
{
    const double held =
        trivet_choose_double(trivet_abs_f64(x) > 800.0, trivet_with_sign_f64(800.0, x), x);
    return trivet_exp_joined_f64(trivet_exp_parts_of_f64(held, -0.0));
}

TRIVET_INLINE double trivet_exp2(double x)
{
    const double held =
        trivet_choose_double(trivet_abs_f64(x) > 1100.0, trivet_with_sign_f64(1100.0, x), x);
    const double rounded = held + TRIVET_ROUNDER_F64;
    const trivet_wide_f64 fraction = {held - (rounded - TRIVET_ROUNDER_F64), -0.0};
    const trivet_wide_f64 ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
    const trivet_wide_f64 r = trivet_wide_product_f64(fraction, ln2);
    return trivet_exp_joined_f64(trivet_exp_near_zero_f64(rounded, r.high, r.low));
}

/* (e^x - 1) / 2^n */
TRIVET_INLINE trivet_wide_f64 trivet_exp_less_one_f64(trivet_exp_parts_f64 parts)
{
    const double n = parts.rounded - TRIVET_ROUNDER_F64;
    const double unit =
        trivet_scale_f64(1.0, TRIVET_ROUNDER_F64 - trivet_choose_double(n > 120.0, 120.0, n));
    const trivet_wide_f64 whole = trivet_quick_sum_f64(1.0, -unit);
    const trivet_wide_f64 sum = trivet_quick_sum_f64(whole.high, parts.high);
    const trivet_wide_f64 all = {sum.high, parts.low + (sum.low + whole.low)};
    return all;
}

TRIVET_INLINE double trivet_expm1(double x)
{
    const double held =
        trivet_choose_double(x > 710.0, 710.0, trivet_choose_double(x < -38.0, -38.0, x));
    const trivet_exp_parts_f64 parts = trivet_exp_parts_of_f64(held, -0.0);
    const trivet_wide_f64 sum = trivet_exp_less_one_f64(parts);
    return trivet_with_sign_f64(trivet_scale_f64(sum.high + sum.low, parts.rounded), x);
}

/* t / (t + 2), where t is e^2x - 1. */
TRIVET_INLINE double trivet_tanh(double x)
{
    const double size = trivet_abs_f64(x);
    const trivet_exp_parts_f64 parts =
        trivet_exp_parts_of_f64(trivet_choose_double(size > 20.0, 40.0, 2.0 * size), -0.0);
    const trivet_wide_f64 top = trivet_exp_less_one_f64(parts);
    const double two = trivet_scale_f64(2.0, 2.0 * TRIVET_ROUNDER_F64 - parts.rounded);
    trivet_wide_f64 bottom = trivet_exact_sum_f64(top.high, two);
    bottom.low += top.low;
    const trivet_wide_f64 quotient = trivet_wide_quotient_f64(top, bottom);
    return trivet_choose_double(size < 0x1p-27, x,
                                trivet_with_sign_f64(quotient.high + quotient.low, x));
}

#undef exp
#undef exp2
#undef expm1
#undef tanh
#define exp(x) trivet_exp(x)
#define exp2(x) trivet_exp2(x)
#define expm1(x) trivet_expm1(x)
#define tanh(x) trivet_tanh(x)

#endif
