/* Complex numbers of two doubles. complex32.h explains the methods. */
#if TRIVET_HAS_F64

#ifndef TRIVET_BASE_H
typedef struct trivet_cf64 {
    double re;
    double im;
} trivet_cf64;
#endif

TRIVET_INLINE trivet_cf64 trivet_cf64_of(double re, double im)
{
    trivet_cf64 z;
    z.re = re;
    z.im = im;
    return z;
}

TRIVET_INLINE double trivet_negate_f64(double x)
{
    return trivet_bits_to_f64(trivet_f64_to_bits(x) ^ (uint64_t)1 << 63);
}

TRIVET_INLINE double trivet_magnitude_f64(double x)
{
    return trivet_bits_to_f64(trivet_f64_to_bits(x) & ~(uint64_t)0 >> 1);
}

TRIVET_INLINE trivet_cf64 trivet_cf64_add(trivet_cf64 a, trivet_cf64 b)
{
    return trivet_cf64_of(a.re + b.re, a.im + b.im);
}

TRIVET_INLINE trivet_cf64 trivet_cf64_sub(trivet_cf64 a, trivet_cf64 b)
{
    return trivet_cf64_of(a.re - b.re, a.im - b.im);
}

TRIVET_INLINE trivet_cf64 trivet_cf64_mul(trivet_cf64 a, trivet_cf64 b)
{
    return trivet_cf64_of(a.re * b.re + trivet_negate_f64(a.im) * b.im, a.re * b.im + a.im * b.re);
}

TRIVET_INLINE trivet_cf64 trivet_cf64_div(trivet_cf64 a, trivet_cf64 b)
{
    const bool is_steep = trivet_magnitude_f64(b.re) < trivet_magnitude_f64(b.im);
    const double major = is_steep ? b.im : b.re;
    const double minor = is_steep ? trivet_negate_f64(b.re) : b.im;
    const double re = is_steep ? a.im : a.re;
    const double im = is_steep ? trivet_negate_f64(a.re) : a.im;
    const double ratio = minor / (major == 0 ? 1 : major);
    const double divisor = major + minor * ratio;
    return trivet_cf64_of((re + im * ratio) / divisor,
                          (im + trivet_negate_f64(re) * ratio) / divisor);
}

TRIVET_INLINE trivet_cf64 trivet_cf64_conj(trivet_cf64 z)
{
    return trivet_cf64_of(z.re, trivet_negate_f64(z.im));
}

TRIVET_INLINE trivet_cf64 trivet_cf64_scale(trivet_cf64 z, double factor)
{
    return trivet_cf64_of(z.re * factor, z.im * factor);
}

TRIVET_INLINE double trivet_cf64_norm(trivet_cf64 z)
{
    return z.re * z.re + z.im * z.im;
}

TRIVET_INLINE double trivet_cf64_abs(trivet_cf64 z)
{
    const double re = trivet_magnitude_f64(z.re);
    const double im = trivet_magnitude_f64(z.im);
    const double major = re < im ? im : re;
    const double factor = major > 0x1p400 ? 0x1p-700 : major < 0x1p-400 ? 0x1p700 : 1;
    const double inverse =
        trivet_bits_to_f64(((uint64_t)(2 * 1023) << 52) - trivet_f64_to_bits(factor));
    const double length = sqrt(trivet_cf64_norm(trivet_cf64_scale(z, factor))) * inverse;
    return ((re > DBL_MAX) | (im > DBL_MAX)) ? (double)INFINITY : length;
}

#endif
