/* The sine, cosine and tangent of doubles. */
#if TRIVET_HAS_F64

TRIVET_INLINE trivet_wide_f64 trivet_sine_of_rest_f64(trivet_angle_f64 angle)
{
    const double z = angle.high * angle.high;
    const double z4 = (z * z) * (z * z);
    double p = (-7.479862471995224e-13 * z + 1.6056146013832536e-10) * z - 2.5052085160255572e-08;
    p = p * z4 + trivet_cubic_f64(z, -0.16666666666666666, 0.008333333333333097,
                                  -0.0001984126984105176, 2.755731912623648e-06);
    const trivet_wide_f64 sine = {angle.high, angle.high * z * p + angle.low * (1.0 - 0.5 * z)};
    return sine;
}

TRIVET_INLINE trivet_wide_f64 trivet_cosine_of_rest_f64(trivet_angle_f64 angle)
{
    const double z = angle.high * angle.high;
    const double z4 = (z * z) * (z * z);
    double p = -1.1359080342494755e-11 * z + 2.0875711419316216e-09;
    p = p * z4 + trivet_cubic_f64(z, 0.041666666666666595, -0.0013888888888873457,
                                  2.4801587289115175e-05, -2.755731425691233e-07);
    trivet_wide_f64 cosine = trivet_quick_sum_f64(1.0, -0.5 * z);
    cosine.low += z * z * p - angle.high * angle.low;
    return cosine;
}

/* Takes the second if the count is odd. */
TRIVET_INLINE double trivet_by_parity_f64(uint64_t count, double if_even, double if_odd)
{
    const uint64_t difference = trivet_bits_of_f64(if_even) ^ trivet_bits_of_f64(if_odd);
    return trivet_from_bits_f64(trivet_bits_of_f64(if_even) ^ (difference & (0u - (count & 1))));
}

/* The sine, some quarter turns further on. */
TRIVET_INLINE double trivet_turned_sine_f64(trivet_angle_f64 angle, uint64_t more)
{
    const uint64_t quarters = trivet_bits_of_f64(angle.quarters) + more;
    const trivet_wide_f64 sine = trivet_sine_of_rest_f64(angle);
    const trivet_wide_f64 cosine = trivet_cosine_of_rest_f64(angle);
    return trivet_flip_f64(
        trivet_by_parity_f64(quarters, sine.high + sine.low, cosine.high + cosine.low),
        quarters << 62);
}

TRIVET_INLINE double trivet_sin(double x)
{
    return trivet_flip_f64(trivet_turned_sine_f64(trivet_reduce_angle_f64(trivet_abs_f64(x)), 0),
                           trivet_bits_of_f64(x));
}

TRIVET_INLINE double trivet_cos(double x)
{
    return trivet_turned_sine_f64(trivet_reduce_angle_f64(trivet_abs_f64(x)), 1);
}

TRIVET_INLINE double trivet_tan(double x)
{
    const trivet_angle_f64 angle = trivet_reduce_angle_f64(trivet_abs_f64(x));
    const uint64_t quarters = trivet_bits_of_f64(angle.quarters);
    const trivet_wide_f64 sine = trivet_sine_of_rest_f64(angle);
    const trivet_wide_f64 cosine = trivet_cosine_of_rest_f64(angle);
    const trivet_wide_f64 top = {trivet_by_parity_f64(quarters, sine.high, cosine.high),
                                 trivet_by_parity_f64(quarters, sine.low, cosine.low)};
    const trivet_wide_f64 bottom = {trivet_by_parity_f64(quarters, cosine.high, sine.high),
                                    trivet_by_parity_f64(quarters, cosine.low, sine.low)};
    const trivet_wide_f64 quotient = trivet_wide_quotient_f64(top, bottom);
    return trivet_flip_f64(quotient.high + quotient.low, trivet_bits_of_f64(x) ^ quarters << 63);
}

#undef cos
#undef sin
#undef tan
#define cos(x) trivet_cos(x)
#define sin(x) trivet_sin(x)
#define tan(x) trivet_tan(x)

#endif
