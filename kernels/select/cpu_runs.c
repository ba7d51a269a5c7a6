#include "kernels/select/cpu.h"

#define FOR_UNROLLED _Pragma("GCC unroll 16") for

enum {
    NODES_AT_ONCE = 4
};

#define TYPED_SET (TRIVET_UNSIGNED_TYPES | TRIVET_FLOAT_TYPES)
#define TYPED_FILE "kernels/select/cpu_runs_typed.h"
#include "kernels/common/each_type.h"

const trivet_run_code TRIVET_THIS_ISA(trivet_runs_cpu) = {TYPED_TABLE(&run_steps)};
