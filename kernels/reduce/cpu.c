#include "kernels/reduce/cpu.h"

#include "kernels/common/stream.h"
#include "kernels/reduce/shape.h"

enum {
    ROWS_AT_ONCE = 4,
    PREFETCH_BYTES = 4096
};

#define TYPED_FILE "kernels/reduce/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_reduce_code TRIVET_THIS_ISA(trivet_reduce_cpu) = {
    .same = TRIVET_EACH_TYPE(reduce_tile),
    .wide_sum = TRIVET_EACH_TYPE(wide_sum_tile),
    .multiply = TRIVET_EACH_TYPE(multiply_tile),
};
