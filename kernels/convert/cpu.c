#include "kernels/convert/cpu.h"

#include "kernels/common/vector.h"

#include <trivet/convert.h>

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/convert/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_compare_code TRIVET_THIS_ISA(trivet_compare_cpu) = {TYPED_TABLE(compare)};
