/* Rows of elements inside a sample, with or without gaps between them: a matrix or an image. */
#ifndef TRIVET_TESTS_GRID_H
#define TRIVET_TESTS_GRID_H

#include "tests/suite/support/sample.h"

typedef struct grid {
    sample *s; /* ends with the last row */
    size_t rows;
    size_t columns;
    size_t stride;
} grid;

/* The types that an image may have. */
enum {
    SAMPLE_TYPES = 3
};
extern const trivet_type sample_types[SAMPLE_TYPES];

/* Random elements. The rows are dense, aligned or raggedly padded, at random. */
grid new_grid(trivet_type type, size_t rows, size_t columns, placement where);

trivet_matrix matrix_of(grid g);
trivet_image image_of(grid g, size_t channels);

/* These use the mirror. */
double value_at(grid g, size_t row, size_t column);
void set_value(grid g, size_t row, size_t column, double value);

/* Makes the mirror hold what the array does. */
void receive(sample *s);

#endif
