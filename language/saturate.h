/* Casts to integers that stop at the ends of the type. As a cast does, they drop a fraction.
   NaN gives 0. Results of up to 32 bits are worked out in 32, which suits vectors and GPUs. */

/* clang-format off */
#define TRIVET_SATURATE_INTEGER(name, result, type, suffix, from_signed) \
    TRIVET_INLINE result TRIVET_OVERLOAD(name, suffix)(type x, int bits, int is_signed) \
    { \
        const int own_bits = 8 * (int)sizeof x; \
        const int spare_bits = (own_bits - (from_signed)) - (bits - is_signed); \
        const type own_high = (type)(~(uint64_t)0 >> (64 - own_bits + (from_signed))); \
        const type high = own_high >> (spare_bits > 0 ? spare_bits : 0); \
        const type low = (from_signed) && is_signed ? ~high : 0; \
        const type above = x > low ? x : low; \
        return (result)(above < high ? above : high); \
    }

/* Top is the greatest float below the end of the range, or the greatest integer if that is one. */
#define TRIVET_SATURATE_FLOAT(name, result, signed_result, type, suffix, precision) \
    TRIVET_INLINE result TRIVET_OVERLOAD(name, suffix)(type x, int bits, int is_signed) \
    { \
        const int digits = bits - is_signed; \
        const result high = ~(result)0 >> (8 * (int)sizeof(result) - digits); \
        const int lost = digits > (precision) ? digits - (precision) : 0; \
        const type top = (type)(high >> lost << lost); \
        const type low = is_signed ? (type)(signed_result)~high : 0; \
        const type number = !is_signed || x == x ? x : 0; \
        const type above = number > low ? number : low; \
        const type within = above < top ? above : top; \
        const result whole = digits < 8 * (int)sizeof(result) ? (result)(signed_result)within \
                                                              : (result)within; \
        return lost && x > top ? high : whole; \
    }

#define TRIVET_SATURATE_INTEGERS(type, suffix, is_signed) \
    TRIVET_SATURATE_INTEGER(trivet_saturate_in_32, uint32_t, type, suffix, is_signed) \
    TRIVET_SATURATE_INTEGER(trivet_saturate_in_64, uint64_t, type, suffix, is_signed)
#define TRIVET_SATURATE_FLOATS(type, suffix, precision) \
    TRIVET_SATURATE_FLOAT(trivet_saturate_in_32, uint32_t, int32_t, type, suffix, precision) \
    TRIVET_SATURATE_FLOAT(trivet_saturate_in_64, uint64_t, int64_t, type, suffix, precision)
TRIVET_FOR_INTEGERS(TRIVET_SATURATE_INTEGERS)
TRIVET_FOR_FLOATS(TRIVET_SATURATE_FLOATS)
/* clang-format on */

#define trivet_saturate_i8(x) ((int8_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 8, 1))
#define trivet_saturate_u8(x) ((uint8_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 8, 0))
#define trivet_saturate_i16(x) ((int16_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 16, 1))
#define trivet_saturate_u16(x) ((uint16_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 16, 0))
#define trivet_saturate_i32(x) ((int32_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 32, 1))
#define trivet_saturate_u32(x) ((uint32_t)TRIVET_PICK(trivet_saturate_in_32, x)(x, 32, 0))
#define trivet_saturate_i64(x) ((int64_t)TRIVET_PICK(trivet_saturate_in_64, x)(x, 64, 1))
#define trivet_saturate_u64(x) ((uint64_t)TRIVET_PICK(trivet_saturate_in_64, x)(x, 64, 0))
