/* The kernel language in C. trivet-kernel copies this into each file that it writes. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "-ffast-math would change this kernel's results; compile this file with -fno-fast-math"
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "x87 arithmetic would change this kernel's results; compile with -msse2 -mfpmath=sse"
#endif

/* Results and speed must not depend on the application's flags. Without optimisation the code
   stays as written, for debuggers. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wpass-failed"
#define TRIVET_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#pragma GCC optimize("O3", "fp-contract=off", "no-trapping-math", "no-math-errno")
#define TRIVET_INDEPENDENT _Pragma("GCC ivdep")
#else
#define TRIVET_INDEPENDENT
#endif

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRIVET_CPU 1
#define TRIVET_CUDA 0
#define TRIVET_OPENCL 0

#ifdef __GNUC__
#define TRIVET_INLINE static inline __attribute__((always_inline, unused))
/* Kernels have no errno, and a root that might set it cannot be vectorised. */
__attribute__((const)) float sqrtf(float);  /* NOLINT(readability-redundant-declaration) */
__attribute__((const)) double sqrt(double); /* NOLINT(readability-redundant-declaration) */
#else
#define TRIVET_INLINE static inline
#endif
int abs(int); /* NOLINT(readability-redundant-declaration) */

#define GLOBAL
#define LOCAL
#define IN_LOCAL

typedef int64_t trivet_index;

/* A box of a map's items; or in a group kernel, one group at first. */
typedef struct trivet_items {
    trivet_index size[3];
    trivet_index first[3];
    trivet_index end[3];
    bool is_reversed;
} trivet_items;

#define TRIVET_ALONG(i, d, check)                                                                  \
    for (trivet_index i = trivet_at.first[d] + (check); i < trivet_at.end[d]; i++)
#define EACH(x) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, TRIVET_ONE_INDEX_PER_DIMENSION(1))
#define EACH_2D(x, y)                                                                              \
    TRIVET_ALONG(y, 1, TRIVET_ONE_INDEX_PER_DIMENSION(2)) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, 0)
#define EACH_3D(x, y, z)                                                                           \
    TRIVET_ALONG(z, 2, TRIVET_ONE_INDEX_PER_DIMENSION(3))                                          \
    TRIVET_ALONG(y, 1, 0) TRIVET_INDEPENDENT TRIVET_ALONG(x, 0, 0)
