/* Box and Muller's method in double precision, from operations that every device rounds alike. */

/* For u in (0, 1]: with m near 1, log m = 2 atanh((m - 1) / (m + 1)). */
HELPER double TYPED(log_of_unit)(double u)
{
    const uint64_t root_half = 0x3fe6a09e667f3bcdUL;
    const uint64_t shifted = TYPED(bits_of)(u) + (0x3ff0000000000000UL - root_half);
    const double m = TYPED(from_bits)((shifted & 0xfffffffffffffUL) + root_half);
    const double s = (m - 1) / (m + 1);
    double series = 0;
    for (int k = 21; k >= 1; k -= 2)
        series = series * (s * s) + 1.0 / k;
    return 2 * s * series + (double)((int32_t)(shifted >> 52) - 1023) * 0x1.62e42fefa39efp-1;
}

/* The Taylor series of cos x if lowest is 1, and of sin x / x if it is 2, for |x| <= pi / 4. */
HELPER double TYPED(alternating_series)(double x, int lowest)
{
    double series = 1;
    for (int k = lowest + 16; k >= lowest; k -= 2)
        series = 1 - series * (x * x * (1.0 / (k * (k + 1))));
    return series;
}

/* The middle of one of 2^52 parts of (0, 1), exactly. AVX2 cannot convert integers of 64 bits. */
HELPER double TYPED(unit_of)(uint64_t bits)
{
    return TYPED(from_bits)(0x3ff0000000000000UL | bits >> 12) - (1 - 0x1p-53);
}

/* The angle's top bits give a place in a quarter turn, and its lowest two bits the quarter. */
HELPER void TYPED(normals_of)(double *normals, uint64_t radius_bits, uint64_t angle_bits)
{
    const double radius = sqrt(-2 * TYPED(log_of_unit)(TYPED(unit_of)(radius_bits)));
    const double x = (TYPED(unit_of)(angle_bits) - 0.5) * 0x1.921fb54442d18p0;
    const double sine = x * TYPED(alternating_series)(x, 2);
    const double cosine = TYPED(alternating_series)(x, 1);
    const double length = angle_bits & 2 ? -radius : radius;
    normals[0] = length * (angle_bits & 1 ? cosine : sine);
    normals[1] = length * (angle_bits & 1 ? -sine : cosine);
}
