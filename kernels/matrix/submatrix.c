#include "lib/family.h"

#include <trivet/matrix.h>

trivet_matrix trivet_submatrix(trivet_matrix matrix, size_t row, size_t column, size_t rows,
                               size_t columns)
{
    const size_t stride = matrix.row_stride;
    trivet_array whole = trivet_as_matrix(matrix.array, matrix.rows, matrix.columns, stride).array;
    whole = trivet_mark_outside(whole, TRIVET_OF_ROWS, row, rows, matrix.rows);
    whole = trivet_mark_outside(whole, TRIVET_OF_COLUMNS, column, columns, matrix.columns);
    const size_t first = rows > 0 && columns > 0 ? row * stride + column : 0;
    const trivet_array rest = trivet_slice(whole, first, whole.count - first);
    return trivet_as_matrix(rest, rows, columns, stride);
}
