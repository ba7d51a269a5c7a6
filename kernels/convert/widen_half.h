/* From the bits of an f16 or a bf16, exactly on every device. */

HELPER float TYPED(widened)(uint16_t bits, int is_bf16)
{
    const trivet_f16 f16 = {bits};
    const trivet_bf16 bf16 = {bits};
    return is_bf16 ? trivet_bf16_to_f32(bf16) : trivet_f16_to_f32(f16);
}

#if T_FLOAT && T_BITS == 64

/* By its bits, since a device's cast may flush a denormal or change a NaN. */
HELPER double TYPED(double_of_half)(uint16_t bits, int is_bf16)
{
    const float x = TYPED(widened)(bits, is_bf16);
    const int32_t size = (int32_t)(trivet_f32_to_bits(x) & 0x7fffffff);
    const int32_t normal = (size >> 3) + ((size < 0x7f800000 ? 1023 - 127 : 2047 - 255) << 20);
    const int32_t denormal =
        (int32_t)(trivet_f32_to_bits((float)size) >> 3) + ((1023 - 127 - 149) << 20);
    const uint32_t upper = (uint32_t)(size >= 1 << 23 ? normal : size ? denormal : 0);
    return trivet_bits_to_f64((uint64_t)(upper | (uint32_t)(bits >> 15) << 31) << 32);
}

#endif
