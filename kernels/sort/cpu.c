#include "kernels/sort/cpu.h"

#ifdef __AVX2__

#include <immintrin.h>
#include <string.h>

#define UNROLLED _Pragma("GCC unroll 16")

#ifdef __AVX512F__
#include "kernels/sort/cpu_avx512.h"
#else
#include "kernels/sort/cpu_avx2.h"
#endif

enum {
    NETWORK_ROWS = 16,
    BATCH = 8, /* vectors that a partition takes from one end at a time */
    CACHE_LINE = 64,
    PREFETCH_BYTES = 2048,
    MIN_WIDELY_SAMPLED = 4096,
    QUANTILE_SAMPLES = 2048,
    LOPSIDED_FRACTION = 16,
    MAX_LOPSIDED = 3
};

#include "kernels/sort/cpu_network.h"

#define KEY uint32_t
#define CODE int32_t
#define KEY_BITS 32
#define TYPED(name) name##_32
#include "kernels/sort/cpu_quicksort.h"

#define KEY uint64_t
#define CODE int64_t
#define KEY_BITS 64
#define TYPED(name) name##_64
#include "kernels/sort/cpu_quicksort.h"

const trivet_quicksort_code TRIVET_THIS_ISA(trivet_quicksort_cpu) = {&steps_32, &steps_64};

#else

const trivet_quicksort_code TRIVET_THIS_ISA(trivet_quicksort_cpu) = {NULL, NULL};

#endif
