/* Rows for a call on device arrays: CUDA against a peer, and OpenCL against our CUDA. */
#ifndef TRIVET_BENCH_COMMON_GPU_ROWS_H
#define TRIVET_BENCH_COMMON_GPU_ROWS_H

#include "bench/common/bench.h"
#include "bench/common/cuda_peers.h"
#include "bench/common/operands.h"

enum {
    GPU_COUNT = 1 << 28,
    CALLS_PER_WAIT = 10
};

typedef enum input {
    FLOATS,
    WORDS,
    INDICES,
    RANDOM_BYTES,
    EQUAL_BYTES
} input;

typedef struct gpu_row {
    const char *name;
    input input;
    size_t count;
    void (*call)(void *); /* takes operands */
    double passes; /* over its input's size, counting reads and writes; 0 for a latency row */
    const char *peer_name;
    void (*peer)(void *); /* takes peer_operands */
    size_t out_count;     /* 0 for the input's */
    trivet_type out_type; /* 0 for the input's */
    bool has_b;
    size_t segment_length; /* if not 0, b and the peer get the offsets of such segments */
} gpu_row;

/* Each prints a table, unless a device that it needs is absent. The last does both. */
void compare_cuda_with_peers(const devices *d, const char *title, const gpu_row *rows,
                             size_t count);
void compare_opencl_with_cuda(const devices *d, const char *title, const gpu_row *rows,
                              size_t count);
void compare_on_gpu(const devices *d, const char *title, const gpu_row *rows, size_t count);

#endif
