#include "kernels/select/cpu.h"

#include <string.h>

#define FOR_UNROLLED _Pragma("GCC unroll 16") for

enum {
    CACHE_LINE = 64,
    SPARSE_FRACTION = 32
};

#ifdef __AVX2__
#include "kernels/select/cpu_vectors.h"
#endif

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/select/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_select_code TRIVET_THIS_ISA(trivet_select_cpu) = {TYPED_TABLE(&steps)};
