/* Fixed-point numbers: an int64_t that counts units of 2 to the power -bits. Sums of them are
   exact, and so the same in any order. */

/* With no more bits than this, a denormal is less than half a unit, flushed or not. */
TRIVET_INLINE int trivet_fixed_bits(int bits)
{
    return bits < -64 ? -64 : bits > 124 ? 124 : bits;
}

TRIVET_INLINE float trivet_fixed_scale(int exponent)
{
    return trivet_from_bits((uint32_t)(127 + exponent) << 23);
}

/* Rounds to even, saturates, and takes NaN to 0. Adding 2^23 leaves a float no fraction. */
TRIVET_INLINE int64_t trivet_f32_to_fixed(float x, int bits)
{
    const float units = x * trivet_fixed_scale(trivet_fixed_bits(bits));
    const float size = trivet_abs(units);
    const float whole = size < 0x1p23f ? (size + 0x1p23f) - 0x1p23f : size;
    const int64_t count = (int64_t)(size < 0x1p63f ? whole : 0.0f);
    if (size >= 0x1p63f)
        return units < 0.0f ? INT64_MIN : INT64_MAX;
    return units < 0.0f ? -count : count;
}

TRIVET_INLINE float trivet_fixed_to_f32(int64_t units, int bits)
{
    return (float)units * trivet_fixed_scale(-trivet_fixed_bits(bits));
}

#if TRIVET_HAS_F64
TRIVET_INLINE int64_t trivet_f64_to_fixed(double x, int bits)
{
    const double units = x * (double)trivet_fixed_scale(trivet_fixed_bits(bits));
    const double size = units < 0.0 ? -units : units;
    const double whole = size < 0x1p52 ? (size + 0x1p52) - 0x1p52 : size;
    const int64_t count = (int64_t)(size < 0x1p63 ? whole : 0.0);
    if (size >= 0x1p63)
        return units < 0.0 ? INT64_MIN : INT64_MAX;
    return units < 0.0 ? -count : count;
}

TRIVET_INLINE double trivet_fixed_to_f64(int64_t units, int bits)
{
    return (double)units * (double)trivet_fixed_scale(-trivet_fixed_bits(bits));
}
#endif
