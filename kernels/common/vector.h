/* Vectors as wide as the instruction set's registers, for sources that isa_sources builds.
   vector_typed.h adds those of each type. */
#ifndef TRIVET_KERNELS_COMMON_VECTOR_H
#define TRIVET_KERNELS_COMMON_VECTOR_H

#include "kernels/common/stream.h"

#define WORDS_FROM(i, f, n) f((i), n), f((i) + 1, n), f((i) + 2, n), f((i) + 3, n)

#if defined(__AVX512BW__)
#define VECTOR_BYTES 64
#define EACH_WORD(f, n)                                                                            \
    WORDS_FROM(0, f, n), WORDS_FROM(4, f, n), WORDS_FROM(8, f, n), WORDS_FROM(12, f, n)
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define EACH_WORD(f, n) WORDS_FROM(0, f, n), WORDS_FROM(4, f, n)
#else
#define VECTOR_BYTES 16
#define EACH_WORD(f, n) WORDS_FROM(0, f, n)
#endif

#define VECTOR_WORDS (VECTOR_BYTES / 4)
#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BYTES)))

/* Of a vector of T, in a file that is included for each type. */
#define LANES (VECTOR_BYTES / sizeof(T))

typedef VECTOR_OF(uint32_t) words;
typedef VECTOR_OF(uint64_t) longs;

/* Word i of the result is word place(i, n) of a and b together. N is a constant. */
#ifdef __clang__
#define SHUFFLE(a, b, place, n) __builtin_shufflevector((words)(a), (words)(b), EACH_WORD(place, n))
#else
#define SHUFFLE(a, b, place, n)                                                                    \
    __builtin_shuffle((words)(a), (words)(b), (words){EACH_WORD(place, n)})
#endif

/* Places for it, among elements of n words. */
#define EVENS(i, n) ((i) / (n)*2 * (n) + (i) % (n))
#define ODDS(i, n) (EVENS(i, n) + (n))
#define NEIGHBOURS(i, n) (((i) ^ (n)) % VECTOR_WORDS)
#define FIRST_HALVES_IN_TURN(i, n)                                                                 \
    ((i) / (2 * (n)) * (n) + (i) % (n) + (i) / (n) % 2 * VECTOR_WORDS)
#define SECOND_HALVES_IN_TURN(i, n) (FIRST_HALVES_IN_TURN(i, n) + VECTOR_WORDS / 2)

HELPER words load_words(const void *from)
{
    words loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

HELPER void store_words(void *to, words stored)
{
    memcpy(to, &stored, sizeof stored);
}

/* These two take fewer bytes than a vector has, and touch no others. */
HELPER words load_bytes(const void *from, size_t bytes, words padding)
{
#if VECTOR_BYTES == 64
    return (words)_mm512_mask_loadu_epi8((__m512i)padding, ((uint64_t)1 << bytes) - 1, from);
#else
    memcpy(&padding, from, bytes);
    return padding;
#endif
}

HELPER void store_bytes(void *to, size_t bytes, words stored)
{
#if VECTOR_BYTES == 64
    _mm512_mask_storeu_epi8(to, ((uint64_t)1 << bytes) - 1, (__m512i)stored);
#else
    memcpy(to, &stored, bytes);
#endif
}

/* Of a comparison's result: a number whose lowest set bit, divided by MARK_BITS, is the first byte
   where it holds. */
#if defined(__aarch64__)
#define MARK_BITS 4
#else
#define MARK_BITS 1
#endif

HELPER uint64_t marks_of(words holds)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)holds);
#elif VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)holds);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)holds);
#elif defined(__aarch64__)
    return vget_lane_u64((uint64x1_t)vshrn_n_u16((uint16x8_t)holds, 4), 0);
#else
    uint64_t marks = 0;
    for (int i = 0; i < VECTOR_BYTES; i++)
        marks |= (uint64_t)(holds[i / 4] >> i % 4 * 8 & 1) << i;
    return marks;
#endif
}

/* A power of two, plus so many of its last place: a conversion that every vector unit can make. */
HELPER double with_last_bits(double power, uint64_t bits)
{
    union {
        double value;
        uint64_t bits;
    } both = {power};
    both.bits |= bits;
    return both.value;
}

#if VECTOR_BYTES == 32

/* 32 integers of 4 or 8 bytes, whose values fit in a byte. Compilers take three times as many
   steps, since AVX2 packs within each half of a vector. */
HELPER words bytes_of_integers(const void *integers, size_t size, bool is_signed)
{
    __m256i ints[4];
    for (size_t k = 0; k < 4; k++) {
        const char *from = (const char *)integers + k * size * VECTOR_WORDS;
        ints[k] = (__m256i)load_words(from);
        if (size == sizeof(uint64_t))
            ints[k] = _mm256_packs_epi32(ints[k], (__m256i)load_words(from + VECTOR_BYTES));
    }
    const __m256i low = _mm256_packs_epi32(ints[0], ints[1]);
    const __m256i high = _mm256_packs_epi32(ints[2], ints[3]);
    const __m256i bytes =
        is_signed ? _mm256_packs_epi16(low, high) : _mm256_packus_epi16(low, high);
    if (size == sizeof(uint32_t))
        return (words)_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    const __m128i pairs_in_turn =
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    return (words)_mm256_shuffle_epi8(_mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0)),
                                      _mm256_broadcastsi128_si256(pairs_in_turn));
}

/* For k from 0 to 63, stores the value, which is of the wide type and fits, in byte k. */
#define STORE_64_BYTES(out, k, wide, is_signed, value)                                             \
    do {                                                                                           \
        wide all[2 * VECTOR_BYTES];                                                                \
        for (size_t k = 0; (k) < 2 * (size_t)VECTOR_BYTES; (k)++)                                  \
            all[k] = (wide)(value);                                                                \
        store_words(out, bytes_of_integers(all, sizeof *all, is_signed));                          \
        store_words((out) + VECTOR_BYTES,                                                          \
                    bytes_of_integers(all + VECTOR_BYTES, sizeof *all, is_signed));                \
    } while (0)

#endif

/* The whole products of the lanes' lower halves. */
HELPER longs multiply_halves(longs a, uint32_t b)
{
#if VECTOR_BYTES == 64
    return (longs)_mm512_mul_epu32((__m512i)a, _mm512_set1_epi32((int)b));
#elif VECTOR_BYTES == 32
    return (longs)_mm256_mul_epu32((__m256i)a, _mm256_set1_epi32((int)b));
#elif defined(__SSE2__)
    return (longs)_mm_mul_epu32((__m128i)a, _mm_set1_epi32((int)b));
#elif defined(__aarch64__)
    return (longs)vmull_n_u32(vmovn_u64((uint64x2_t)a), b);
#else
    return (a & UINT32_MAX) * b;
#endif
}

/* The upper 64 bits of each lane's whole product. */
HELPER longs high_products(longs a, uint64_t b)
{
    const longs first =
        multiply_halves(a >> 32, (uint32_t)b) + (multiply_halves(a, (uint32_t)b) >> 32);
    const longs second = multiply_halves(a, (uint32_t)(b >> 32)) + (first & UINT32_MAX);
    return multiply_halves(a >> 32, (uint32_t)(b >> 32)) + (first >> 32) + (second >> 32);
}

#endif
