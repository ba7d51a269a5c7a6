/* Products of floats. */
#include "kernels/matrix/cpu.h"

#include "kernels/matrix/cpu_vector.h"
#include "kernels/matrix/fma.h"
#include "kernels/matrix/order.h"

typedef VECTOR_OF(float) floats;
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

HELPER words widen_f16(halves narrow, bool has_instruction)
{
#if VECTOR_BYTES == 64
    (void)has_instruction;
    return (words)_mm512_cvtph_ps((__m256i)narrow);
#elif defined(__aarch64__)
    (void)has_instruction;
    return (words)vcvt_f32_f16((float16x4_t)narrow);
#else
    words wide;
    if (VECTOR_BYTES == 32 && has_instruction) {
#if VECTOR_BYTES == 32
        __asm__("vcvtph2ps %1, %0" : "=x"(wide) : "x"(narrow));
        return wide;
#endif
    }
    typedef VECTOR_OF(int32_t) ints;
    wide = as_words(narrow);
    const words size = (wide & 0x7fff) << 13;
    const words normal = size + ((127 - 15) << 23);
    const words denormal = (words)((floats)(normal + (1 << 23)) - 0x1p-14F);
    const words is_denormal = (words)((ints)size < 1 << 23);
    const words is_special = (words)((ints)size >= 31 << 23);
    return (wide & 0x8000) << 16 | (is_denormal & denormal) | (~is_denormal & normal) |
           (is_special & 0x7f800000);
#endif
}

HELPER words widened(halves narrow, bool is_bf16, bool has_instruction)
{
    return is_bf16 ? as_words(narrow) << 16 : widen_f16(narrow, has_instruction);
}

HELPER void widen_row(float *out, const uint16_t *in, size_t length, bool is_bf16,
                      bool has_instruction)
{
    halves narrow = {0};
    if (length < VECTOR_WORDS) {
        for (size_t i = 0; i < length; i++)
            narrow[i] = in[i];
        store_part(out, part_of(length * sizeof(float)), widened(narrow, is_bf16, has_instruction));
        return;
    }
    const size_t ahead = trivet_min(length * sizeof *in, RECODED_AHEAD);
    for (size_t i = 0; i < length - VECTOR_WORDS; i += VECTOR_WORDS) {
        trivet_prefetch(in + i, ahead, 1);
        memcpy(&narrow, in + i, sizeof narrow);
        store_words(out + i, widened(narrow, is_bf16, has_instruction));
    }
    memcpy(&narrow, in + length - VECTOR_WORDS, sizeof narrow);
    store_words(out + length - VECTOR_WORDS, widened(narrow, is_bf16, has_instruction));
}

static void widen_rows(float *out, trivet_rows in, bool is_bf16)
{
    const bool has_instruction = VECTOR_BYTES == 32 && trivet_cpu_has(TRIVET_CPU_F16C);
    if (in.stride == in.length)
        in = (trivet_rows){in.first, 1, in.count * in.length};
    for (size_t r = 0; r < in.count; r++, out += in.length) {
        const uint16_t *row = (const uint16_t *)in.first + r * in.stride;
        if (is_bf16)
            widen_row(out, row, in.length, true, false);
        else if (has_instruction)
            widen_row(out, row, in.length, false, true);
        else
            widen_row(out, row, in.length, false, false);
    }
}

/* In software, a fused multiply-add is too large to inline, and too slow to need special loops. */
#if HAS_FMA
#define FMA_HELPER HELPER
#else
#define FMA_HELPER static __attribute__((noinline))
#endif

#define HAS_SEALS 0
#define HAS_TALL_TILES (LOOSE_TILE_ROWS > 4 && HAS_FMA)
#define TYPED_SET TRIVET_FLOAT_TYPES
#define TYPED_FILE "kernels/matrix/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_matrix_code TRIVET_THIS_ISA(trivet_matrix_cpu) = {TYPED_TABLE(&steps)};
