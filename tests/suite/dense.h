/* The further files of the matrix and image families. */
#ifndef TRIVET_TESTS_DENSE_H
#define TRIVET_TESTS_DENSE_H

#include "tests/suite/grid.h"

enum {
    SAMPLE_TYPES = 3
};
extern const trivet_type sample_types[SAMPLE_TYPES];

/* Sets the mirror, rounding and saturating as an image call does. */
void set_sample(grid g, size_t row, size_t column, double value);

void add_matrix_view_cases(TCase *cases);
void add_openblas_cases(TCase *cases);
void add_filter_cases(TCase *cases);
void add_resize_cases(TCase *cases);

#endif
