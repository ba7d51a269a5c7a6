/* What the private fields of a view mean. */
#ifndef TRIVET_LIB_BASE_VIEW_H
#define TRIVET_LIB_BASE_VIEW_H

#include "lib/base/sizes.h"
#include "lib/base/types.h"

#include <trivet/array.h>

enum {
    TRIVET_VIEW_CONST = 1,
    TRIVET_VIEW_OWNER = 2
};

/* Refuses a marked view, saying what was wrong with it. */
trivet_status trivet_check_view(const char *name, const trivet_array *array);

/* The work of trivet_as_type. Start is a number that is as well aligned as the first element. */
trivet_array trivet_reinterpret(trivet_array array, trivet_type type, uintptr_t start);

static inline size_t trivet_bytes_of(trivet_array array)
{
    return array.count * trivet_type_size(array.type);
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
