#include "lib/base/view.h"

#include "lib/base/error.h"

#include <trivet/range.h>
#include <trivet/sparse.h>

enum flaw {
    SOUND,
    BAD_TYPE,
    NULL_DATA,
    MISALIGNED,
    TOO_LONG,
    ELEMENTS_OUTSIDE, /* these three are in the order of trivet_slice_kind */
    ROWS_OUTSIDE,
    COLUMNS_OUTSIDE,
    ROWS_OVERLAP,
    SHAPE_OUTSIDE,
    BAD_CHANNELS,
    RAGGED_ROWS,
    RAGGED_BYTES,
    MISALIGNED_BYTES,
    SCALAR_OUTSIDE,
    UNPAIRED_INDICES,
    BAD_START_COUNT,
    BAD_TENSOR,
    FLAW_LIMIT
};

static const char *const flaw_texts[FLAW_LIMIT] = {
    [BAD_TYPE] = "has no valid element type; use a trivet_type, such as TRIVET_F32",
    [NULL_DATA] = "has a null data pointer but is not empty",
    [MISALIGNED] = "has a data pointer that is not aligned for its element type",
    [TOO_LONG] = "has a count whose size in bytes overflows",
    [ELEMENTS_OUTSIDE] = "elements",
    [ROWS_OUTSIDE] = "rows",
    [COLUMNS_OUTSIDE] = "columns",
    [ROWS_OVERLAP] = "has a row stride that is shorter than a row (an image's is in bytes)",
    [SHAPE_OUTSIDE] = "has a shape that does not fit in its array",
    [BAD_CHANNELS] = "must have one to four channels",
    [RAGGED_ROWS] = "has a row size in bytes that is not a whole number of elements",
    [RAGGED_BYTES] = "was given a type of which its bytes are not a whole number of elements",
    [MISALIGNED_BYTES] = "was given a type for which its start is not aligned",
    [SCALAR_OUTSIDE] = "is a scalar whose count or type was changed to more bytes than it carries",
    [UNPAIRED_INDICES] = "must have the length of the sparse matrix's values",
    [BAD_START_COUNT] = "must have one element more than the sparse matrix has rows",
    [BAD_TENSOR] = "comes from a bad tensor view",
};

static enum flaw find_flaw(const trivet_array *array)
{
    const size_t size = trivet_type_size(array->type);
    if (size == 0)
        return array->type == TRIVET_UNTYPED && array->count == 0 ? SOUND : BAD_TYPE;
    if (array->count == 0)
        return SOUND;
    size_t bytes;
    if (__builtin_mul_overflow(array->count, size, &bytes) || bytes > PTRDIFF_MAX ||
        bytes > UINTPTR_MAX - (uintptr_t)array->data)
        return TOO_LONG;
    if (trivet_is_scalar(*array)) {
        if (bytes > sizeof array->reserved || array->offset > sizeof array->reserved - bytes)
            return SCALAR_OUTSIDE;
        return array->offset % trivet_type_alignment(array->type) ? MISALIGNED_BYTES : SOUND;
    }
    if (!array->data && !array->buffer)
        return NULL_DATA;
    return (uintptr_t)array->data & (trivet_type_alignment(array->type) - 1) ? MISALIGNED : SOUND;
}

/* The first flaw is the cause, so it stays. */
static trivet_array mark(trivet_array array, enum flaw flaw)
{
    if (array.flaw == SOUND)
        array.flaw = (uint16_t)flaw;
    return array;
}

trivet_array trivet_mark_bad_tensor(trivet_array array)
{
    return mark(array, BAD_TENSOR);
}

/* A marked view never reaches memory, so its fields are free to hold the message's numbers. */
trivet_array trivet_mark_outside(trivet_array array, trivet_slice_kind kind, size_t first,
                                 size_t count, size_t length)
{
    if (array.flaw || (first <= length && count <= length - first))
        return array;
    array.reserved[0] = first;
    array.reserved[1] = count;
    array.offset = length;
    return mark(array, (enum flaw)(ELEMENTS_OUTSIDE + (int)kind));
}

