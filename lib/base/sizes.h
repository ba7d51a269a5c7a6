/* Arithmetic on sizes. */
#ifndef TRIVET_LIB_BASE_SIZES_H
#define TRIVET_LIB_BASE_SIZES_H

#include <stddef.h>

#define TRIVET_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t trivet_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t trivet_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t trivet_divide_up(size_t count, size_t each)
{
    return count / each + (count % each != 0);
}

#endif
