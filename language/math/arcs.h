/* Inverse trigonometric functions. Each is some eighths of a turn and an odd polynomial. */

/* eighths * pi / 4 + high + low, for up to four eighths. */
TRIVET_INLINE float trivet_add_eighths(float eighths, float high, float low)
{
    const trivet_wide sum = trivet_quick_sum(eighths * 0x1.921fb8p-1f, high);
    return sum.high + (low + (sum.low + eighths * -0x1.5dde98p-24f));
}

/* asin of a size up to a half. Of a larger one, half of acos. */
TRIVET_INLINE trivet_wide trivet_short_arc(float size)
{
    const float z = trivet_choose(size > 0.5f, 0.5f - 0.5f * size, size * size);
    const float s = trivet_choose(size > 0.5f, trivet_sqrtf(z), size);
    float p = 0.0375497714f;
    p = p * z + 0.0144094061f;
    p = p * z + 0.0318174586f;
    p = p * z + 0.0445154309f;
    p = p * z + 0.0750051513f;
    p = p * z + 0.166666597f;
    const trivet_wide arc = {s, s * z * p};
    return arc;
}

TRIVET_INLINE float trivet_asinf(float x)
{
    const int is_large = trivet_abs(x) > 0.5f;
    const trivet_wide arc = trivet_short_arc(trivet_abs(x));
    const float times = trivet_choose(is_large, -2.0f, 1.0f);
    return trivet_with_sign(
        trivet_add_eighths(trivet_choose(is_large, 2.0f, 0.0f), times * arc.high, times * arc.low),
        x);
}

TRIVET_INLINE float trivet_acosf(float x)
{
    const int is_large = trivet_abs(x) > 0.5f;
    const trivet_wide arc = trivet_short_arc(trivet_abs(x));
    const float times = trivet_flip(trivet_choose(is_large, 2.0f, -1.0f), trivet_bits_of(x));
    return trivet_add_eighths(trivet_choose(is_large, 2.0f - times, 2.0f), times * arc.high,
                              times * arc.low);
}

/* atan t - t, for a size up to a half. */
TRIVET_INLINE float trivet_atan_tail(float t)
{
    const float z = t * t;
    float p = 0.0383628644f;
    p = p * z - 0.0795596689f;
    p = p * z + 0.109327018f;
    p = p * z - 0.142709434f;
    p = p * z + 0.199994192f;
    p = p * z - 0.333333254f;
    return t * z * p;
}

/* The angle is measured from the nearest axis, or from a diagonal, so that its tangent is at most a
 * half. */
TRIVET_INLINE float trivet_atan2f(float y, float x)
{
    const int is_steep = trivet_abs(y) > trivet_abs(x);
    const float a = trivet_abs(trivet_choose(is_steep, x, y));
    const float b = trivet_abs(trivet_choose(is_steep, y, x));
    const int is_diagonal = (2.0f * a > b) | (a == INFINITY);
    /* The sum of two large numbers would overflow. */
    const float shrink = trivet_choose(b > 2.0f, 0.5f, 1.0f);
    const float top = trivet_choose(is_diagonal, (a - b) * shrink, a);
    const float bottom = trivet_choose(is_diagonal, a * shrink + b * shrink, b);
    const float t = trivet_choose(a == b, 0.0f, trivet_divf(top, bottom));
    /* From the y axis, the angle grows towards a negative x. */
    const float turned = trivet_flip(trivet_choose(is_steep, -1.0f, 1.0f), trivet_bits_of(x));
    const float axis = trivet_choose(is_steep, 2.0f, 2.0f - 2.0f * turned);
    const float eighths = axis + trivet_choose(is_diagonal, turned, 0.0f);
    return trivet_with_sign(trivet_add_eighths(eighths, turned * t, turned * trivet_atan_tail(t)),
                            y);
}

TRIVET_INLINE float trivet_atanf(float x)
{
    const float size = trivet_abs(x);
    const float top =
        trivet_choose(size > 2.0f, -1.0f, trivet_choose(size > 0.5f, size - 1.0f, size));
    const float bottom =
        trivet_choose(size > 2.0f, size, trivet_choose(size > 0.5f, size + 1.0f, 1.0f));
    const float eighths = trivet_choose(size > 2.0f, 2.0f, trivet_choose(size > 0.5f, 1.0f, 0.0f));
    const float t = trivet_divf(top, bottom);
    return trivet_with_sign(trivet_add_eighths(eighths, t, trivet_atan_tail(t)), x);
}

#undef acosf
#undef asinf
#undef atanf
#undef atan2f
#define acosf(x) trivet_acosf(x)
#define asinf(x) trivet_asinf(x)
#define atanf(x) trivet_atanf(x)
#define atan2f(y, x) trivet_atan2f(y, x)

#if TRIVET_HAS_F64

TRIVET_INLINE double trivet_add_eighths_f64(double eighths, double high, double low)
{
    const trivet_wide_f64 sum = trivet_quick_sum_f64(eighths * 0x1.921fb54442d18p-1, high);
    return sum.high + (low + (sum.low + eighths * 0x1.1a62633145c07p-55));
}

