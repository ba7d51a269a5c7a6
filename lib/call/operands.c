#include "lib/call/operands.h"

static trivet_array up_to_last_element(trivet_array array, size_t rows, size_t row_length,
                                       size_t stride)
{
    return trivet_slice(array, 0,
                        rows == 0 || row_length == 0 ? 0 : (rows - 1) * stride + row_length);
}

/* Both are viewed again, since the fields are the caller's to change. */

trivet_operand trivet_matrix_operand(const char *name, trivet_matrix matrix, trivet_passing passing,
                                     trivet_type_set types)
{
    const trivet_matrix m =
        trivet_as_matrix(matrix.array, matrix.rows, matrix.columns, matrix.row_stride);
    return (trivet_operand){name,
                            up_to_last_element(m.array, m.rows, m.columns, m.row_stride),
                            passing,
                            types,
                            .rank = 2,
                            .shape = {m.rows, m.columns},
                            .strides = {m.row_stride, 1}};
}

trivet_operand trivet_image_operand(const char *name, trivet_image image, trivet_passing passing,
                                    trivet_type_set types)
{
    const trivet_image p =
        trivet_as_image(image.array, image.width, image.height, image.channels, image.row_bytes);
    const size_t stride = p.row_bytes / trivet_max(trivet_type_size(p.array.type), 1);
    return (trivet_operand){name,
                            up_to_last_element(p.array, p.height, p.width * p.channels, stride),
                            passing,
                            types,
                            .rank = 3,
                            .shape = {p.height, p.width, p.channels},
                            .strides = {stride, p.channels, 1}};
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
