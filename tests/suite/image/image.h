/* What the files of the image cases share. */
#ifndef TRIVET_TESTS_IMAGE_H
#define TRIVET_TESTS_IMAGE_H

#include "tests/suite/support/grid.h"

/* Sets the mirror, rounding and saturating as an image call does. */
void set_sample(grid g, size_t row, size_t column, double value);

void add_filter_cases(TCase *cases);
void add_resize_cases(TCase *cases);

#endif
