#include "kernels/reduce/extreme.h"

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/reduce/extreme_typed.h"
#include "kernels/common/each_type.h"

const trivet_extreme_code TRIVET_THIS_ISA(trivet_extreme_cpu) = {TYPED_TABLE(find)};
