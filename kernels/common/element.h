/* One element of any type, held on the host. */
#ifndef TRIVET_KERNELS_ELEMENT_H
#define TRIVET_KERNELS_ELEMENT_H

#include "lib/job.h"

typedef union trivet_element {
    uint64_t u64;
    float f32;
    double f64;
} trivet_element;

/* The result of combining nothing: for a sum, +0. */
trivet_element trivet_identity(trivet_type type, trivet_op op);

/* Refuses an op that is not add, multiply, min or max. */
trivet_status trivet_check_combining_op(trivet_op op);

/* Refuses an out whose type cannot accumulate in's: another kind of number, or a narrower one. */
trivet_status trivet_check_accumulator(const trivet_operand *out, const trivet_operand *in);

#endif
