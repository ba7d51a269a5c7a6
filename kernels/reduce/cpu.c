#include "kernels/reduce/cpu.h"

#include "kernels/common/stream.h"
#include "kernels/reduce/shape.h"

enum {
    ROWS_AT_ONCE = 4,
    PREFETCH_BYTES = 4096
};

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/reduce/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_reduce_code TRIVET_THIS_ISA(trivet_reduce_cpu) = {
    .same = TYPED_TABLE(reduce_tile),
    .wide_sum = TYPED_TABLE(wide_sum_tile),
    .multiply = TYPED_TABLE(multiply_tile),
};
