/* The cube root: a short guess, whose cube is exact, and a series in that cube's error. */

TRIVET_INLINE float trivet_cbrtf(float x)
{
    const float exponent = (float)trivet_exponent_of(x);
    const float rounded = (exponent - 1.0f) * 0.333333343f + TRIVET_ROUNDER;
    const float left = exponent - 3.0f * (rounded - TRIVET_ROUNDER);
    const float m = trivet_abs(trivet_significand_of(x));
    const float cube = m * trivet_choose(left == 2.0f, 4.0f, left + 1.0f);
    float p = -0.0590040982f;
    p = p * m + 0.435508281f;
    p = p * m + 0.624289989f;
    const float rough = p * trivet_choose(left == 2.0f, 1.5874011f, 1.0f + 0.2599210f * left);
    const float guess = (rough + 0x1p16f) - 0x1p16f;
    const float error = trivet_divf(cube - guess * guess * guess, 3.0f * cube);
    const float series = error * (1.0f + error * (2.0f + error * 4.66666651f));
    return trivet_choose(trivet_has_exponent(x),
                         trivet_with_sign(trivet_scale(guess + guess * series, rounded), x), x);
}

#undef cbrtf
#define cbrtf(x) trivet_cbrtf(x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_cbrt(double x)
{
    const double exponent = (double)trivet_exponent_of_f64(x);
    const double rounded = (exponent - 1.0) * 0.3333333333333333 + TRIVET_ROUNDER_F64;
    const double left = exponent - 3.0 * (rounded - TRIVET_ROUNDER_F64);
    const double m = trivet_abs_f64(trivet_significand_of_f64(x));
    const double cube = m * trivet_choose_double(left == 2.0, 4.0, left + 1.0);
    const double m4 = (m * m) * (m * m);
    double p = -0.010274592492460953;
    p = p * m4 + trivet_cubic_f64(m, 0.5084520952543503, 0.7139801548189029, -0.2962652980378951,
                                  0.08411930062043409);
    const double rough = p * trivet_choose_double(left == 2.0, 1.5874011, 1.0 + 0.2599210 * left);
    const double guess = (rough + 0x1p36) - 0x1p36;
    const double error = (cube - guess * guess * guess) / (3.0 * cube);
    const double series = error * (1.0 + error * (2.0 + error * (14.0 / 3 + error * (35.0 / 3))));
    return trivet_choose_double(
        trivet_has_exponent_f64(x),
        trivet_with_sign_f64(trivet_scale_f64(guess + guess * series, rounded), x), x);
}

#undef cbrt
#define cbrt(x) trivet_cbrt(x)

#endif
