#include <stdbool.h>
#include <trivet/matrix.h>

trivet_matrix trivet_submatrix(trivet_matrix matrix, size_t row, size_t column, size_t rows,
                               size_t columns)
{
    const size_t stride = matrix.row_stride;
    const trivet_array whole =
        trivet_as_matrix(matrix.array, matrix.rows, matrix.columns, stride).array;
    const bool fits = row <= matrix.rows && rows <= matrix.rows - row && column <= matrix.columns &&
                      columns <= matrix.columns - column;
    const size_t first = rows > 0 && columns > 0 ? row * stride + column : 0;
    /* No array has room for a slice that starts at SIZE_MAX, so that one is marked. */
    const trivet_array rest = trivet_slice(whole, fits ? first : SIZE_MAX, whole.count - first);
    return trivet_as_matrix(rest, rows, columns, stride);
}
