#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/reduce/peers.h"

#include <stdlib.h>

enum {
    CACHED_COUNT = 1 << 13
};

static void call_sum(void *data)
{
    const operands *o = data;
    must(trivet_reduce(o->ctx, trivet_slice(o->out, 0, 1), TRIVET_ADD, o->a, 0));
}

static void sum_plainly(void *data)
{
    const operands *o = data;
    const float *values = o->a.data;
    float sum = 0;
    for (size_t i = 0; i < o->a.count; i++)
        sum += values[i];
    *(float *)o->out.data = sum;
}

void bench_reduce_on_cpu(const devices *d)
{
    float *in = new_random_floats(CPU_COUNT);
    float *out = new_host_memory(CPU_COUNT * sizeof *out);
    operands o = {d->cpu, trivet_host(out, CPU_COUNT), trivet_host(in, CPU_COUNT)};
    print_heading("Reductions, 2^26 elements", d->cpu);
    against_copy((row){"sum f32", "GB/s", 1}, call_sum, &o, 1);
    o.a = trivet_host(in, CACHED_COUNT);
    against_loop((row){"sum f32, 2^13 in cache, 1 thread", "GB/s", 100}, call_sum, sum_plainly, o,
                 1);
    free(in);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
void bench_reduce_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"sum f32", FLOATS, GPU_COUNT, call_sum, 1, "CUB", peer_sum_f32},
        {"sum f32, 2^16, call and wait", FLOATS, 1 << 16, call_sum, 0, "CUB", peer_sum_f32},
        {"sum f32, 2^20, call and wait", FLOATS, 1 << 20, call_sum, 0, "CUB", peer_sum_f32},
    };
    compare_on_gpu(d, "Reductions, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
