/* The family's work on the CPU. Operands are in the order of the public calls' arguments. */
#ifndef TRIVET_KERNELS_REDUCE_THREADS_H
#define TRIVET_KERNELS_REDUCE_THREADS_H

#include "lib/family.h"

trivet_work trivet_reduce_on_cpu; /* the details are a trivet_op */
trivet_work trivet_dot_on_cpu;
trivet_work trivet_find_extreme_on_cpu; /* the details are a bool, true for the greatest */

#endif
