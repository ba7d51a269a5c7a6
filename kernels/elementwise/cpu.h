#ifndef TRIVET_KERNELS_ELEMENTWISE_CPU_H
#define TRIVET_KERNELS_ELEMENTWISE_CPU_H

#include "kernels/common/loop.h"

/* How is a trivet_op. */
typedef struct trivet_binary_code {
    trivet_loop *of_type[TRIVET_TYPE_LIMIT];
} trivet_binary_code;

TRIVET_DECLARE_PER_ISA(trivet_binary_code, trivet_binary_cpu);

#endif
