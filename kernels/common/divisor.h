/* Quick ways to divide, which takes a GPU some twenty instructions, and far more in 64 bits. */
#ifndef TRIVET_KERNELS_COMMON_DIVISOR_H
#define TRIVET_KERNELS_COMMON_DIVISOR_H

#include <stdint.h>

typedef struct {
    uint32_t multiplier;
    uint32_t shift;
} trivet_divisor;

/* For a number below 2^31, and a divisor that the host knows. */
#define QUOTIENT(number, by)                                                                       \
    ((uint32_t)((uint64_t)(uint32_t)(number) * (by).multiplier >> (by).shift))

/* For a number below 2^16, and the trivet_small_inverse of a divisor below 2^15. */
#define SMALL_QUOTIENT(number, inverse)                                                            \
    ((uint32_t)((uint64_t)(uint32_t)(2 * (number)) * (inverse) >> 32))

/* For a number that seldom needs more than 32 bits. */
#define WIDE_QUOTIENT(number, by)                                                                  \
    ((number) >> 32 ? (uint64_t)(number) / (uint32_t)(by) : (uint32_t)(number) / (uint32_t)(by))

#endif
