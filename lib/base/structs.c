#include "lib/base/view.h"

#include <trivet/structs.h>

/* A count that overflows is too long for any array, and so gets marked. */
static size_t bytes_of(size_t count, size_t size)
{
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

trivet_structs trivet_as_structs(trivet_array array, size_t count, size_t size)
{
    /* An array of another type is left whole, for the call to refuse by its type. */
    const size_t bytes = array.type == TRIVET_U8 || array.type == TRIVET_UNTYPED
                             ? bytes_of(count, size)
                             : array.count;
    return (trivet_structs){
        .array = trivet_slice(trivet_as_matrix(array, 1, bytes, bytes).array, 0, bytes),
        .count = count,
        .size = size};
}

trivet_structs trivet_view_structs(void *data, size_t count, size_t size)
{
    return trivet_as_structs(trivet_view(data, TRIVET_U8, bytes_of(count, size)), count, size);
}

trivet_structs trivet_const_view_structs(const void *data, size_t count, size_t size)
{
    return trivet_as_structs(trivet_const_view(data, TRIVET_U8, bytes_of(count, size)), count,
                             size);
}
