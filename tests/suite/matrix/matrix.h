/* What the files of the matrix cases share. */
#ifndef TRIVET_TESTS_MATRIX_H
#define TRIVET_TESTS_MATRIX_H

#include "tests/suite/support/grid.h"

typedef struct order {
    size_t slice_length;
    size_t chains;
} order;

order order_of_gemm(size_t m, size_t n, size_t k);
order order_of_gemv(trivet_type type, size_t m, size_t k, bool is_transposed);

/* These take f32 or f64. */
double ordered_sum(trivet_type type, const double *a, const double *b, size_t terms, order o);
double rounded(trivet_type type, double x);

void add_drawn_product_cases(TCase *cases);
void add_large_product_cases(TCase *cases);
void add_matrix_view_cases(TCase *cases);
void add_openblas_cases(TCase *cases);

#endif
