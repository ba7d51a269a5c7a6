/* The two floats of 16 bits, which are stored but not computed in. Widening is exact. Narrowing
   rounds once, to even; a NaN keeps its sign and the top of its payload, and becomes quiet.
   No result depends on whether the device flushes denormals. */

#ifndef TRIVET_BASE_H
typedef struct trivet_f16 {
    uint16_t bits;
} trivet_f16;

typedef struct trivet_bf16 {
    uint16_t bits;
} trivet_bf16;
#endif

/* The bits without their last few, rounded to even. A carry rightly goes into the exponent. */
TRIVET_INLINE int32_t trivet_round_off(int32_t bits, int dropped)
{
    const uint32_t word = (uint32_t)bits;
    return (int32_t)((word + (1U << (dropped - 1)) - 1 + (word >> dropped & 1)) >> dropped);
}

TRIVET_INLINE float trivet_f16_to_f32(trivet_f16 x)
{
    const uint32_t sign = (uint32_t)(x.bits & 0x8000) << 16;
    const int32_t size = (x.bits & 0x7fff) << 13;
    const uint32_t special = sign | (uint32_t)size | 0x7f800000;
#if TRIVET_CUDA
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(x.bits));
    return value == value ? value : trivet_bits_to_f32(special);
#else
    const uint32_t normal = (uint32_t)size + ((127 - 15) << 23);
    const uint32_t denormal = trivet_f32_to_bits(trivet_bits_to_f32(normal + (1 << 23)) - 0x1p-14F);
    const uint32_t finite = sign | (size < 1 << 23 ? denormal : normal);
    return trivet_bits_to_f32(size < 31 << 23 ? finite : special);
#endif
}

TRIVET_INLINE trivet_f16 trivet_f32_to_f16(float x)
{
    const uint32_t sign = trivet_f32_to_bits(x) >> 16 & 0x8000;
    const int32_t size = (int32_t)(trivet_f32_to_bits(x) & 0x7fffffff);
    const int32_t quiet = 0x7e00 | (size >> 13 & 0x1ff);
    trivet_f16 result;
#if TRIVET_CUDA
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result.bits) : "f"(x));
    result.bits = x == x ? result.bits : (uint16_t)(sign | (uint32_t)quiet);
#else
    /* The last place of 0.5 is the least denormal, so this sum rounds to a count of those. */
    const int32_t denormal =
        (int32_t)trivet_f32_to_bits(trivet_bits_to_f32((uint32_t)size) + 0.5F) - (126 << 23);
    const int32_t normal = trivet_round_off(size, 13) - ((127 - 15) << 10);
    const int32_t number = size < (127 - 14) << 23 ? denormal : normal < 0x7c00 ? normal : 0x7c00;
    result.bits = (uint16_t)(sign | (uint32_t)(size > 0x7f800000 ? quiet : number));
#endif
    return result;
}

TRIVET_INLINE float trivet_bf16_to_f32(trivet_bf16 x)
{
    return trivet_bits_to_f32((uint32_t)x.bits << 16);
}

TRIVET_INLINE trivet_bf16 trivet_f32_to_bf16(float x)
{
    const uint32_t bits = trivet_f32_to_bits(x);
    const uint32_t rounded = bits + 0x7fff + (bits >> 16 & 1);
    trivet_bf16 result;
    result.bits = (uint16_t)((x == x ? rounded : bits | 0x400000) >> 16);
    return result;
}

#if TRIVET_HAS_F64
/* To a float of 16 bits with so many of them in its fraction. Of the double's lower word, all that
   matters is whether it is zero. */
TRIVET_INLINE uint16_t trivet_f64_to_half(double x, int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const int dropped = 20 - fraction_bits;
    const int32_t infinite = (2 * bias + 1) << fraction_bits;
    const uint64_t bits = trivet_f64_to_bits(x);
    const uint32_t upper = (uint32_t)(bits >> 32);
    const int32_t size = (int32_t)(upper & 0x7fffffff) | ((uint32_t)bits != 0);
    /* Its last place is the least denormal. */
    const double rounder = trivet_bits_to_f64((uint64_t)(1023 + 53 - bias - fraction_bits) << 52);
    const int32_t denormal =
        (int32_t)(uint32_t)trivet_f64_to_bits(trivet_bits_to_f64(bits << 1 >> 1) + rounder);
    const int32_t normal = trivet_round_off(size, dropped) - ((1023 - bias) << fraction_bits);
    const int32_t capped = normal < infinite ? normal : infinite;
    const int32_t number = size < (1024 - bias) << 20 ? denormal : capped;
    const int32_t quiet = infinite | ((size | 1 << 19) & 0xfffff) >> dropped;
    return (uint16_t)((upper >> 16 & 0x8000) | (uint32_t)(size > 0x7ff00000 ? quiet : number));
}

TRIVET_INLINE trivet_f16 trivet_f64_to_f16(double x)
{
    trivet_f16 result;
    result.bits = trivet_f64_to_half(x, 10);
    return result;
}

TRIVET_INLINE trivet_bf16 trivet_f64_to_bf16(double x)
{
    trivet_bf16 result;
    result.bits = trivet_f64_to_half(x, 7);
    return result;
}
#endif
