#ifndef TRIVET_KERNELS_CONVERT_CPU_H
#define TRIVET_KERNELS_CONVERT_CPU_H

#include "kernels/common/loop.h"

/* How is a trivet_comparison, but not TRIVET_GREATER or TRIVET_GREATER_EQUAL. */
typedef struct trivet_compare_code {
    trivet_loop *of_type[TRIVET_TYPE_LIMIT];
} trivet_compare_code;

TRIVET_DECLARE_PER_ISA(trivet_compare_code, trivet_compare_cpu);

#endif
