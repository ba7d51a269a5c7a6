/* Trivet's side of the sort's rows. */
#ifndef TRIVET_BENCH_SORT_KEYED_H
#define TRIVET_BENCH_SORT_KEYED_H

#include "bench/common/bench.h"

typedef struct keyed {
    trivet_context *ctx;
    trivet_array original;
    trivet_array keys;
    trivet_array values; /* u32, or empty */
} keyed;

keyed new_keyed(trivet_context *ctx, const void *keys, trivet_type type, size_t count,
                bool has_values);
void free_keyed(keyed *k);

/* Each takes keyed. */
void restore_keys(void *data);
void call_sort(void *data);

#endif
