/* Hyperbolic functions and their inverses, but for the tangent. */

/* (e^size + sign e^-size) / 2 */
TRIVET_INLINE float trivet_half_exp_sum(float size, float sign)
{
    const trivet_exp_parts parts =
        trivet_exp_parts_of(trivet_choose(size > 90.0f, 90.0f, size), -0.0f);
    const float n = parts.rounded - TRIVET_ROUNDER;
    trivet_wide rising = trivet_quick_sum(1.0f, parts.high);
    rising.low += parts.low;
    const trivet_wide weight = {
        trivet_scale(sign, TRIVET_ROUNDER - trivet_choose(n > 40.0f, 80.0f, 2.0f * n)), -0.0f};
    const trivet_wide falling = trivet_wide_quotient(weight, rising);
    const trivet_wide sum = trivet_quick_sum(rising.high, falling.high);
    return trivet_scale(sum.high + (sum.low + (rising.low + falling.low)), parts.rounded - 1.0f);
}

TRIVET_INLINE float trivet_sinhf(float x)
{
    const float size = trivet_abs(x);
    const float z = x * x;
    float p = 2.79153824e-06f;
    p = p * z + 0.0001984142f;
    p = p * z + 0.00833331607f;
    p = p * z + 0.166666672f;
    return trivet_with_sign(
        trivet_choose(size < 1.0f, size + size * z * p, trivet_half_exp_sum(size, -1.0f)), x);
}

TRIVET_INLINE float trivet_coshf(float x)
{
    return trivet_half_exp_sum(trivet_abs(x), 1.0f);
}

/* log(1 + excess); or for a size so large that the excess is no use, log(2 size). */
TRIVET_INLINE float trivet_area(float size, float excess)
{
    const int is_large = size > 0x1p30f;
    const trivet_wide sum = trivet_exact_sum(1.0f, trivet_choose(is_large, size, excess));
    const trivet_wide argument = {trivet_choose(is_large, size, sum.high),
                                  trivet_choose(is_large, 0.0f, sum.low)};
    return trivet_log_of_wide(argument, trivet_choose(is_large, 1.0f, 0.0f));
}

TRIVET_INLINE float trivet_asinhf(float x)
{
    const float size = trivet_abs(x);
    const float z = x * x;
    const float excess = size + trivet_divf(z, 1.0f + trivet_sqrtf(z + 1.0f));
    return trivet_choose(size < 0x1p-30f, x, trivet_with_sign(trivet_area(size, excess), x));
}

TRIVET_INLINE float trivet_acoshf(float x)
{
    const float t = x - 1.0f;
    return trivet_choose(x < 1.0f, NAN, trivet_area(x, t + trivet_sqrtf(t * t + 2.0f * t)));
}

TRIVET_INLINE float trivet_atanhf(float x)
{
    const float size = trivet_abs(x);
    const trivet_wide doubled = {2.0f * size, -0.0f};
    const trivet_wide excess = trivet_wide_quotient(doubled, trivet_quick_sum(1.0f, -size));
    const trivet_wide sum = trivet_exact_sum(1.0f, excess.high);
    const float usual =
        0.5f * trivet_log_of_wide(trivet_quick_sum(sum.high, sum.low + excess.low), 0.0f);
    const float special = trivet_choose(size == 1.0f, INFINITY, NAN);
    return trivet_choose(size < 0x1p-30f, x,
                         trivet_with_sign(trivet_choose(size < 1.0f, usual, special), x));
}

