/* Samples in global memory, as floats. A type is a trivet_type, one of TRIVET_SAMPLE_TYPES. */
#ifndef TRIVET_KERNELS_IMAGE_GPU_SAMPLES_H
#define TRIVET_KERNELS_IMAGE_GPU_SAMPLES_H

#include "kernels/image/gpu_specialise.h"
#include "language/types.h"

#define TYPE_NUMBER(name, constant, number, kind, size, alignment, storage, compute, fraction)     \
    TYPE_##constant = (number),
enum {
    TRIVET_TYPES(TYPE_NUMBER) TYPE_END
};

HELPER int size_of(int type)
{
    return type == TYPE_U8 ? 1 : type == TYPE_U16 ? 2 : 4;
}

/* Four samples, which move as one if they are aligned to their total size. In OpenCL it is a
   vector, since Mesa's compiler copies a struct or a union into an array wrongly. */
#if TRIVET_CUDA
typedef union {
    uint4 bits;
    float at[4];
} quad;
#define LANE(q, i) (q).at[i]
#define WHOLE(q) (q).bits
#else
typedef float4 quad;
#define LANE(q, i) ((float *)&(q))[i]
#define WHOLE(q) (q)
#endif

HELPER bool has_aligned_quads(GLOBAL const uint8_t *first, trivet_index row_bytes, int type)
{
    return (((size_t)first | (size_t)row_bytes) & (4 * size_of(type) - 1)) == 0;
}

/* Adding 2^23 moves a small whole number into a float's low bits, and rounds it to even. A GPU
   does that several times faster than it converts. */
#define WHOLE_BIAS 8388608.0f
#define WHOLE_BIAS_BITS 0x4b000000u

HELPER float from_whole(uint32_t whole)
{
    return trivet_bits_to_f32(WHOLE_BIAS_BITS | whole) - WHOLE_BIAS;
}

/* The result is in the low 16 bits. */
HELPER uint32_t to_whole(float value, int type)
{
    return trivet_f32_to_bits(trivet_clamp_f32(value, 0.0f, type == TYPE_U8 ? 255.0f : 65535.0f) +
                              WHOLE_BIAS);
}

HELPER uint8_t to_byte(float value)
{
#if TRIVET_CUDA
    /* One instruction, in a unit that these kernels otherwise leave idle. */
    uint32_t whole;
    asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(whole) : "f"(value));
    return (uint8_t)whole;
#else
    return (uint8_t)to_whole(value, TYPE_U8);
#endif
}

HELPER float load_sample(GLOBAL const uint8_t *place, int type)
{
    if (type == TYPE_F32)
        return *(GLOBAL const float *)place;
    return from_whole(type == TYPE_U8 ? *place : *(GLOBAL const uint16_t *)place);
}

HELPER void store_sample(GLOBAL uint8_t *place, int type, float value)
{
    if (type == TYPE_F32)
        *(GLOBAL float *)place = value;
    else if (type == TYPE_U16)
        *(GLOBAL uint16_t *)place = (uint16_t)to_whole(value, TYPE_U16);
    else
        *place = to_byte(value);
}

/* A sample's bits, with no arithmetic. */
HELPER uint32_t load_bits(GLOBAL const uint8_t *row, int sample, int type)
{
    return type == TYPE_U8    ? row[sample]
           : type == TYPE_U16 ? ((GLOBAL const uint16_t *)row)[sample]
                              : ((GLOBAL const uint32_t *)row)[sample];
}

HELPER void store_bits(GLOBAL uint8_t *row, int sample, int type, uint32_t bits)
{
    if (type == TYPE_U8)
        row[sample] = (uint8_t)bits;
    else if (type == TYPE_U16)
        ((GLOBAL uint16_t *)row)[sample] = (uint16_t)bits;
    else
        ((GLOBAL uint32_t *)row)[sample] = bits;
}

HELPER quad unpack_bytes(uint32_t packed)
{
    quad q;
    FOR_UNROLLED (int i = 0; i < 4; i++) {
#if TRIVET_CUDA
        LANE(q, i) = __uint_as_float(__byte_perm(packed, WHOLE_BIAS_BITS, 0x7650 + i)) - WHOLE_BIAS;
#else
        LANE(q, i) = from_whole(packed >> 8 * i & 0xff);
#endif
    }
    return q;
}

HELPER quad unpack_u16(uint64_t packed)
{
    quad q;
    FOR_UNROLLED (int i = 0; i < 4; i++) {
        LANE(q, i) = from_whole((uint32_t)(packed >> 16 * i) & 0xffff);
    }
    return q;
}

HELPER quad load_quad(GLOBAL const uint8_t *place, int type)
{
    if (type == TYPE_U8)
        return unpack_bytes(*(GLOBAL const uint32_t *)place);
    if (type == TYPE_U16)
        return unpack_u16(*(GLOBAL const uint64_t *)place);
    quad q;
    WHOLE(q) = WHOLE(*(GLOBAL const quad *)place);
    return q;
}

HELPER void store_quad(GLOBAL uint8_t *place, int type, quad q)
{
    if (type == TYPE_F32) {
        WHOLE(*(GLOBAL quad *)place) = WHOLE(q);
    } else if (type == TYPE_U16) {
        uint64_t packed = 0;
        FOR_UNROLLED (int i = 0; i < 4; i++)
            packed |= (uint64_t)(to_whole(LANE(q, i), TYPE_U16) & 0xffff) << 16 * i;
        *(GLOBAL uint64_t *)place = packed;
    } else {
        uint32_t packed = 0;
        FOR_UNROLLED (int i = 0; i < 4; i++)
            packed |= (uint32_t)to_byte(LANE(q, i)) << 8 * i;
        *(GLOBAL uint32_t *)place = packed;
    }
}

#endif
