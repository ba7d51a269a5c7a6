/* What the files of the matrix cases share. */
#ifndef TRIVET_TESTS_MATRIX_H
#define TRIVET_TESTS_MATRIX_H

#include "tests/suite/support/grid.h"

void add_matrix_view_cases(TCase *cases);
void add_openblas_cases(TCase *cases);

#endif
