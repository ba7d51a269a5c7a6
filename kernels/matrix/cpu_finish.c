/* The last steps of products: adding up slices, and scaling. */
#include "kernels/matrix/cpu.h"

#include "kernels/matrix/cpu_vector.h"

#define TYPED_SET (TRIVET_FLOAT_TYPES | TYPES_U32)
#define TYPED_FILE "kernels/matrix/cpu_finish.h"
#include "kernels/common/each_type.h"

const trivet_finish_code TRIVET_THIS_ISA(trivet_finish_cpu) = {TYPED_TABLE(&steps)};
