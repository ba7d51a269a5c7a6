#include "lib/operands.h"

/* What an array's start counts from. Views of the application's own memory may reach the same
   bytes through different handles, so this goes by the memory itself. */
static const void *space_of(const trivet_array *array)
{
    if (!array->buffer)
        return NULL;
    return trivet_is_cuda(array->buffer->ctx) ? (void *)array->buffer->ctx : array->buffer->memory;
}

static uintptr_t start_of(const trivet_array *array)
{
    if (!array->buffer)
        return (uintptr_t)array->data;
    return array->offset +
           (trivet_is_cuda(array->buffer->ctx) ? (uintptr_t)array->buffer->memory : 0);
}

bool trivet_overlap(const trivet_array *a, const trivet_array *b)
{
    return space_of(a) == space_of(b) && a->count > 0 && b->count > 0 &&
           start_of(a) < start_of(b) + trivet_bytes_of(*b) &&
           start_of(b) < start_of(a) + trivet_bytes_of(*a);
}

bool trivet_same_elements(const trivet_array *a, const trivet_array *b)
{
    return space_of(a) == space_of(b) && start_of(a) == start_of(b) && a->count == b->count &&
           trivet_type_size(a->type) == trivet_type_size(b->type);
}

bool trivet_same_operand(const trivet_operand *a, const trivet_operand *b)
{
    return trivet_same_elements(&a->array, &b->array) && a->row_length == b->row_length &&
           a->row_stride == b->row_stride;
}

trivet_operand trivet_matrix_operand(const char *name, trivet_matrix matrix, trivet_passing passing)
{
    /* Viewed again, since the fields are the caller's to change. */
    const size_t rows = matrix.rows;
    const trivet_array array =
        trivet_as_matrix(matrix.array, rows, matrix.columns, matrix.row_stride).array;
    const bool is_empty = rows == 0 || matrix.columns == 0;
    const bool has_gaps = !is_empty && rows > 1 && matrix.row_stride > matrix.columns;
    const size_t count = is_empty ? 0 : (rows - 1) * matrix.row_stride + matrix.columns;
    return (trivet_operand){name,  trivet_slice(array, 0, count), passing,
                            false, has_gaps ? matrix.columns : 0, has_gaps ? matrix.row_stride : 0};
}

trivet_operand trivet_image_operand(const char *name, trivet_image image, trivet_passing passing)
{
    const trivet_matrix samples = {
        .array =
            trivet_as_image(image.array, image.width, image.height, image.channels, image.row_bytes)
                .array,
        .rows = image.height,
        .columns = image.width * image.channels,
        .row_stride = image.row_bytes / trivet_most(trivet_type_size(image.array.type), 1)};
    return trivet_matrix_operand(name, samples, passing);
}

trivet_extent trivet_extent_of(const trivet_operand *operand)
{
    const size_t size = trivet_type_size(operand->array.type);
    if (operand->row_stride == 0)
        return trivet_one_row(trivet_bytes_of(operand->array));
    return (trivet_extent){operand->row_length * size,
                           trivet_divide_up(operand->array.count, operand->row_stride),
                           operand->row_stride * size};
}

/* Whether b lies wholly in a's gaps, as crops that stand side by side do. */
static bool lies_in_gaps(const trivet_operand *a, const trivet_operand *b)
{
    const trivet_extent rows = trivet_extent_of(a);
    const trivet_extent other = trivet_extent_of(b);
    if (rows.rows == 1 || (other.rows > 1 && other.stride % rows.stride != 0))
        return false;
    const size_t column =
        (start_of(&b->array) % rows.stride + rows.stride - start_of(&a->array) % rows.stride) %
        rows.stride;
    return column >= rows.row_bytes && other.row_bytes <= rows.stride - column;
}

static trivet_status check_overlap(const trivet_operand *output, const trivet_operand *other)
{
    if (!trivet_overlap(&output->array, &other->array) || lies_in_gaps(output, other) ||
        lies_in_gaps(other, output))
        return TRIVET_OK;
    if (!other->may_be_output)
        return TRIVET_REFUSE("%s overlaps %s; give it memory of its own (%s spans %zu elements, "
                             "and %s spans %zu)",
                             output->name, other->name, output->name, output->array.count,
                             other->name, other->array.count);
    if (!trivet_same_operand(output, other))
        return TRIVET_REFUSE("%s partly overlaps %s; they must be the same array or apart",
                             output->name, other->name);
    return TRIVET_OK;
}

trivet_status trivet_check_operands(const trivet_operand *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRIVET_TRY(trivet_check_array(operands[i].name, &operands[i].array));
    for (size_t i = 0; i < count; i++) {
        const trivet_operand *output = &operands[i];
        if (!trivet_is_written(output->passing))
            continue;
        if (output->array.flags & TRIVET_VIEW_CONST)
            return TRIVET_REFUSE("%s is a const view, but it is written", output->name);
        for (size_t j = 0; j < count; j++) {
            if (j != i)
                TRIVET_TRY(check_overlap(output, &operands[j]));
        }
    }
    return TRIVET_OK;
}

trivet_status trivet_check_type(const trivet_operand *operand, trivet_type type)
{
    const trivet_type given = operand->array.type;
    if (given == type || given == TRIVET_UNTYPED)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has type %s, but must have type %s", operand->name,
                         trivet_type_name(given), trivet_type_name(type));
}

trivet_status trivet_check_same_type(const trivet_operand *operand, const trivet_operand *model)
{
    const trivet_type given = operand->array.type;
    const trivet_type wanted = model->array.type;
    if (given == wanted || given == TRIVET_UNTYPED || wanted == TRIVET_UNTYPED)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has type %s, but %s has type %s; they must match", operand->name,
                         trivet_type_name(given), model->name, trivet_type_name(wanted));
}

trivet_status trivet_check_same_length(const trivet_operand *operand, const trivet_operand *model)
{
    if (operand->array.count == model->array.count)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has length %zu, but %s has length %zu; they must match", operand->name,
                         operand->array.count, model->name, model->array.count);
}

trivet_status trivet_check_length(const trivet_operand *operand, size_t count)
{
    if (operand->array.count == count)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s has length %zu, but must have length %zu", operand->name,
                         operand->array.count, count);
}

trivet_status trivet_check_broadcast(const trivet_operand *operand, const trivet_operand *model)
{
    TRIVET_TRY(trivet_check_same_type(operand, model));
    return operand->array.count == 1 ? TRIVET_OK : trivet_check_same_length(operand, model);
}
