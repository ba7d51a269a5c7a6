/* Sparse matrices under test, and their products by the documented order. */
#ifndef TRIVET_TESTS_SPARSE_CSR_H
#define TRIVET_TESTS_SPARSE_CSR_H

#include "tests/suite/support/grid.h"

typedef struct sparse {
    sample *values;
    sample *indices;
    sample *starts;
    size_t rows;
    size_t columns;
} sparse;

enum {
    INDEX_TYPES = 4
};
extern const trivet_type index_types[INDEX_TYPES];

typedef struct recipe {
    trivet_type type;
    size_t rows;
    size_t columns;
    size_t (*length_of)(size_t row);
    trivet_type index_type; /* each at random if it is left out */
    trivet_type start_type;
    size_t spare; /* entries with bad indices, before the first row's and after the last's */
    placement where;
} recipe;

sparse new_sparse(recipe r);
trivet_csr csr_of(sparse a);

size_t power_law_length(size_t row);

/* Each makes the call on new random factors, and checks every bit. */
void check_spmv(sparse a, double alpha, double beta);
void check_spmm(sparse a, size_t columns, double alpha, double beta, placement where);

void add_sparse_mistake_cases(TCase *cases);

#endif
