#include "kernels/select/cpu.h"

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/select/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_select_code TRIVET_THIS_ISA(trivet_select_cpu) = {TYPED_TABLE(&steps)};
