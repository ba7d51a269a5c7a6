/* Correctly rounded f32 quotients and roots, even where a device's own are a few places out. */
#if !TRIVET_OPENCL || !defined(TRIVET_REFINES_DIVISION)

TRIVET_INLINE float trivet_divf(float a, float b)
{
    return a / b;
}

TRIVET_INLINE float trivet_sqrtf(float x)
{
#if TRIVET_OPENCL
    return sqrt(x);
#else
    return sqrtf(x);
#endif
}

#else

/* These work on numbers near 1, where fma gives exact remainders and no denormal can arise. */

#define TRIVET_ONE_BITS 0x3f800000u
#define TRIVET_INFINITY_BITS 0x7f800000u
#define TRIVET_NAN_BITS 0x7fc00000u
#define TRIVET_FRACTION_MASK 0x7fffffu

typedef struct {
    float significand; /* from 1, and below 2 */
    int exponent;
} trivet_split;

/* For the bits of a positive, finite number. */
TRIVET_INLINE trivet_split trivet_split_bits(uint bits)
{
    const int shift = bits > TRIVET_FRACTION_MASK ? 0 : (int)clz(bits) - 8;
    trivet_split parts;
    parts.significand = as_float((bits << shift & TRIVET_FRACTION_MASK) | TRIVET_ONE_BITS);
    parts.exponent = (shift ? 1 - shift : (int)(bits >> 23)) - 127;
    return parts;
}

TRIVET_INLINE uint trivet_divide_bits(uint x, uint y)
{
    const trivet_split top = trivet_split_bits(x);
    const trivet_split bottom = trivet_split_bits(y);
    const float b = bottom.significand;
    const bool is_less = top.significand < b;
    const float a = is_less ? 2.0f * top.significand : top.significand;
    const int biased = top.exponent - bottom.exponent - is_less + 127;
    const float inverse = 1.0f / b;
    const float rough = a * inverse;
    const float near = fma(fma(-b, rough, a), inverse, rough);
    const uint below = as_uint(near) - (fma(-b, near, a) < 0.0f);
    const float rest = fma(-b, as_float(below), a) * 0x1p24f;
    /* The significand, a bit for one half of its last place, and one for anything more. */
    const uint whole =
        (below - TRIVET_ONE_BITS + 0x800000u) << 2 | (rest >= b ? 2u : 0u) | (rest != 0.0f);
    const int dropped = biased > 0 ? 2 : biased > -27 ? 3 - biased : 30;
    const uint rounded = (whole + (1u << (dropped - 1)) - 1 + (whole >> dropped & 1)) >> dropped;
    return biased > 254 ? TRIVET_INFINITY_BITS
                        : rounded + (biased > 0 ? (uint)(biased - 1) << 23 : 0u);
}

TRIVET_INLINE float trivet_divf(float a, float b)
{
    const uint x = as_uint(a) & 0x7fffffffu;
    const uint y = as_uint(b) & 0x7fffffffu;
    const uint sign = (as_uint(a) ^ as_uint(b)) & 0x80000000u;
    const bool is_huge = x == TRIVET_INFINITY_BITS || y == 0;
    const bool is_zero = x == 0 || y == TRIVET_INFINITY_BITS;
    if (x > TRIVET_INFINITY_BITS || y > TRIVET_INFINITY_BITS || (is_huge && is_zero))
        return as_float(TRIVET_NAN_BITS);
    return as_float(sign | (is_huge   ? TRIVET_INFINITY_BITS
                            : is_zero ? 0u
                                      : trivet_divide_bits(x, y)));
}

/* Tuckerman's test: r is the rounded root of m if r- * r < m <= r * r+. */
TRIVET_INLINE float trivet_sqrtf(float x)
{
    const uint bits = as_uint(x);
    if (bits << 1 == 0 || bits == TRIVET_INFINITY_BITS)
        return x;
    if (bits > TRIVET_INFINITY_BITS)
        return as_float(TRIVET_NAN_BITS);
    const trivet_split parts = trivet_split_bits(bits);
    const int odd = parts.exponent & 1;
    const float m = odd ? 2.0f * parts.significand : parts.significand;
    const float rough = sqrt(m);
    const float near = fma(fma(-rough, rough, m), 0.5f / rough, rough);
    const uint root = as_uint(near) - (fma(-as_float(as_uint(near) - 1), near, m) <= 0.0f) +
                      (fma(-as_float(as_uint(near) + 1), near, m) > 0.0f);
    return as_float(root + ((uint)((parts.exponent - odd) / 2) << 23));
}

#endif
