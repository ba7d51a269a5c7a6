/* The bodies of kernels that numbers32.trv and numbers64.trv both have. Each result has a run of
   the output to itself, as long as the input. */
#define RESULT(k) out[(k) * LENGTH(a) + i]

#define SATURATE_TO_EVERY_TYPE(x) \
    RESULT(0) = (uint8_t)trivet_saturate_i8(x); \
    RESULT(1) = trivet_saturate_u8(x); \
    RESULT(2) = (uint16_t)trivet_saturate_i16(x); \
    RESULT(3) = trivet_saturate_u16(x); \
    RESULT(4) = (uint32_t)trivet_saturate_i32(x); \
    RESULT(5) = trivet_saturate_u32(x); \
    RESULT(6) = (uint64_t)trivet_saturate_i64(x); \
    RESULT(7) = trivet_saturate_u64(x);

#define BOUND(x, y, z) \
    RESULT(0) = min(x, y); \
    RESULT(1) = max(x, y); \
    RESULT(2) = clamp(x, y, z);
