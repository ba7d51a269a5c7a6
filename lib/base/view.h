/* What the private fields of a view mean. */
#ifndef TRIVET_LIB_BASE_VIEW_H
#define TRIVET_LIB_BASE_VIEW_H

#include "lib/base/sizes.h"
#include "lib/base/types.h"

#include <string.h>
#include <trivet/array.h>

enum {
    TRIVET_VIEW_CONST = 1,
    TRIVET_VIEW_OWNER = 2,
    TRIVET_VIEW_SCALAR = 4 /* its bytes lie in reserved, from offset on; inside a call, at data */
};

static inline bool trivet_is_scalar(trivet_array array)
{
    return array.flags & TRIVET_VIEW_SCALAR && !array.buffer;
}

/* Such an operand can be a kernel's value parameter. */
static inline bool trivet_is_value(trivet_array array)
{
    return trivet_is_scalar(array) && array.count == 1;
}

static inline bool trivet_is_host(trivet_array array)
{
    return array.data && !trivet_is_scalar(array);
}

/* A sound scalar with its data set, which lasts as long as the given view. Others stay the same. */
static inline trivet_array trivet_open_scalar(const trivet_array *array)
{
    trivet_array opened = *array;
    if (trivet_is_scalar(opened) && !opened.data) {
        opened.data = (char *)array->reserved + array->offset;
        opened.offset = 0;
    }
    return opened;
}

/* Refuses a marked view, saying what was wrong with it. */
trivet_status trivet_check_view(const char *name, const trivet_array *array);

typedef enum trivet_slice_kind {
    TRIVET_OF_ELEMENTS,
    TRIVET_OF_ROWS,
    TRIVET_OF_COLUMNS
} trivet_slice_kind;

/* Marks the view, unless count places from first on lie within length. */
trivet_array trivet_mark_outside(trivet_array array, trivet_slice_kind kind, size_t first,
                                 size_t count, size_t length);

/* Only the tensor can say more. */
trivet_array trivet_mark_bad_tensor(trivet_array array);

/* The work of trivet_as_type. Start is a number that is as well aligned as the first element. */
trivet_array trivet_reinterpret(trivet_array array, trivet_type type, uintptr_t start);

static inline size_t trivet_bytes_of(trivet_array array)
{
    return array.count * trivet_type_size(array.type);
}

/* The bytes of an opened scalar, or of one element on the host, and then zeros. */
static inline trivet_element trivet_element_in(trivet_array array)
{
    trivet_element element = {0};
    memcpy(element.bytes, array.data, trivet_bytes_of(array));
    return element;
}

/* The same bytes as elements of another type. */
static inline trivet_array trivet_retype(trivet_array array, trivet_type type)
{
    array.count = trivet_bytes_of(array) / trivet_type_size(type);
    array.type = type;
    return array;
}

/* A complex array's real and imaginary parts, in turn. Any other array is its own. */
static inline trivet_array trivet_parts_of(trivet_array array)
{
    return trivet_retype(array, trivet_part_type(array.type));
}

#endif
