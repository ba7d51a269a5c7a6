#ifndef TRIVET_KERNELS_COMMON_DIVISOR_HOST_H
#define TRIVET_KERNELS_COMMON_DIVISOR_HOST_H

#include "kernels/common/divisor.h"

#include <stddef.h>

static inline trivet_divisor trivet_divisor_of(size_t divisor)
{
    if (divisor <= 1)
        return (trivet_divisor){1, 0};
    const uint32_t shift = 95U - (uint32_t)__builtin_clzll(divisor - 1);
    return (trivet_divisor){(uint32_t)((((uint64_t)1 << shift) - 1) / divisor + 1), shift};
}

static inline uint32_t trivet_small_inverse(size_t divisor)
{
    return (uint32_t)((((size_t)1 << 31) - 1) / divisor + 1);
}

#endif
