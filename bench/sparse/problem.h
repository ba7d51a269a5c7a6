/* The sparse products of the rows. Indices and row starts are i32, which every peer prefers. */
#ifndef TRIVET_BENCH_SPARSE_PROBLEM_H
#define TRIVET_BENCH_SPARSE_PROBLEM_H

#include "bench/common/bench.h"

typedef enum pattern {
    POISSON,   /* five points of a square grid */
    POWER_LAW, /* Pareto's lengths, from 2 up to an eighth of the columns, in random columns */
    PATTERNS
} pattern;

enum {
    VALUES,
    INDICES,
    STARTS,
    IN,
    OUT,
    ARRAYS
};

typedef struct problem {
    trivet_context *ctx;
    char name[48];
    size_t rows;  /* the matrix is square */
    size_t width; /* of the dense factor; 1 for a vector */
    trivet_array on_host[ARRAYS];
    trivet_array placed[ARRAYS]; /* where the context works */
} problem;

/* With side * side rows. */
problem new_problem(trivet_context *ctx, pattern kind, trivet_type type, size_t side, size_t width);
void free_problem(problem *p);

void call_product(void *data);

/* The entries of a Poisson matrix as one row, beside the matrix itself. */
void compare_one_row_with_many(trivet_context *ctx, size_t side, size_t width, int calls_per_wait);

#endif
