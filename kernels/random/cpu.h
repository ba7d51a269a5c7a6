#ifndef TRIVET_KERNELS_RANDOM_CPU_H
#define TRIVET_KERNELS_RANDOM_CPU_H

#include "kernels/common/isa.h"
#include "kernels/random/request.h"

/* Writes the output of blocks from first_block on, and skips so many bytes of the first. */
typedef void trivet_drawer(char *out, size_t bytes, uint64_t first_block, size_t skipped,
                           trivet_type type, const request *r);

typedef struct trivet_random_code {
    trivet_drawer *draw;
} trivet_random_code;

TRIVET_DECLARE_PER_ISA(trivet_random_code, trivet_random_cpu);

#endif
