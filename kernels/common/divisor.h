/* Division by a number that the host knows, which would take a GPU some twenty instructions. */
#ifndef TRIVET_KERNELS_COMMON_DIVISOR_H
#define TRIVET_KERNELS_COMMON_DIVISOR_H

#include <stdint.h>

typedef struct {
    uint32_t multiplier;
    uint32_t shift;
} trivet_divisor;

/* For a number below 2^31. */
#define QUOTIENT(number, by)                                                                       \
    ((uint32_t)((uint64_t)(uint32_t)(number) * (by).multiplier >> (by).shift))

#endif
