#include "kernels/select/cpu.h"

#define WIDTH_FILE "kernels/select/cpu_typed.h"
#include "kernels/common/each_width.h"

const trivet_select_code TRIVET_THIS_ISA(trivet_select_cpu) = {TRIVET_EACH_WIDTH(&steps)};
