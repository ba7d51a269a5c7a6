/* The kernel language in C. trivet-kernel copies this into each file that it writes. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-ffast-math would change this kernel's results; compile this file with -fno-fast-math"
#endif

/* Results and speed must not depend on the application's flags. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#define TRIVET_INDEPENDENT
#elif defined(__GNUC__)
#pragma GCC optimize("O3", "fp-contract=off", "no-trapping-math")
#define TRIVET_INDEPENDENT _Pragma("GCC ivdep")
#else
#define TRIVET_INDEPENDENT
#endif

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>

#define TRIVET_CPU 1
#define TRIVET_CUDA 0
#define TRIVET_OPENCL 0

#ifdef __GNUC__
#define TRIVET_INLINE static inline __attribute__((always_inline, unused))
#else
#define TRIVET_INLINE static inline
#endif

#define GLOBAL

typedef int64_t trivet_index;

typedef struct trivet_items {
    trivet_index size[3];
    trivet_index first[3];
    trivet_index end[3];
} trivet_items;

TRIVET_INLINE trivet_items trivet_items_of(const trivet_share *share)
{
    trivet_items items;
    for (int d = 0; d < 3; d++) {
        items.size[d] = (trivet_index)share->size[d];
        items.first[d] = (trivet_index)share->first[d];
        items.end[d] = (trivet_index)share->end[d];
    }
    return items;
}

#define TRIVET_ALONG(i, d, check)                                                                  \
    for (trivet_index i = trivet_at.first[d] + (check); i < trivet_at.end[d]; i++)
#define EACH(x) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, TRIVET_ONE_INDEX_PER_DIMENSION(1))
#define EACH_2D(x, y)                                                                              \
    TRIVET_ALONG(y, 1, TRIVET_ONE_INDEX_PER_DIMENSION(2)) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, 0)
#define EACH_3D(x, y, z)                                                                           \
    TRIVET_ALONG(z, 2, TRIVET_ONE_INDEX_PER_DIMENSION(3))                                          \
    TRIVET_ALONG(y, 1, 0) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, 0)

#define ATOMIC_OR(place, bits) __atomic_fetch_or(place, bits, __ATOMIC_RELAXED)

#define TRIVET_VALUE(type, i) *(const type *)trivet_arguments[i]
#define TRIVET_ARRAY(type, i)                                                                      \
    (type *)((const trivet_array *)trivet_arguments[i])->data,                                     \
        (trivet_index)((const trivet_array *)trivet_arguments[i])->count

/* The body is inlined into one function per instruction set. */
#define TRIVET_DEFINE_LEVEL(name, level, attributes)                                               \
    attributes static void trivet_##level##_##name(const trivet_share *share,                      \
                                                   const void *const *arguments)                   \
    {                                                                                              \
        trivet_run_##name(share, arguments);                                                       \
    }

#if defined(__x86_64__) && defined(__GNUC__)
#define TRIVET_FOR_AVX2 __attribute__((target("avx2,fma,bmi2")))
#define TRIVET_FOR_AVX512                                                                          \
    __attribute__((target("avx2,fma,bmi2,avx512f,avx512bw,avx512dq,avx512vl")))
#define TRIVET_DEFINE_LEVELS(name)                                                                 \
    TRIVET_DEFINE_LEVEL(name, baseline, )                                                          \
    TRIVET_DEFINE_LEVEL(name, avx2, TRIVET_FOR_AVX2)                                               \
    TRIVET_DEFINE_LEVEL(name, avx512, TRIVET_FOR_AVX512)
#define TRIVET_LEVELS(name)                                                                        \
    {                                                                                              \
        trivet_baseline_##name, trivet_avx2_##name, trivet_avx512_##name                           \
    }
#else
#define TRIVET_DEFINE_LEVELS(name) TRIVET_DEFINE_LEVEL(name, baseline, )
#define TRIVET_LEVELS(name)                                                                        \
    {                                                                                              \
        trivet_baseline_##name                                                                     \
    }
#endif
