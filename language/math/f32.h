/* What the float functions of this folder share. They follow the rules of language/math.h, and
   fit.py makes their polynomials. */

/* The sum of two floats, which holds more bits than one. */
typedef struct {
    float high;
    float low;
} trivet_wide;

TRIVET_INLINE float trivet_with_sign(float size, float of)
{
    return trivet_flip(trivet_abs(size), trivet_bits_of(of));
}

/* Exact if a is zero, or is at least as large as b. */
TRIVET_INLINE trivet_wide trivet_quick_sum(float a, float b)
{
    const trivet_wide sum = {a + b, b - ((a + b) - a)};
    return sum;
}

TRIVET_INLINE trivet_wide trivet_exact_sum(float a, float b)
{
    const float from_b = (a + b) - a;
    const trivet_wide sum = {a + b, (a - ((a + b) - from_b)) + (b - from_b)};
    return sum;
}

/* To about 34 bits. */
TRIVET_INLINE trivet_wide trivet_wide_product(trivet_wide a, trivet_wide b)
{
    const float a_top = trivet_high_half(a.high);
    const float b_top = trivet_high_half(b.high);
    const trivet_wide product = {a_top * b_top, ((a.high - a_top) + a.low) * (b.high + b.low) +
                                                    a_top * ((b.high - b_top) + b.low)};
    return product;
}

/* The inverse of b must be a normal number. */
TRIVET_INLINE trivet_wide trivet_wide_quotient(trivet_wide a, trivet_wide b)
{
    const float inverse = trivet_divf(1.0f, b.high + b.low);
    const float top = trivet_high_half((a.high + a.low) * inverse);
    const float b_top = trivet_high_half(b.high);
    const float rest = ((a.high - top * b_top) + a.low) - top * ((b.high - b_top) + b.low);
    const trivet_wide quotient = {top, rest * inverse};
    return quotient;
}

/* The nearest integer, or the even one of two, for a size that is not negative. */
TRIVET_INLINE float trivet_nearest_whole(float size)
{
    return trivet_choose(size < 0x1p23f, (size + 0x1p23f) - 0x1p23f, size);
}

/* Times 2 to the power n, from -252 to 254, given as n + TRIVET_ROUNDER. Each of two factors is a
 * normal number, so that a denormal result is rounded once. */
TRIVET_INLINE float trivet_scale(float x, float rounded)
{
    const uint32_t biased = trivet_bits_of(rounded) - trivet_bits_of(TRIVET_ROUNDER) + 254u;
    return x * trivet_from_bits(biased >> 1 << 23) *
           trivet_from_bits((biased - (biased >> 1)) << 23);
}
