/* Bit casts between floats and integers. */

TRIVET_INLINE uint32_t trivet_f32_to_bits(float value)
{
    union {
        float value;
        uint32_t bits;
    } trivet_both;
    trivet_both.value = value;
    return trivet_both.bits;
}

TRIVET_INLINE float trivet_bits_to_f32(uint32_t bits)
{
    union {
        float value;
        uint32_t bits;
    } trivet_both;
    trivet_both.bits = bits;
    return trivet_both.value;
}

#if TRIVET_HAS_F64
TRIVET_INLINE uint64_t trivet_f64_to_bits(double value)
{
    union {
        double value;
        uint64_t bits;
    } trivet_both;
    trivet_both.value = value;
    return trivet_both.bits;
}

TRIVET_INLINE double trivet_bits_to_f64(uint64_t bits)
{
    union {
        double value;
        uint64_t bits;
    } trivet_both;
    trivet_both.bits = bits;
    return trivet_both.value;
}
#endif
