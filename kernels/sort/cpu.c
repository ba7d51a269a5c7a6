#include "kernels/sort/cpu.h"

#ifdef __AVX2__

#include "kernels/sort/cpu_uniform.h"

#include <immintrin.h>
#include <string.h>

#define FOR_UNROLLED _Pragma("GCC unroll 16") for

#include "kernels/sort/cpu_halves.h"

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

#define TYPED_SET (TYPES_U16 | TYPES_U32 | TYPES_U64)
#define TYPED_FILE "kernels/sort/cpu_quicksort.h"
#include "kernels/common/each_type.h"

const trivet_quicksort_code TRIVET_THIS_ISA(trivet_quicksort_cpu) = {TYPED_TABLE(&steps)};

#else

const trivet_quicksort_code TRIVET_THIS_ISA(trivet_quicksort_cpu) = {{NULL}};

#endif
