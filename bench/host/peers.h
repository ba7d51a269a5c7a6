/* The vendor's side of the rows of overheads.c. */
#ifndef TRIVET_BENCH_HOST_PEERS_H
#define TRIVET_BENCH_HOST_PEERS_H

#include "bench/common/cuda_peers.h"

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

typedef struct overhead {
    trivet_context *ctx;
    size_t count; /* of floats; 0 for one that varies */
    uint64_t random;
    float value;
    trivet_array x;
    trivet_array y;
    float *peer_x;
    float *peer_y;
} overhead;

size_t next_count(overhead *o);

/* By default, CUDA's pool gives its memory back at every wait. */
void peer_keep_freed_memory(void);
void peer_trim(void);

/* Each takes an overhead. */
void peer_allocate_fill_free(void *data);
void peer_multiply(void *data);
void peer_axpby(void *data);
void peer_sum_to_host(void *data);
void peer_copy_to_host(void *data);

TRIVET_END_DECLARATIONS

#endif