trivet_status trivet_check_view(const char *name, const trivet_array *array)
{
    /* Looked for again, since the fields are the caller's to change. */
    const unsigned flaw = array->flaw ? array->flaw : (unsigned)find_flaw(array);
    if (flaw == SOUND)
        return TRIVET_OK;
    if (flaw >= FLAW_LIMIT)
        return TRIVET_REFUSE("%s is not an initialised trivet_array", name);
    if (flaw >= ELEMENTS_OUTSIDE && flaw <= COLUMNS_OUTSIDE)
        return TRIVET_REFUSE(
            "%s is a slice that passes the end of %zu %s: it takes %zu from %zu on", name,
            array->offset, flaw_texts[flaw], (size_t)array->reserved[1],
            (size_t)array->reserved[0]);
    return TRIVET_REFUSE("%s %s", name, flaw_texts[flaw]);
}

trivet_array trivet_view(void *data, trivet_type type, size_t count)
{
    const trivet_array array = {.data = data, .count = count, .type = type};
    return mark(array, find_flaw(&array));
}

trivet_array trivet_const_view(const void *data, trivet_type type, size_t count)
{
    trivet_array array = trivet_view((void *)data, type, count);
    array.flags = TRIVET_VIEW_CONST;
    return array;
}

trivet_array trivet_slice(trivet_array array, size_t first, size_t count)
{
    array.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    if (array.flaw || first > array.count || count > array.count - first)
        return trivet_mark_outside(array, TRIVET_OF_ELEMENTS, first, count, array.count);
    const size_t skipped = first * trivet_type_size(array.type);
    if (array.data)
        array.data = (char *)array.data + skipped;
    else
        array.offset += skipped;
    array.count = count;
    return array;
}

trivet_array trivet_reinterpret(trivet_array array, trivet_type type, uintptr_t start)
{
    const size_t size = trivet_type_size(type);
    array = mark(array, find_flaw(&array));
    array.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    const size_t bytes = trivet_bytes_of(array);
    array.type = type;
    if (size == 0)
        return mark(array, find_flaw(&array));
    array.count = bytes / size;
    if (bytes % size != 0)
        return mark(array, RAGGED_BYTES);
    return mark(array, bytes > 0 && start % trivet_type_alignment(type) ? MISALIGNED_BYTES : SOUND);
}

static trivet_array fit_rows(trivet_array array, size_t rows, size_t row_length, size_t stride)
{
    array.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    if (rows == 0 || row_length == 0)
        return array;
    if (stride < row_length)
        return mark(array, ROWS_OVERLAP);
    const bool fits = row_length <= array.count && rows - 1 <= (array.count - row_length) / stride;
    return fits ? array : mark(array, SHAPE_OUTSIDE);
}

trivet_matrix trivet_as_matrix(trivet_array array, size_t rows, size_t columns, size_t row_stride)
{
    return (trivet_matrix){.array = fit_rows(array, rows, columns, row_stride),
                           .rows = rows,
                           .columns = columns,
                           .row_stride = row_stride};
}

trivet_image trivet_as_image(trivet_array array, size_t width, size_t height, size_t channels,
                             size_t row_bytes)
{
    const size_t size = trivet_max(trivet_type_size(array.type), 1);
    size_t row_length;
    if (channels < 1 || channels > 4)
        array = mark(array, BAD_CHANNELS);
    if (row_bytes % size != 0)
        array = mark(array, RAGGED_ROWS);
    if (__builtin_mul_overflow(width, channels, &row_length))
        array = mark(array, SHAPE_OUTSIDE);
    return (trivet_image){.array = fit_rows(array, height, row_length, row_bytes / size),
                          .width = width,
                          .height = height,
                          .channels = channels,
                          .row_bytes = row_bytes};
}

trivet_csr trivet_as_csr(trivet_array values, trivet_array indices, trivet_array row_starts,
                         size_t rows, size_t columns)
{
    values.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    indices.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    row_starts.flags &= (uint16_t)~TRIVET_VIEW_OWNER;
    if (indices.count != values.count)
        indices = mark(indices, UNPAIRED_INDICES);
    if (trivet_max(row_starts.count, 1) - 1 != rows)
        row_starts = mark(row_starts, BAD_START_COUNT);
    return (trivet_csr){values, indices, row_starts, rows, columns};
}

trivet_range trivet_range1(size_t x)
{
    return (trivet_range){.size = {x, 1, 1}, .dimensions = 1};
}

trivet_range trivet_range2(size_t x, size_t y)
{
    return (trivet_range){.size = {x, y, 1}, .dimensions = 2};
}

trivet_range trivet_range3(size_t x, size_t y, size_t z)
{
    return (trivet_range){.size = {x, y, z}, .dimensions = 3};
}
