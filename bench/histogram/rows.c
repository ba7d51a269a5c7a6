#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/histogram/peers.h"

#include <stdlib.h>
#include <string.h>

enum {
    BINS = 256
};

static void call_histogram(void *data)
{
    const operands *o = data;
    must(trivet_histogram(o->ctx, o->out, o->a, 0));
}

static void count_plainly(void *data)
{
    const operands *o = data;
    const uint8_t *bytes = o->a.data;
    uint32_t counts[BINS] = {0};
    for (size_t i = 0; i < o->a.count; i++)
        counts[bytes[i]]++;
    memcpy(o->out.data, counts, sizeof counts);
}

void bench_histogram_on_cpu(const devices *d)
{
    uint32_t counts[BINS];
    uint8_t *bytes = new_random_numbers(TRIVET_U8, CPU_COUNT);
    const operands o = {.out = trivet_host(counts, BINS), .a = trivet_host(bytes, CPU_COUNT)};
    print_heading("Histograms, one thread", d->cpu);
    against_loop((row){"histogram, 2^26 random bytes", "GB/s", 1}, call_histogram, count_plainly, o,
                 1);
    free(bytes);
}

#ifdef TRIVET_WITH_CUDA
void bench_histogram_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"histogram, 2^30 random bytes", RANDOM_BYTES, 1 << 30, call_histogram, 1, "CUB",
         peer_histogram, .out_type = TRIVET_U32, .out_count = BINS},
        {"histogram, 2^30 equal bytes", EQUAL_BYTES, 1 << 30, call_histogram, 1, "CUB",
         peer_histogram, .out_type = TRIVET_U32, .out_count = BINS},
    };
    compare_on_gpu(d, "Histograms", rows, COUNT_OF(rows));
}
#endif