TRIVET_INLINE trivet_wide_f64 trivet_short_arc_f64(double size)
{
    const double z = trivet_choose_double(size > 0.5, 0.5 - 0.5 * size, size * size);
    const double s = trivet_choose_double(size > 0.5, sqrt(z), size);
    const double z4 = (z * z) * (z * z);
    double p = 0.03256583927490458;
    p = p * z4 + trivet_cubic_f64(z, 0.01077270078341017, 0.0037352343200085705,
                                  0.021636856974466507, -0.020898809490814328);
    p = p * z4 + trivet_cubic_f64(z, 0.022372214318213676, 0.017351624732641444,
                                  0.013980662389073067, 0.011400238094136402);
    p = p * z4 + trivet_cubic_f64(z, 0.1666666666666676, 0.07499999999971095, 0.044642857174224136,
                                  0.03038194272950777);
    const trivet_wide_f64 arc = {s, s * z * p};
    return arc;
}

TRIVET_INLINE double trivet_asin(double x)
{
    const int is_large = trivet_abs_f64(x) > 0.5;
    const trivet_wide_f64 arc = trivet_short_arc_f64(trivet_abs_f64(x));
    const double times = trivet_choose_double(is_large, -2.0, 1.0);
    return trivet_with_sign_f64(trivet_add_eighths_f64(trivet_choose_double(is_large, 2.0, 0.0),
                                                       times * arc.high, times * arc.low),
                                x);
}

TRIVET_INLINE double trivet_acos(double x)
{
    const int is_large = trivet_abs_f64(x) > 0.5;
    const trivet_wide_f64 arc = trivet_short_arc_f64(trivet_abs_f64(x));
    const double times =
        trivet_flip_f64(trivet_choose_double(is_large, 2.0, -1.0), trivet_bits_of_f64(x));
    return trivet_add_eighths_f64(trivet_choose_double(is_large, 2.0 - times, 2.0),
                                  times * arc.high, times * arc.low);
}

TRIVET_INLINE double trivet_atan_tail_f64(double t)
{
    const double z = t * t;
    const double z4 = (z * z) * (z * z);
    double p = -0.008325065145661724;
    p = p * z4 + trivet_cubic_f64(z, -0.05229417389451318, 0.04587304380953037,
                                  -0.037068883058935596, 0.02358740602442868);
    p = p * z4 + trivet_cubic_f64(z, -0.09090907615596884, 0.07692276188497078,
                                  -0.06666209084514126, 0.05877695309127961);
    p = p * z4 + trivet_cubic_f64(z, -0.3333333333333331, 0.19999999999992635, -0.14285714284910192,
                                  0.11111111066428682);
    return t * z * p;
}

TRIVET_INLINE double trivet_atan2(double y, double x)
{
    const int is_steep = trivet_abs_f64(y) > trivet_abs_f64(x);
    const double a = trivet_abs_f64(trivet_choose_double(is_steep, x, y));
    const double b = trivet_abs_f64(trivet_choose_double(is_steep, y, x));
    const int is_diagonal = (2.0 * a > b) | (a == (double)INFINITY);
    const double shrink = trivet_choose_double(b > 2.0, 0.5, 1.0);
    const double top = trivet_choose_double(is_diagonal, (a - b) * shrink, a);
    const double bottom = trivet_choose_double(is_diagonal, a * shrink + b * shrink, b);
    const double t = trivet_choose_double(a == b, 0.0, top / bottom);
    const double turned =
        trivet_flip_f64(trivet_choose_double(is_steep, -1.0, 1.0), trivet_bits_of_f64(x));
    const double axis = trivet_choose_double(is_steep, 2.0, 2.0 - 2.0 * turned);
    const double eighths = axis + trivet_choose_double(is_diagonal, turned, 0.0);
    return trivet_with_sign_f64(
        trivet_add_eighths_f64(eighths, turned * t, turned * trivet_atan_tail_f64(t)), y);
}

TRIVET_INLINE double trivet_atan(double x)
{
    const double size = trivet_abs_f64(x);
    const double top =
        trivet_choose_double(size > 2.0, -1.0, trivet_choose_double(size > 0.5, size - 1.0, size));
    const double bottom =
        trivet_choose_double(size > 2.0, size, trivet_choose_double(size > 0.5, size + 1.0, 1.0));
    const double eighths =
        trivet_choose_double(size > 2.0, 2.0, trivet_choose_double(size > 0.5, 1.0, 0.0));
    const double t = top / bottom;
    return trivet_with_sign_f64(trivet_add_eighths_f64(eighths, t, trivet_atan_tail_f64(t)), x);
}

#undef acos
#undef asin
#undef atan
#undef atan2
#define acos(x) trivet_acos(x)
#define asin(x) trivet_asin(x)
#define atan(x) trivet_atan(x)
#define atan2(y, x) trivet_atan2(y, x)

#endif
