#include "lib/call/operands.h"

/* Cuts the array off after the last element. */
static trivet_operand trimmed(trivet_operand operand, size_t row_length)
{
    const size_t rows = operand.shape[0];
    const bool is_empty = rows == 0 || row_length == 0;
    const size_t count = is_empty ? 0 : (rows - 1) * operand.strides[0] + row_length;
    operand.array = trivet_slice(operand.array, 0, count);
    return operand;
}

/* Both are viewed again, since the fields are the caller's to change. */

trivet_operand trivet_matrix_operand(const char *name, trivet_matrix matrix, trivet_passing passing,
                                     trivet_type_set types)
{
    const trivet_matrix m =
        trivet_as_matrix(matrix.array, matrix.rows, matrix.columns, matrix.row_stride);
    return trimmed((trivet_operand){name, m.array, passing, types, .rank = 2,
                                    .shape = {m.rows, m.columns}, .strides = {m.row_stride, 1}},
                   m.columns);
}

trivet_operand trivet_image_operand(const char *name, trivet_image image, trivet_passing passing,
                                    trivet_type_set types)
{
    const trivet_image p =
        trivet_as_image(image.array, image.width, image.height, image.channels, image.row_bytes);
    const size_t stride = p.row_bytes / trivet_max(trivet_type_size(p.array.type), 1);
    return trimmed((trivet_operand){name, p.array, passing, types, .rank = 3,
                                    .shape = {p.height, p.width, p.channels},
                                    .strides = {stride, p.channels, 1}},
                   p.width * p.channels);
}

trivet_matrix trivet_matrix_of(const trivet_operand *operand)
{
    return (trivet_matrix){operand->array, operand->shape[0], operand->shape[1],
                           operand->strides[0]};
}

trivet_image trivet_image_of(const trivet_operand *operand)
{
    return (trivet_image){operand->array, operand->shape[1], operand->shape[0], operand->shape[2],
                          operand->strides[0] * trivet_type_size(operand->array.type)};
}

trivet_runs trivet_runs_of(const trivet_operand *operand)
{
    const size_t count = operand->array.count;
    size_t length = 1;
    for (size_t axis = 1; axis < operand->rank; axis++)
        length *= operand->shape[axis];
    if (operand->rank == 0 || operand->shape[0] * length == count)
        return (trivet_runs){1, count, count};
    return (trivet_runs){operand->shape[0], length, operand->strides[0]};
}

size_t trivet_element_count(const trivet_operand *operand)
{
    const trivet_runs runs = trivet_runs_of(operand);
    return runs.count * runs.length;
}
