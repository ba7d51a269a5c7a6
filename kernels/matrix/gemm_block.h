/* One thread's block of a product on the CPU. */
#ifndef TRIVET_KERNELS_MATRIX_GEMM_BLOCK_H
#define TRIVET_KERNELS_MATRIX_GEMM_BLOCK_H

#include "kernels/matrix/cpu.h"

/* A factor, whose lines are the left one's rows or the right one's columns. */
typedef struct trivet_side {
    const trivet_factor *factor;
    trivet_recoding how;
    bool is_recoded;
    bool is_packed;
    size_t recoded_at; /* bytes into a thread's room */
    size_t packed_at;
} trivet_side;

typedef struct trivet_gemm_plan {
    const trivet_product *p;
    const trivet_cpu *cpu;
    const trivet_matrix_steps *steps;
    /* Vectors run along the rows of the results. If those are short, their transpose may be made
       instead, with b on the left. */
    bool is_swapped;
    size_t rows; /* of the largest block, after that */
    size_t columns;

    /* trivet_plan_blocks sets the rest. */
    trivet_side left;
    trivet_side right;
    size_t parts;    /* words in a result */
    size_t depth;    /* the terms, */
    size_t panel;    /* columns */
    size_t band;     /* and rows that are made ready at once */
    bool keeps_left; /* packed, for the later panels */
    bool buffers_sums;
    size_t sums_at;
    size_t room; /* bytes, in whole cache lines */
} trivet_gemm_plan;

typedef struct trivet_gemm_block {
    size_t product;
    size_t slice;
    size_t top;
    size_t left;
} trivet_gemm_block;

void trivet_plan_blocks(trivet_gemm_plan *plan);
void trivet_make_block(const trivet_gemm_plan *plan, const trivet_gemm_block *block, char *room);

#endif
