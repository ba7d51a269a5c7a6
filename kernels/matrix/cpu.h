/* The steps of products that are compiled per instruction set. */
#ifndef TRIVET_KERNELS_MATRIX_CPU_H
#define TRIVET_KERNELS_MATRIX_CPU_H

#include "kernels/common/isa.h"

/* Part of a factor: term t of line l is first[l * line_step + t * term_step]. */
typedef struct trivet_lines {
    const void *first;
    size_t count;
    size_t line_step;
    size_t term_step;
} trivet_lines;

typedef struct trivet_matrix_steps {
    size_t tile_rows;
    size_t tile_columns;
    size_t depth;         /* the most terms that are packed at once */
    size_t panel_columns; /* the most columns of b that are packed at once */

    /* Sums[r * stride + c] becomes the chain of fused multiply-adds of row r and column c over
       terms, which is at least 1. Room is for depth * (panel_columns + a.count) elements, with
       a.count rounded up to whole tiles, and is aligned to a cache line. */
    void (*multiply)(void *sums, size_t stride, trivet_lines a, trivet_lines b, size_t terms,
                     void *room);

    /* One slice of GEMV: a sum for each line. One of the lines' steps is 1. */
    void (*dot_rows)(void *sums, trivet_lines rows, const void *x, size_t terms);
    void (*dot_columns)(void *sums, trivet_lines columns, const void *x, size_t terms);

    /* c[i] = alpha * (sums[i] + sums[i + slice_step] + ...) + beta * c[i]. Sums may be c. */
    void (*finish)(void *c, const void *sums, size_t count, size_t slices, size_t slice_step,
                   double alpha, double beta);
} trivet_matrix_steps;

typedef struct trivet_matrix_code {
    const trivet_matrix_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_matrix_code;

TRIVET_DECLARE_PER_ISA(trivet_matrix_code, trivet_matrix_cpu);

static inline const trivet_matrix_steps *trivet_matrix_steps_for(const trivet_cpu *cpu,
                                                                 trivet_type type)
{
    return TRIVET_FOR_ISA(cpu, trivet_matrix_cpu)->of_type[type];
}

#endif
