/* A counting sort of 8-bit keys. */
#include "kernels/sort/cpu_sort.h"

#include "kernels/histogram/count_bytes.h"

#include <stdatomic.h>
#include <string.h>

enum {
    VALUES = 256,
    PART_LENGTH = 256 << 10,
    SHORT_RUN = 16
};

typedef struct byte_sort {
    uint8_t *keys;
    unsigned flip; /* turns a key into its rank, and back */
    atomic_flag is_adding;
    uint64_t counts[VALUES];
} byte_sort;

static void count_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    byte_sort *s = data;
    uint64_t counts[VALUES] = {0};
    trivet_count_bytes(counts, s->keys + first, end - first);
    for (unsigned spins = 0; atomic_flag_test_and_set(&s->is_adding);)
        trivet_spin(&spins);
    for (size_t value = 0; value < VALUES; value++)
        s->counts[value] += counts[value];
    atomic_flag_clear(&s->is_adding);
}

/* A short run is written at a fixed length, and the next overwrites the excess. */
static void fill_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const byte_sort *s = data;
    uint8_t *keys = s->keys;
    const unsigned flip = s->flip;
    unsigned rank = 0;
    size_t run_end = s->counts[flip];
    while (run_end <= first)
        run_end += s->counts[++rank ^ flip];
    for (; run_end < end; run_end += s->counts[++rank ^ flip]) {
        if (run_end - first <= SHORT_RUN && end - first >= SHORT_RUN)
            memset(keys + first, (int)(rank ^ flip), SHORT_RUN);
        else if (run_end > first)
            memset(keys + first, (int)(rank ^ flip), run_end - first);
        first = run_end;
    }
    memset(keys + first, (int)(rank ^ flip), end - first);
}

void trivet_sort_bytes(const trivet_cpu *cpu, trivet_array keys, int kind)
{
    const unsigned flip = (kind & ORDER_SIGNED ? 0x80U : 0) ^ (kind & ORDER_DESCENDING ? 0xffU : 0);
    const size_t threads = trivet_threads_for(cpu, keys.count * sizeof(uint32_t));
    byte_sort s = {keys.data, flip, ATOMIC_FLAG_INIT};
    if (threads > 1)
        trivet_parallel(threads, keys.count, PART_LENGTH / 4, count_part, &s);
    else
        trivet_count_bytes(s.counts, s.keys, keys.count);
    trivet_parallel(trivet_threads_for(cpu, keys.count), keys.count, PART_LENGTH, fill_part, &s);
}
