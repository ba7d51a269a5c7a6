/* Transposes in registers. A square has 16 bytes of each row, and an AVX vector holds two squares
   that are one below the other, so that no shuffle need cross its middle. */
#include "kernels/matrix/cpu.h"

#include "kernels/matrix/cpu_vector.h"

enum {
    SQUARE_BYTES = 16
};

#if defined(__AVX2__)
#define SQUARES 2
#define INTERLEAVE(half, bits, a, b) _mm256_unpack##half##_epi##bits(a, b)
typedef __m256i row;
#elif defined(__SSE2__)
#define SQUARES 1
#define INTERLEAVE(half, bits, a, b) _mm_unpack##half##_epi##bits(a, b)
typedef __m128i row;
#elif defined(__aarch64__)
#define SQUARES 1
#define ZIP_lo(bits) vzip1q_u##bits
#define ZIP_hi(bits) vzip2q_u##bits
#define INTERLEAVE(half, bits, a, b)                                                               \
    (row) ZIP_##half(bits)((__typeof__(vdupq_n_u##bits(0)))(a), (__typeof__(vdupq_n_u##bits(0)))(b))
typedef uint8x16_t row;
#else
#define SQUARES 0
#endif

#if SQUARES > 0

#define INTERLEAVE_ELEMENTS(half, size, a, b)                                                      \
    ((size) == 1   ? INTERLEAVE(half, 8, a, b)                                                     \
     : (size) == 2 ? INTERLEAVE(half, 16, a, b)                                                    \
     : (size) == 4 ? INTERLEAVE(half, 32, a, b)                                                    \
                   : INTERLEAVE(half, 64, a, b))

/* Strides are in bytes. The second square is so many rows below the first, and may overlap it. */
HELPER void transpose_squares(char *out, size_t out_stride, const char *in, size_t in_stride,
                              size_t size, size_t second)
{
    const size_t side = SQUARE_BYTES / size;
    row rows[SQUARE_BYTES];
    EACH_OF (r, side) {
        const char *from = in + r * in_stride;
#if SQUARES == 2
        rows[r] =
            _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)from)),
                                    _mm_loadu_si128((const void *)(from + second * in_stride)), 1);
#else
        (void)second;
        memcpy(&rows[r], from, sizeof(row));
#endif
    }
    /* Each perfect shuffle turns the bits of an element's number by one place. */
    EACH_OF (round, (size_t)__builtin_ctzll(side)) {
        row mixed[SQUARE_BYTES];
        EACH_OF (r, side / 2) {
            mixed[2 * r] = INTERLEAVE_ELEMENTS(lo, size, rows[r], rows[r + side / 2]);
            mixed[2 * r + 1] = INTERLEAVE_ELEMENTS(hi, size, rows[r], rows[r + side / 2]);
        }
        EACH_OF (r, side)
            rows[r] = mixed[r];
    }
    EACH_OF (r, side) {
        char *to = out + r * out_stride;
#if SQUARES == 2
        if (second != side) {
            _mm_storeu_si128((void *)to, _mm256_castsi256_si128(rows[r]));
            _mm_storeu_si128((void *)(to + second * size), _mm256_extracti128_si256(rows[r], 1));
            continue;
        }
#endif
        memcpy(to, &rows[r], sizeof(row));
    }
}

/* The last squares of a row or a column overlap those before. */
HELPER void transpose_bands(char *out, size_t out_stride, trivet_rows in, size_t size,
                            size_t second)
{
    const size_t side = SQUARE_BYTES / size;
    const size_t height = SQUARES == 2 ? side + second : side;
    for (size_t next_top = 0; next_top < in.count; next_top += height) {
        const size_t top = trivet_min(next_top, in.count - height);
        for (size_t next_left = 0; next_left < in.length; next_left += side) {
            const size_t left = trivet_min(next_left, in.length - side);
            transpose_squares(out + (left * out_stride + top) * size, out_stride * size,
                              (const char *)in.first + (top * in.stride + left) * size,
                              in.stride * size, size, second);
        }
    }
}

#endif

HELPER void copy_line(char *out, size_t out_step, const char *in, size_t in_step, size_t count,
                      size_t size)
{
    if (out_step == 1 && in_step == 1) {
        memcpy(out, in, count * size);
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * out_step * size, in + i * in_step * size, size);
}

/* The size is a constant. */
HELPER void transpose(char *out, size_t out_stride, trivet_rows in, size_t size)
{
#if SQUARES > 0
    const size_t side = SQUARE_BYTES / size;
    if (in.length >= side && in.count >= SQUARES * side) {
        transpose_bands(out, out_stride, in, size, side);
        return;
    }
    if (SQUARES == 2 && in.length >= side && in.count >= side) {
        transpose_bands(out, out_stride, in, size, in.count - side);
        return;
    }
#endif
    const bool is_tall = in.count >= in.length;
    for (size_t i = 0; i < (is_tall ? in.length : in.count); i++)
        copy_line(out + i * (is_tall ? out_stride : 1) * size, is_tall ? 1 : out_stride,
                  (const char *)in.first + i * (is_tall ? 1 : in.stride) * size,
                  is_tall ? in.stride : 1, is_tall ? in.count : in.length, size);
}

#define DEFINE_TRANSPOSER(name, size)                                                              \
    static void name(void *out, size_t out_stride, const trivet_rows *in)                          \
    {                                                                                              \
        transpose(out, out_stride, *in, size);                                                     \
    }

DEFINE_TRANSPOSER(transpose_1, 1)
DEFINE_TRANSPOSER(transpose_2, 2)
DEFINE_TRANSPOSER(transpose_4, 4)
DEFINE_TRANSPOSER(transpose_8, 8)
DEFINE_TRANSPOSER(transpose_16, 16)

const trivet_transpose_code TRIVET_THIS_ISA(trivet_transpose_cpu) = {{[1] = transpose_1,
                                                                      [2] = transpose_2,
                                                                      [4] = transpose_4,
                                                                      [8] = transpose_8,
                                                                      [16] = transpose_16}};
