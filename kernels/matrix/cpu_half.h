/* Vectors of f32 from 16-bit floats. */
#ifndef TRIVET_KERNELS_MATRIX_CPU_HALF_H
#define TRIVET_KERNELS_MATRIX_CPU_HALF_H

#include "kernels/matrix/cpu.h"
#include "kernels/matrix/cpu_vector.h"

typedef uint16_t halves __attribute__((vector_size(VECTOR_BYTES / 2)));

HELPER words as_words(halves narrow)
{
#if VECTOR_BYTES == 64
    return (words)_mm512_cvtepu16_epi32((__m256i)narrow);
#elif VECTOR_BYTES == 32
    return (words)_mm256_cvtepu16_epi32((__m128i)narrow);
#else
    return __builtin_convertvector(narrow, words);
#endif
}

HELPER words widen_f16(halves narrow)
{
#if VECTOR_BYTES > 16
    words wide;
    __asm__("vcvtph2ps %1, %0" : "=x"(wide) : "xm"(narrow));
    return wide;
#elif defined(__aarch64__)
    return (words)vcvt_f32_f16((float16x4_t)narrow);
#else
    typedef VECTOR_OF(int32_t) ints;
    typedef VECTOR_OF(float) floats;
    const words wide = as_words(narrow);
    const words size = (wide & 0x7fff) << 13;
    const words normal = size + ((127 - 15) << 23);
    const words denormal = (words)((floats)(normal + (1 << 23)) - 0x1p-14F);
    const words is_denormal = (words)((ints)size < 1 << 23);
    const words is_special = (words)((ints)size >= 31 << 23);
    return (wide & 0x8000) << 16 | (is_denormal & denormal) | (~is_denormal & normal) |
           (is_special & 0x7f800000);
#endif
}

HELPER words widen(halves narrow, bool is_bf16)
{
    return is_bf16 ? as_words(narrow) << 16 : widen_f16(narrow);
}

HELPER words load_halves(const uint16_t *from, bool is_bf16)
{
    halves narrow;
    memcpy(&narrow, from, sizeof narrow);
    return widen(narrow, is_bf16);
}

/* At most a vector. The other lanes are 0. */
HELPER words load_few_halves(const uint16_t *from, size_t count, bool is_bf16)
{
#if VECTOR_BYTES == 64
    return widen((halves)_mm256_maskz_loadu_epi16((__mmask16)((1U << count) - 1), from), is_bf16);
#else
    typedef uint32_t pairs __attribute__((vector_size(VECTOR_BYTES / 2)));
    const words whole = load_part(from, part_of(count * sizeof *from));
    const words is_odd_one = words_below((count + 1) / 2) & ~words_below(count / 2);
    const words both = whole | (is_odd_one & from[count - 1]);
    pairs lower;
    memcpy(&lower, &both, sizeof lower);
    return widen((halves)lower, is_bf16);
#endif
}

HELPER void widen_row(float *out, const uint16_t *in, size_t length, bool is_bf16)
{
    if (length < VECTOR_WORDS) {
        store_part(out, part_of(length * sizeof *out), load_few_halves(in, length, is_bf16));
        return;
    }
    const size_t ahead = trivet_min(length * sizeof *in, RECODED_AHEAD);
    const size_t last = length - VECTOR_WORDS;
    for (size_t i = 0; i < last; i += VECTOR_WORDS) {
        trivet_prefetch(in + i, ahead, 1);
        store_words(out + i, load_halves(in + i, is_bf16));
    }
    store_words(out + last, load_halves(in + last, is_bf16));
}

static inline void widen_rows(void *wide, trivet_rows in, bool is_bf16)
{
    float *out = wide;
    if (in.stride == in.length)
        in = (trivet_rows){in.first, 1, in.count * in.length};
    for (size_t r = 0; r < in.count; r++, out += in.length) {
        const uint16_t *row = (const uint16_t *)in.first + r * in.stride;
        if (is_bf16)
            widen_row(out, row, in.length, true);
        else
            widen_row(out, row, in.length, false);
    }
}

#endif
