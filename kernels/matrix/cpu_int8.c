/* Products of i8. A word holds four terms where the CPU has a dot product of bytes, and else two,
   as 16-bit integers. Those instructions are written in assembly, since they are not part of the
   instruction set that this file is built for. */
#include "kernels/matrix/cpu.h"

#include "kernels/matrix/cpu_vector.h"

#define T uint32_t
#define HAS_TALL_TILES 0

typedef VECTOR_OF(int16_t) shorts;
typedef int8_t half_of_bytes __attribute__((vector_size(VECTOR_BYTES / 2)));

HELPER words dot_pairs(words a, words b, words sums)
{
#if VECTOR_BYTES > 16
    /* In one step, or gcc makes all the products first, and spills the sums. */
    words products;
    __asm__("vpmaddwd %2, %3, %1\n\tvpaddd %1, %0, %0"
            : "+v"(sums), "=&v"(products)
            : "v"(a), "v"(b));
#elif defined(__SSE2__)
    sums += (words)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
    sums = (words)vpadalq_s16((int32x4_t)sums, vmulq_s16((int16x8_t)a, (int16x8_t)b));
#else
    const shorts products = (shorts)a * (shorts)b;
    for (size_t i = 0; i < VECTOR_WORDS; i++)
        sums[i] += (uint32_t)(products[2 * i] + products[2 * i + 1]);
#endif
    return sums;
}

HELPER words load_pairs(const void *from)
{
    half_of_bytes narrow;
    memcpy(&narrow, from, sizeof narrow);
#if VECTOR_BYTES == 64
    return (words)_mm512_cvtepi8_epi16((__m256i)narrow);
#elif VECTOR_BYTES == 32
    return (words)_mm256_cvtepi8_epi16((__m128i)narrow);
#else
    return (words) __builtin_convertvector(narrow, shorts);
#endif
}

HELPER uint32_t sum_of_words(words v)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < VECTOR_WORDS; i++)
        sum += v[i];
    return sum;
}

#define TYPED(name) name##_in_pairs
#define TERMS_PER_WORD 2
#define HAS_SEALS 0
#define DOT_WORDS dot_pairs
#include "kernels/matrix/cpu_int8.h"

/* A compiler that has the header comes with an assembler that knows the instructions. */
#if VECTOR_BYTES == 64 && __has_include(<avx512vnniintrin.h>)
#define DOT_FEATURE TRIVET_CPU_AVX512_VNNI
#define DOT_ASSEMBLY "vpdpbusd %1, %2, %0" : "+v"(sums) : "v"(a), "v"(b)
#define HAS_SEALS 1
#elif VECTOR_BYTES == 32 && __has_include(<avxvnniintrin.h>)
#define DOT_FEATURE TRIVET_CPU_AVX_VNNI
#define DOT_ASSEMBLY "%{vex%} vpdpbusd %1, %2, %0" : "+x"(sums) : "x"(a), "x"(b)
#define HAS_SEALS 1
#elif defined(__aarch64__)
#define DOT_FEATURE TRIVET_CPU_ARM_DOT
#ifdef __ARM_FEATURE_DOTPROD
#define SDOT "sdot %0.4s, %1.16b, %2.16b"
#else
/* By its encoding, since assemblers share no way to allow one more instruction. */
#define SDOT                                                                                       \
    ".irp "                                                                                        \
    "n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"    \
    ".equ .Lnumber_of_v\\n, \\n\n"                                                                 \
    ".endr\n"                                                                                      \
    ".inst 0x4e809400 | .Lnumber_of_%0 | (.Lnumber_of_%1 << 5) | (.Lnumber_of_%2 << 16)"
#endif
#define DOT_ASSEMBLY                                                                               \
    SDOT:                                                                                          \
    "+w"(sums) : "w"(a), "w"(b)
#define HAS_SEALS 0
#endif

#ifdef DOT_FEATURE

/* VNNI takes b as unsigned. So 128 is added to it, and a row's seal takes that off again. */
HELPER words dot_quads(words a, words b, words sums)
{
    __asm__(DOT_ASSEMBLY);
    return sums;
}

#define TYPED(name) name##_in_quads
#define TERMS_PER_WORD 4
#define DOT_WORDS dot_quads
#include "kernels/matrix/cpu_int8.h"

#endif

static const trivet_matrix_steps *best(void)
{
#ifdef DOT_FEATURE
    if (trivet_cpu_has(DOT_FEATURE))
        return &steps_in_quads;
#endif
    return &steps_in_pairs;
}

const trivet_int8_code TRIVET_THIS_ISA(trivet_int8_cpu) = {best};
