/* Arithmetic on sizes. */
#ifndef TRIVET_LIB_BASE_SIZES_H
#define TRIVET_LIB_BASE_SIZES_H

#include <stddef.h>

#define TRIVET_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    /* A GPU moves no less than this, so neighbouring items should take neighbouring bytes. */
    TRIVET_SECTOR_BYTES = 32
};

static inline size_t trivet_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t trivet_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t trivet_common_divisor(size_t a, size_t b)
{
    while (b != 0) {
        const size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static inline size_t trivet_divide_up(size_t count, size_t each)
{
    return count / each + (count % each != 0);
}

static inline size_t trivet_round_up(size_t count, size_t unit)
{
    return trivet_divide_up(count, unit) * unit;
}

/* The logarithm of the least power of two that is so large. */
static inline int trivet_bits_for(size_t count)
{
    return count > 1 ? 64 - __builtin_clzll(count - 1) : 0;
}

/* The greatest power of two that divides each of some sizes, which are joined by |. */
static inline size_t trivet_common_alignment(size_t joined)
{
    return joined & -joined;
}

#endif
