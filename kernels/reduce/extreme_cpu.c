#include "kernels/reduce/extreme.h"

#define WIDTH_FILE "kernels/reduce/extreme_typed.h"
#include "kernels/common/each_width.h"

const trivet_extreme_code TRIVET_THIS_ISA(trivet_extreme_cpu) = {TRIVET_EACH_WIDTH(find)};
