#include "kernels/histogram/counting.h"

#include "kernels/common/isa.h"
#include "kernels/histogram/tuning.h"

#include <string.h>

#define TYPED_SET TRIVET_NUMBER_TYPES
#define TYPED_FILE "kernels/histogram/counting_typed.h"
#include "kernels/common/each_type.h"

enum {
    PART_LENGTH = 256 << 10,
    /* A copy for each byte of a word, so that equal bytes do not wait on one counter. */
    COPIES = 8,
    /* Counters between copies: they would otherwise share cache lines, or address bits. */
    PADDING = 16
};

typedef void counter(uint64_t *counts, const void *data, size_t count, const trivet_bins *bins);

static void count_bytes(uint64_t *counts, const void *data, size_t count, const trivet_bins *bins)
{
    (void)bins;
    const uint8_t *in = data;
    size_t i = 0;
    if (count >= (size_t)COPIES * BYTE_VALUES) {
        uint32_t copies[COPIES][BYTE_VALUES + PADDING] = {{0}};
        for (uint64_t word; count - i >= sizeof word; i += sizeof word) {
            memcpy(&word, in + i, sizeof word);
#pragma GCC unroll 8
            for (size_t c = 0; c < COPIES; c++)
                copies[c][word >> 8 * c & 0xff]++;
        }
        for (size_t c = 0; c < COPIES; c++) {
            for (size_t value = 0; value < BYTE_VALUES; value++)
                counts[value] += copies[c][value];
        }
    }
    for (; i < count; i++)
        counts[in[i]]++;
}

typedef struct counting {
    counter *count;
    trivet_array in;
    const trivet_bins *bins;
    uint64_t *of_threads;
    size_t stride;
} counting;

static void count_part(void *data, size_t first, size_t end, size_t thread)
{
    const counting *c = data;
    c->count(c->of_threads + thread * c->stride, trivet_slice(c->in, first, 0).data, end - first,
             c->bins);
}

trivet_status trivet_count_on_cpu(trivet_context *ctx, trivet_array counts, trivet_array in,
                                  const trivet_bins *bins)
{
    static counter *const count_even[TRIVET_TYPE_LIMIT] = TYPED_TABLE(count_even);
    /* A thread must count more elements than it has bins to clear and add up. */
    const size_t threads = trivet_min(trivet_threads_for(trivet_cpu_of(ctx), 4 * in.count),
                                      trivet_divide_up(in.count, counts.count));
    counting c = {bins ? count_even[in.type] : count_bytes, in, bins, NULL, counts.count + PADDING};
    trivet_array of_threads;
    TRIVET_TRY(trivet_host_scratch(ctx, &of_threads, TRIVET_U64, threads * c.stride));
    c.of_threads = memset(of_threads.data, 0, trivet_bytes_of(of_threads));
    trivet_parallel(threads, in.count, PART_LENGTH, count_part, &c);
    const size_t size = trivet_type_size(counts.type);
    for (size_t bin = 0; bin < counts.count; bin++) {
        uint64_t total = 0;
        for (size_t thread = 0; thread < threads; thread++)
            total += c.of_threads[thread * c.stride + bin];
        memcpy((char *)counts.data + bin * size, &total, size);
    }
    return TRIVET_OK;
}
