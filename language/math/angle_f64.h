/* Takes a multiple of pi / 2 off any double, and leaves 60 or more correct bits. */
#if TRIVET_HAS_F64

#define TRIVET_SMALL_ANGLE_F64 0x1p20

/* Whole quarter turns, plus TRIVET_ROUNDER_F64, and a rest of at most an eighth, in radians. */
typedef struct {
    double quarters;
    double high;
    double low;
} trivet_angle_f64;

/* 1 / (2 pi) in signed digits of 26 bits. Each entry is a digit, with the next as its fraction. */
CONSTANT double trivet_turn_digits[46] = {0x0p+0,
                                          0x1.45f306p-3,
                                          0x1.45f306dc9c88p+23,
                                          0x1.b9391054a7f08p+24,
                                          0x1.529fc2757d1f4p+24,
                                          0x1.d5f47d4d37704p+24,
                                          0x1.34ddc0db62958p+24,
                                          -0x1.24eb53361de38p+23,
                                          0x1.93c439041fe5p+24,
                                          0x1.07f9458eaf7cp+20,
                                          0x1.63abdebbc561cp+24,
                                          -0x1.10ea79236e47p+24,
                                          -0x1.1b7238b7b6458p+23,
                                          -0x1.6f6c8b47fe6dcp+24,
                                          -0x1.1ff9b6d115f64p+24,
                                          0x1.77504e8c90e8p+23,
                                          0x1.1921cfe1deb1cp+24,
                                          -0x1.e214e34ed659p+22,
                                          0x1.62534e7dd1048p+23,
                                          0x1.f74411afa976p+23,
                                          -0x1.415a28976f63p+23,
                                          -0x1.2edec598e3f64p+24,
                                          0x1.9c7026b45f7e4p+24,
                                          -0x1.2e8206fb19b8cp+24,
                                          0x1.3991d6398354p+20,
                                          0x1.8e60d4ce7d274p+24,
                                          -0x1.8c16c6f740e88p+23,
                                          -0x1.ee81d1081b5fp+24,
                                          -0x1.036be27003b4p+21,
                                          -0x1.3801da00087e8p+24,
                                          -0x1.0fd33f8086p+13,
                                          -0x1.9fc04343b9d28p+24,
                                          -0x1.0ee74a5f592ep+24,
                                          -0x1.7d64b824b2604p+24,
                                          -0x1.25930261b06ap+23,
                                          -0x1.86c1a7b24586p+23,
                                          0x1.36e9e8c7ecd4p+23,
                                          0x1.8fd9a797fa8b4p+24,
                                          -0x1.a015d28ad8454p+24,
                                          0x1.d49eeb1faf97cp+24,
                                          0x1.faf97c5ecf42p+22,
                                          0x1.7b3d0739f78ap+22,
                                          -0x1.8c10eb5ada2bp+23,
                                          0x1.4a4ba9afed7ecp+24,
                                          -0x1.404a04ee072a4p+24,
                                          0x1.1f8d5d085603p+22};

/* pi / 2 is in four parts, of which the first three give exact products. */
TRIVET_INLINE trivet_angle_f64 trivet_reduce_small_f64(double size)
{
    const double rounded = size * 0x1.45f306dc9c883p-1 + TRIVET_ROUNDER_F64;
    const double n = rounded - TRIVET_ROUNDER_F64;
    const trivet_wide_f64 first =
        trivet_quick_sum_f64(size - n * 0x1.921fb544p0, n * -0x1.0b4611a6p-34);
    const trivet_wide_f64 second = trivet_quick_sum_f64(first.high, n * -0x1.3198a2ep-69);
    const trivet_angle_f64 angle = {rounded, second.high,
                                    (first.low + second.low) - n * 0x1.b839a252049c1p-104};
    return angle;
}

/* The nearest integer, and 2^26 times what is left. */
TRIVET_INLINE trivet_wide_f64 trivet_two_digits_f64(double x)
{
    const double whole = (x + TRIVET_ROUNDER_F64) - TRIVET_ROUNDER_F64;
    const trivet_wide_f64 digits = {whole, (x - whole) * 0x1p26};
    return digits;
}

/* Long multiplication by just those digits that matter (Payne and Hanek). The size has three
   digits, so each column's sum is exact. Earlier columns are whole turns, and later ones come to
   2^-130, while no double is within 2^-64 of a whole number of quarter turns. */
TRIVET_INLINE trivet_angle_f64 trivet_reduce_large_f64(double size)
{
    /* The exponent divided by 26. gcc gathers only by an index that is as wide as the element. */
    const uint64_t place = ((trivet_bits_of_f64(size) >> 52) - 1023) * 2521 >> 16;
    const trivet_wide_f64 upper =
        trivet_two_digits_f64(size * trivet_from_bits_f64((1023 - 26 * place) << 52));
    const trivet_wide_f64 lower = trivet_two_digits_f64(upper.low);
    const trivet_wide_f64 a = trivet_two_digits_f64(trivet_turn_digits[place]);
    const trivet_wide_f64 b = trivet_two_digits_f64(trivet_turn_digits[place + 2]);
    const trivet_wide_f64 c = trivet_two_digits_f64(trivet_turn_digits[place + 4]);
    const trivet_wide_f64 d = trivet_two_digits_f64(trivet_turn_digits[place + 6]);
    const double column_1 = upper.high * b.high + lower.high * a.low + lower.low * a.high;
    const double column_2 = upper.high * b.low + lower.high * b.high + lower.low * a.low;
    const double column_3 = upper.high * c.high + lower.high * b.low + lower.low * b.high;
    const double column_4 = upper.high * c.low + lower.high * c.high + lower.low * b.low;
    const double column_5 = upper.high * d.high + lower.high * c.low + lower.low * c.high;
    const double column_6 = upper.high * d.low + lower.high * d.high + lower.low * c.low;
    const double quarters =
        trivet_two_digits_f64(column_1 * 0x1p-26).low * 0x1p-24 + column_2 * 0x1p-50;
    const double rounded = quarters + TRIVET_ROUNDER_F64;
    const trivet_wide_f64 first =
        trivet_quick_sum_f64(quarters - (rounded - TRIVET_ROUNDER_F64), column_3 * 0x1p-76);
    const trivet_wide_f64 second = trivet_quick_sum_f64(first.high, column_4 * 0x1p-102);
    const trivet_wide_f64 fraction = {second.high, (first.low + second.low) +
                                                       (column_5 * 0x1p-128 + column_6 * 0x1p-154)};
    const trivet_wide_f64 quarter_turn = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};
    const trivet_wide_f64 rest = trivet_wide_product_f64(fraction, quarter_turn);
    const trivet_wide_f64 tidy = trivet_quick_sum_f64(rest.high, rest.low);
    const trivet_angle_f64 angle = {rounded, tidy.high, tidy.low};
    return angle;
}

TRIVET_INLINE trivet_angle_f64 trivet_reduce_angle_f64(double size)
{
    const int is_large = size > TRIVET_SMALL_ANGLE_F64;
    trivet_angle_f64 angle = trivet_reduce_small_f64(size);
    /* A GPU skips the long way; a vector goes both ways. */
    if (TRIVET_CPU || is_large) {
        const trivet_angle_f64 large =
            trivet_reduce_large_f64(trivet_choose_double(is_large, size, TRIVET_SMALL_ANGLE_F64));
        angle.quarters = trivet_choose_double(is_large, large.quarters, angle.quarters);
        angle.high = trivet_choose_double(is_large, large.high, angle.high);
        angle.low = trivet_choose_double(is_large, large.low, angle.low);
    }
    return angle;
}

#endif