#undef acoshf
#undef asinhf
#undef atanhf
#undef coshf
#undef sinhf
#define acoshf(x) trivet_acoshf(x)
#define asinhf(x) trivet_asinhf(x)
#define atanhf(x) trivet_atanhf(x)
#define coshf(x) trivet_coshf(x)
#define sinhf(x) trivet_sinhf(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_half_exp_sum_f64(double size, double sign)
{
    const trivet_exp_parts_f64 parts =
        trivet_exp_parts_of_f64(trivet_choose_double(size > 711.0, 711.0, size), -0.0);
    const double n = parts.rounded - TRIVET_ROUNDER_F64;
    trivet_wide_f64 rising = trivet_quick_sum_f64(1.0, parts.high);
    rising.low += parts.low;
    const trivet_wide_f64 weight = {
        trivet_scale_f64(sign, TRIVET_ROUNDER_F64 - trivet_choose_double(n > 40.0, 80.0, 2.0 * n)),
        -0.0};
    const trivet_wide_f64 falling = trivet_wide_quotient_f64(weight, rising);
    const trivet_wide_f64 sum = trivet_quick_sum_f64(rising.high, falling.high);
    return trivet_scale_f64(sum.high + (sum.low + (rising.low + falling.low)), parts.rounded - 1.0);
}

TRIVET_INLINE double trivet_sinh(double x)
{
    const double size = trivet_abs_f64(x);
    const double z = x * x;
    const double z4 = (z * z) * (z * z);
    double p = (7.765897596002476e-13 * z + 1.605700052085293e-10) * z + 2.5052126856094766e-08;
    p = p * z4 + trivet_cubic_f64(z, 0.16666666666666669, 0.00833333333333297,
                                  0.00019841269841531202, 2.755731913037927e-06);
    return trivet_with_sign_f64(
        trivet_choose_double(size < 1.0, size + size * z * p, trivet_half_exp_sum_f64(size, -1.0)),
        x);
}

TRIVET_INLINE double trivet_cosh(double x)
{
    return trivet_half_exp_sum_f64(trivet_abs_f64(x), 1.0);
}

TRIVET_INLINE double trivet_area_f64(double size, double excess)
{
    const int is_large = size > 0x1p30;
    const trivet_wide_f64 sum =
        trivet_exact_sum_f64(1.0, trivet_choose_double(is_large, size, excess));
    const trivet_wide_f64 argument = {trivet_choose_double(is_large, size, sum.high),
                                      trivet_choose_double(is_large, 0.0, sum.low)};
    return trivet_log_of_wide_f64(argument, trivet_choose_double(is_large, 1.0, 0.0));
}

TRIVET_INLINE double trivet_asinh(double x)
{
    const double size = trivet_abs_f64(x);
    const double z = x * x;
    const double excess = size + z / (1.0 + sqrt(z + 1.0));
    return trivet_choose_double(size < 0x1p-30, x,
                                trivet_with_sign_f64(trivet_area_f64(size, excess), x));
}

TRIVET_INLINE double trivet_acosh(double x)
{
    const double t = x - 1.0;
    return trivet_choose_double(x < 1.0, (double)NAN,
                                trivet_area_f64(x, t + sqrt(t * t + 2.0 * t)));
}

TRIVET_INLINE double trivet_atanh(double x)
{
    const double size = trivet_abs_f64(x);
    const trivet_wide_f64 doubled = {2.0 * size, -0.0};
    const trivet_wide_f64 excess =
        trivet_wide_quotient_f64(doubled, trivet_quick_sum_f64(1.0, -size));
    const trivet_wide_f64 sum = trivet_exact_sum_f64(1.0, excess.high);
    const double usual =
        0.5 * trivet_log_of_wide_f64(trivet_quick_sum_f64(sum.high, sum.low + excess.low), 0.0);
    const double special = trivet_choose_double(size == 1.0, (double)INFINITY, (double)NAN);
    return trivet_choose_double(
        size < 0x1p-30, x,
        trivet_with_sign_f64(trivet_choose_double(size < 1.0, usual, special), x));
}

#undef acosh
#undef asinh
#undef atanh
#undef cosh
#undef sinh
#define acosh(x) trivet_acosh(x)
#define asinh(x) trivet_asinh(x)
#define atanh(x) trivet_atanh(x)
#define cosh(x) trivet_cosh(x)
#define sinh(x) trivet_sinh(x)

#endif
