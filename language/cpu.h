/* The kernel language in C. trivet-kernel copies this into each file that it writes. */
#if defined(_MSC_VER) && (defined(_M_FP_FAST) || defined(__FAST_MATH__))
#error "/fp:fast would change this kernel's results; compile this file with /fp:precise"
#elif defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||         \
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
#define TRIVET_VECTORISE_UNCHECKED _Pragma("clang loop vectorize(assume_safety)")
#define TRIVET_VECTORISE_IF_SAFE _Pragma("clang loop vectorize(enable)")
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#pragma GCC optimize("O3", "fp-contract=off", "no-trapping-math", "no-math-errno")
#define TRIVET_VECTORISE_UNCHECKED _Pragma("GCC ivdep")
#define TRIVET_VECTORISE_IF_SAFE
#else
#ifdef _MSC_VER
#pragma fp_contract(off)
#endif
#define TRIVET_VECTORISE_UNCHECKED
#define TRIVET_VECTORISE_IF_SAFE
#endif

/* Before each loop over items. trivet-kernel chooses it again for each kernel. */
#define TRIVET_INDEPENDENT TRIVET_VECTORISE_IF_SAFE

/* gcc 12.1 and 12.2 fuse a complex product as they vectorise it, whatever fp-contract says. They
   may vectorise only a source in which trivet-kernel has tried them and seen no fusing. */
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ == 12 && __GNUC_MINOR__ < 3
#if defined(TRIVET_WANTS_TRIAL)
#define TRIVET_IS_TRIAL
#pragma GCC target("avx2,fma,avx512f,avx512vl")
#pragma GCC optimize("vect-cost-model=unlimited")
#elif !TRIVET_IS_PROVEN_UNFUSED && defined(__OPTIMIZE__)
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif
#endif

/* gcc 12 drops the rounding of neighbouring doubles to floats and back, when it pairs them up. */
#if defined(TRIVET_MIXES_PRECISIONS) && defined(__OPTIMIZE__) && defined(__GNUC__) &&              \
    !defined(__clang__) && __GNUC__ < 14
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

/* On Arm it fuses complex products if the flags allow SVE or version 8.3, which can do that. */
#if defined(__aarch64__) && !defined(__clang__) &&                                                 \
    (defined(__ARM_FEATURE_COMPLEX) || defined(__ARM_FEATURE_SVE))
#pragma GCC target("arch=armv8-a")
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
#define TRIVET_HAS_F64 1

/* clang-cl has GNU C's extensions, and does not say so. */
#if defined(__GNUC__) || defined(__clang__)
#define TRIVET_HAS_GNU_C 1
#else
#define TRIVET_HAS_GNU_C 0
#endif

#if defined(__clang__) && defined(_MSC_VER)
#pragma clang diagnostic ignored "-Winconsistent-dllimport"
/* Microsoft's has its sign set in some versions. */
#undef NAN
#define NAN __builtin_nanf("")
#endif

#if TRIVET_HAS_GNU_C
#define TRIVET_CONVENTION /* complex32.h may set it */
#define TRIVET_INLINE static inline TRIVET_CONVENTION __attribute__((always_inline, unused))
/* Kernels have no errno, and a root that might set it cannot be vectorised. */
__attribute__((const)) float sqrtf(float);  /* NOLINT(readability-redundant-declaration) */
__attribute__((const)) double sqrt(double); /* NOLINT(readability-redundant-declaration) */
#else
#define TRIVET_INLINE static inline
#endif
int abs(int); /* NOLINT(readability-redundant-declaration) */

/* MinGW's own round twice. Only the calls are renamed: an instruction still serves where it can. */
#ifdef __MINGW32__
float fmaf(float, float, float) __asm__("trivet_exact_fmaf");
double fma(double, double, double) __asm__("trivet_exact_fma");
double sqrt(double) __asm__("trivet_exact_sqrt");
#endif

/* It must reach the checked copy too, which is preprocessed with no compiler's macros. */
#if defined(_MSC_VER) && !defined(__clang__)
#define TRIVET_MAYBE_UNUSED
#else
#define TRIVET_MAYBE_UNUSED __attribute__((unused))
#endif

#define GLOBAL
#define LOCAL
#define IN_LOCAL

/* A box of a map's items; or in a group kernel, one group at first. */
typedef struct trivet_items {
    trivet_index size[3];
    trivet_index first[3];
    trivet_index end[3];
    bool is_reversed;
    /* In an interior, how far from its item READ_PIXEL reaches without a test; else 0. */
    trivet_index margin;
} trivet_items;

/* Where images have interiors, EACH notes its item's x, y and z before the margin. Each image has
   a pointer to that note, which is null unless the item is in the interior. An image that is only
   sampled has no margin there, and gets a note that says so. */
#ifdef TRIVET_NOTES_ITEMS
#define TRIVET_NOTED(i, d) (trivet_noted[d] = (i))
#else
#define TRIVET_NOTED(i, d) i
#endif
#define TRIVET_NO_MARGIN ((const trivet_index[4]){0})
#define TRIVET_DECLARE_ITEM                                                                        \
    trivet_index trivet_noted[4] TRIVET_MAYBE_UNUSED = {trivet_at.first[0], trivet_at.first[1], 0, \
                                                        trivet_at.margin};
#define TRIVET_POINT_TO_ITEM(name, note)                                                           \
    const trivet_index *const name TRIVET_MAYBE_UNUSED = trivet_at.margin > 0 ? (note) : NULL;
#define TRIVET_ITEM_PARAMETER(name) , const trivet_index *const name TRIVET_MAYBE_UNUSED
#define TRIVET_ITEM_ARGUMENT(name) , name

/* An item has copies of its indices, and may change them.
   NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are declared */
#define TRIVET_ALONG(i, d, check)                                                                  \
    for (trivet_index i = trivet_at.first[d] + (check); TRIVET_NOTED(i, d) < trivet_at.end[d]; i++)
#define TRIVET_ALONG_LINE(declarations, renewals)                                                  \
    TRIVET_INDEPENDENT for (trivet_index trivet_x = trivet_at.first[0], TRIVET_OPEN declarations;  \
                            TRIVET_NOTED(trivet_x, 0) < trivet_at.end[0]; trivet_x++, renewals)
#define TRIVET_OPEN(...) __VA_ARGS__
#define EACH(x)                                                                                    \
    TRIVET_ALONG_LINE((x = trivet_x + trivet_EACH_needs_KERNEL), (x = trivet_x, (void)x))
#define EACH_2D(x, y)                                                                              \
    TRIVET_ALONG(trivet_y, 1, trivet_EACH_2D_needs_KERNEL_2D)                                      \
    TRIVET_ALONG_LINE((x = trivet_x, y = trivet_y), (x = trivet_x, y = trivet_y, (void)x, (void)y))
#define EACH_3D(x, y, z)                                                                           \
    TRIVET_ALONG(trivet_z, 2, trivet_EACH_3D_needs_KERNEL_3D)                                      \
    TRIVET_ALONG(trivet_y, 1, 0)                                                                   \
    TRIVET_ALONG_LINE((x = trivet_x, y = trivet_y, z = trivet_z),                                  \
                      (x = trivet_x, y = trivet_y, z = trivet_z, (void)x, (void)y, (void)z))
/* NOLINTEND(bugprone-macro-parentheses) */
