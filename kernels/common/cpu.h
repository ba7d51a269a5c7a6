/* The loops that families share, for each instruction set. */
#ifndef TRIVET_KERNELS_COMMON_CPU_H
#define TRIVET_KERNELS_COMMON_CPU_H

#include "kernels/common/loop.h"

/* In a conversion's how, above the type of out. */
enum {
    TRIVET_TRUNCATES = TRIVET_TYPE_LIMIT
};

typedef void trivet_counter(void *out, size_t count, uint64_t first, uint64_t step);

typedef struct trivet_common_code {
    trivet_loop *fill;                       /* a is one element of out's size */
    trivet_loop *convert[TRIVET_TYPE_LIMIT]; /* by a's type, to another number type */
    /* In these, the details point to the trivet_loop that converts the real parts, or to a null
       one. */
    trivet_loop *from_complex;
    trivet_loop *to_complex;
    trivet_counter *count_up[TRIVET_TYPE_LIMIT];
} trivet_common_code;

TRIVET_DECLARE_PER_ISA(trivet_common_code, trivet_common_cpu);

#endif
