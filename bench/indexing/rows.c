#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/indexing/peers.h"

#include <stdlib.h>

/* The indices are also the table: what it holds does not change the time. */
static void call_gather(void *data)
{
    const operands *o = data;
    must(trivet_gather(o->ctx, o->out, o->a, o->a, 0));
}

static void gather_plainly(void *data)
{
    const operands *o = data;
    const uint32_t *indices = o->a.data;
    uint32_t *out = o->out.data;
    for (size_t i = 0; i < o->a.count; i++)
        out[i] = indices[indices[i]];
}

void bench_indexing_on_cpu(const devices *d)
{
    const size_t count = 1 << 24;
    uint32_t *indices = new_random_indices(count);
    uint32_t *out = new_host_memory(count * sizeof *out);
    const operands o = {.out = trivet_host(out, count), .a = trivet_host(indices, count)};
    print_heading("Indexing, one thread", d->cpu);
    against_loop((row){"gather u32 at random, 2^24", "GB/s", 1}, call_gather, gather_plainly, o, 3);
    free(indices);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
void bench_indexing_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"gather u32 at random, 2^28", INDICES, GPU_COUNT, call_gather, 3, "Thrust", peer_gather},
    };
    compare_on_gpu(d, "Indexing", rows, COUNT_OF(rows));
}
#endif
