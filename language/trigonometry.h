/* Sine and cosine, under the same rules as math.h. */

/* An angle as quarter turns, and a rest of at most an eighth of a turn, in radians. */
typedef struct {
    uint32_t quarters;
    float rest;
} trivet_angle;

#define TRIVET_SMALL_ANGLE 400.0f

/* Takes off a multiple of pi / 2, in three parts whose first two products are exact. */
TRIVET_INLINE trivet_angle trivet_reduce_small(float size)
{
    const float rounded = size * 0.636619772f + TRIVET_ROUNDER;
    const float n = rounded - TRIVET_ROUNDER;
    const trivet_angle angle = {trivet_bits_of(rounded),
                                ((size - n * 0x1.922p0f) + n * 0x1.2aeep-18f) +
                                    n * 0x1.e973dcp-35f};
    return angle;
}

/* 32 bits of a string of bits, from the given place in words a to f. */
TRIVET_INLINE uint32_t trivet_window(uint32_t place, uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                                     uint32_t e, uint32_t f)
{
    const uint32_t past_1 = 0u - (place >= 32);
    const uint32_t past_2 = 0u - (place >= 64);
    const uint32_t past_3 = 0u - (place >= 96);
    const uint32_t past_4 = 0u - (place >= 128);
    const uint32_t high =
        a ^ (past_1 & (a ^ b)) ^ (past_2 & (b ^ c)) ^ (past_3 & (c ^ d)) ^ (past_4 & (d ^ e));
    const uint32_t low =
        b ^ (past_1 & (b ^ c)) ^ (past_2 & (c ^ d)) ^ (past_3 & (d ^ e)) ^ (past_4 & (e ^ f));
    return high << (place & 31) | low >> 1 >> (~place & 31);
}

TRIVET_INLINE uint32_t trivet_high_product(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* Multiplies in integers by just those bits of 2 / pi that matter (Payne and Hanek). */
TRIVET_INLINE trivet_angle trivet_reduce_large(float size)
{
    const uint32_t w1 = 0xa2f9836eu, w2 = 0x4e441529u, w3 = 0xfc2757d1u, w4 = 0xf534ddc0u;
    const uint32_t w5 = 0xdb629599u, w6 = 0x3c439041u, w7 = 0xfe5163abu;
    const uint32_t m = (trivet_bits_of(size) & 0x7fffffu) | 0x800000u;
    const uint32_t place = (trivet_bits_of(size) >> 23) - 120u;
    const uint32_t middle = trivet_window(place, w1, w2, w3, w4, w5, w6);
    /* Quarter turns in 2 bits, and 62 bits of fraction. */
    const uint32_t low =
        m * middle + trivet_high_product(m, trivet_window(place, w2, w3, w4, w5, w6, w7));
    const uint32_t high = m * trivet_window(place, 0, w1, w2, w3, w4, w5) +
                          trivet_high_product(m, middle) + (low < m * middle);
    /* The fraction's size, which is below a half, in pieces that a float holds exactly. */
    const uint32_t negative = 0u - (high >> 29 & 1);
    const uint32_t upper = (high ^ negative) & 0x1fffffffu;
    const uint32_t lower = low ^ negative;
    const float top = (float)(int32_t)(upper >> 17) * 0x1p-13f;
    const float next = (float)(int32_t)(upper & 0x1ffffu) * 0x1p-30f;
    const float last = (float)(int32_t)(lower >> 1) * 0x1p-61f;
    const float rest =
        top * 0x1.922p0f + (next * 0x1.921fb6p0f + (last * 0x1.921fb6p0f - top * 0x1.2aeef4p-18f));
    const trivet_angle angle = {(high + 0x20000000u) >> 30,
                                trivet_choose(size < INFINITY, trivet_flip(rest, negative), NAN)};
    return angle;
}

TRIVET_INLINE trivet_angle trivet_reduce_angle(float size)
{
    const int is_large = size > TRIVET_SMALL_ANGLE;
    trivet_angle angle = trivet_reduce_small(size);
    /* A GPU skips the long way; a vector goes both ways. */
    if (TRIVET_CPU || is_large) {
        const trivet_angle large = trivet_reduce_large(size);
        angle.quarters ^= (angle.quarters ^ large.quarters) & (0u - (uint32_t)is_large);
        angle.rest = trivet_choose(is_large, large.rest, angle.rest);
    }
    return angle;
}

/* The sine first, and the cosine second. */
TRIVET_INLINE trivet_pair trivet_sine_and_cosine(trivet_angle angle)
{
    const float r = angle.rest;
    const float z = r * r;
    const float sine = r + r * z * ((-0.000195184111f * z + 0.0083321901f) * z - 0.166666552f);
    const float cosine =
        1.0f + z * (((2.44306611e-05f * z - 0.00138873013f) * z + 0.0416666456f) * z - 0.5f);
    const int is_odd = (int)(angle.quarters & 1);
    const trivet_pair both = {
        trivet_flip(trivet_choose(is_odd, cosine, sine), angle.quarters << 30),
        trivet_flip(trivet_choose(is_odd, sine, cosine), (angle.quarters + 1) << 30)};
    return both;
}

TRIVET_INLINE float trivet_sinf(float x)
{
    return trivet_flip(trivet_sine_and_cosine(trivet_reduce_angle(trivet_abs(x))).first,
                       trivet_bits_of(x));
}

TRIVET_INLINE float trivet_cosf(float x)
{
    return trivet_sine_and_cosine(trivet_reduce_angle(trivet_abs(x))).second;
}
