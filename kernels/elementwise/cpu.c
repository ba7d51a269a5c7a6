#include "kernels/elementwise/cpu.h"

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/elementwise/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_binary_code TRIVET_THIS_ISA(trivet_binary_cpu) = {TYPED_TABLE(binary)};
