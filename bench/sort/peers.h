/* The peers of the sort. */
#ifndef TRIVET_BENCH_SORT_PEERS_H
#define TRIVET_BENCH_SORT_PEERS_H

#include <stdbool.h>
#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

/* CUB's sort, on keys of u32, f32 or u64 and perhaps u32 values. Each call takes the result
   of cub_open, and is queued on the stream of cuda_peers.h. */
void *cub_open(const void *keys, trivet_type type, size_t count, bool has_values);
void cub_close(void *data);
void cub_restore(void *data);
void cub_sort(void *data);

/* Boost.Compute's sort of u32 on its default device. Calls are complete on return. */
void *boost_open(const uint32_t *keys, size_t count);
void boost_close(void *data);
void boost_restore(void *data);
void boost_sort(void *data);

/* Highway's vqsort, for u32, f32 or u64. */
void highway_sort(void *keys, trivet_type type, size_t count);

TRIVET_END_DECLARATIONS

#endif
