#include "kernels/elementwise/cpu.h"

#include "kernels/common/vector.h"

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/elementwise/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_elementwise_code TRIVET_THIS_ISA(trivet_elementwise_cpu) = {
    TYPED_TABLE(binary), {[TRIVET_F32] = axpy_f32, [TRIVET_F64] = axpy_f64}};
