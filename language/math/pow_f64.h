/* Powers of doubles. */
#if TRIVET_HAS_F64

/* log x to about 65 bits, since the exponential multiplies its error by up to 745. */
TRIVET_INLINE trivet_wide_f64 trivet_long_log_f64(double x)
{
    const trivet_log_parts_f64 parts = trivet_split_exponent_f64(x);
    const trivet_wide_f64 f = {parts.m - 1.0, -0.0};
    const trivet_wide_f64 s = trivet_log_ratio_f64(f);
    const trivet_wide_f64 square = {s.high * s.high, s.low * (2.0 * s.high + s.low)};
    const double z = square.high + square.low;
    const double z4 = (z * z) * (z * z);
    double p = trivet_cubic_f64(z, 0.1538455486183784, 0.13336386262319333, 0.1167355852602356,
                                0.1199856888229398);
    p = p * z4 + trivet_cubic_f64(z, 0.39999999999999974, 0.2857142857144668, 0.22222222217218018,
                                  0.18181818903897076);
    trivet_wide_f64 factor = trivet_quick_sum_f64(0x1.5555555555555p-1, z * p);
    factor.low += 0x1.5555555555555p-55;
    const trivet_wide_f64 cubic =
        trivet_wide_product_f64(trivet_wide_product_f64(s, square), factor);
    const trivet_wide_f64 linear =
        trivet_quick_sum_f64(parts.exponent * TRIVET_LN2_HIGH_F64, 2.0 * s.high);
    trivet_wide_f64 sum = trivet_quick_sum_f64(linear.high, cubic.high);
    sum.low += (linear.low + cubic.low) + (2.0 * s.low + parts.exponent * TRIVET_LN2_LOW_F64);
    return sum;
}

TRIVET_INLINE double trivet_pow(double x, double y)
{
    const double base = trivet_abs_f64(x);
    const double size = trivet_abs_f64(y);
    /* Past this, every base but 1 overflows or vanishes. */
    const trivet_wide_f64 power = {
        trivet_choose_double(size > 0x1p64, trivet_with_sign_f64(0x1p64, y), y), -0.0};
    const trivet_wide_f64 product = trivet_wide_product_f64(power, trivet_long_log_f64(base));
    const double rough = product.high + product.low;
    double result = trivet_exp_joined_f64(trivet_exp_parts_of_f64(product.high, product.low));
    result = trivet_choose_double(trivet_abs_f64(rough) > 800.0,
                                  trivet_choose_double(rough > 0.0, (double)INFINITY, 0.0), result);
    result = trivet_choose_double(base == 0.0, trivet_choose_double(y < 0.0, (double)INFINITY, 0.0),
                                  result);
    result = trivet_choose_double(base == (double)INFINITY,
                                  trivet_choose_double(y < 0.0, 0.0, (double)INFINITY), result);
    const int is_whole = trivet_nearest_whole_f64(size) == size;
    const int is_odd = is_whole & (2.0 * trivet_nearest_whole_f64(0.5 * size) != size);
    result = trivet_choose_double(is_odd, trivet_with_sign_f64(result, x), result);
    result = trivet_choose_double(((x < 0.0) & (base < (double)INFINITY) & !is_whole) | (x != x) |
                                      (y != y),
                                  (double)NAN, result);
    return trivet_choose_double((y == 0.0) | (x == 1.0), 1.0, result);
}

#undef pow
#define pow(x, y) trivet_pow(x, y)

#endif
