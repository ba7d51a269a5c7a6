#ifndef TRIVET_KERNELS_RANDOM_REQUEST_H
#define TRIVET_KERNELS_RANDOM_REQUEST_H

#include <stdint.h>

enum {
    BLOCK_BYTES = 16
};

typedef enum distribution {
    BITS,
    UNIFORM,
    NORMAL
} distribution;

typedef struct request {
    distribution distribution;
    uint64_t seed;
    uint64_t stream;
    uint64_t first;
} request;

#endif
