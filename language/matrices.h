/* A matrix has the shape of an image of one channel, so ROW serves both. */

#define ROWS(matrix) (trivet_shape_##matrix.height)
#define COLUMNS(matrix) (trivet_shape_##matrix.width)
#define ELEMENT(matrix, row, column) (matrix)[(row)*trivet_shape_##matrix.stride + (column)]
