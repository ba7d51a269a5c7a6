/* Complex numbers of two floats. Every product is rounded before it is added. */

/* By default clang passes a struct of two floats as a vector, even to an inlined function, and then
   cannot vectorise the loop around the call. This holds for the source's own helpers too. */
#if TRIVET_CPU && defined(__clang__) && defined(__x86_64__) && !defined(_WIN32)
#undef TRIVET_CONVENTION
#define TRIVET_CONVENTION __attribute__((regcall))
#endif

#ifndef TRIVET_BASE_H
typedef struct trivet_cf32 {
    float re;
    float im;
} trivet_cf32;
#endif

TRIVET_INLINE trivet_cf32 trivet_cf32_of(float re, float im)
{
    trivet_cf32 z;
    z.re = re;
    z.im = im;
    return z;
}

/* Through the bits, so that no compiler sees a difference beside a sum: gcc 12 fuses such a pair
   with its products as it vectorises. */
TRIVET_INLINE float trivet_negate_f32(float x)
{
    return trivet_bits_to_f32(trivet_f32_to_bits(x) ^ (uint32_t)1 << 31);
}

TRIVET_INLINE float trivet_magnitude_f32(float x)
{
    return trivet_bits_to_f32(trivet_f32_to_bits(x) & ~(uint32_t)0 >> 1);
}

TRIVET_INLINE trivet_cf32 trivet_cf32_add(trivet_cf32 a, trivet_cf32 b)
{
    return trivet_cf32_of(a.re + b.re, a.im + b.im);
}

TRIVET_INLINE trivet_cf32 trivet_cf32_sub(trivet_cf32 a, trivet_cf32 b)
{
    return trivet_cf32_of(a.re - b.re, a.im - b.im);
}

TRIVET_INLINE trivet_cf32 trivet_cf32_mul(trivet_cf32 a, trivet_cf32 b)
{
    return trivet_cf32_of(a.re * b.re + trivet_negate_f32(a.im) * b.im, a.re * b.im + a.im * b.re);
}

/* Smith's method, which squares nothing. Both numbers are first multiplied by -i if that makes
   the divisor's real part the greater. */
TRIVET_INLINE trivet_cf32 trivet_cf32_div(trivet_cf32 a, trivet_cf32 b)
{
    const bool is_steep = trivet_magnitude_f32(b.re) < trivet_magnitude_f32(b.im);
    const float major = is_steep ? b.im : b.re;
    const float minor = is_steep ? trivet_negate_f32(b.re) : b.im;
    const float re = is_steep ? a.im : a.re;
    const float im = is_steep ? trivet_negate_f32(a.re) : a.im;
    const float ratio = trivet_divf(minor, major == 0 ? 1 : major);
    const float divisor = major + minor * ratio;
    return trivet_cf32_of(trivet_divf(re + im * ratio, divisor),
                          trivet_divf(im + trivet_negate_f32(re) * ratio, divisor));
}

TRIVET_INLINE trivet_cf32 trivet_cf32_conj(trivet_cf32 z)
{
    return trivet_cf32_of(z.re, trivet_negate_f32(z.im));
}

TRIVET_INLINE trivet_cf32 trivet_cf32_scale(trivet_cf32 z, float factor)
{
    return trivet_cf32_of(z.re * factor, z.im * factor);
}

TRIVET_INLINE float trivet_cf32_norm(trivet_cf32 z)
{
    return z.re * z.re + z.im * z.im;
}

/* A power of two first brings the parts to where their squares are in range. */
TRIVET_INLINE float trivet_cf32_abs(trivet_cf32 z)
{
    const float re = trivet_magnitude_f32(z.re);
    const float im = trivet_magnitude_f32(z.im);
    const float major = re < im ? im : re;
    const float factor = major > 0x1p40F ? 0x1p-100F : major < 0x1p-40F ? 0x1p100F : 1;
    const float inverse =
        trivet_bits_to_f32(((uint32_t)(2 * 127) << 23) - trivet_f32_to_bits(factor));
    const float length = trivet_sqrtf(trivet_cf32_norm(trivet_cf32_scale(z, factor))) * inverse;
    return ((re > FLT_MAX) | (im > FLT_MAX)) ? INFINITY : length;
}
