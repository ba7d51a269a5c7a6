#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/scan/peers.h"

#include <stdlib.h>

static void call_scan(void *data)
{
    const operands *o = data;
    must(trivet_scan(o->ctx, trivet_slice(o->out, 0, o->a.count), TRIVET_ADD, o->a, 0));
}

void bench_scan_on_cpu(const devices *d)
{
    float *in = new_random_floats(CPU_COUNT);
    float *out = new_host_memory(CPU_COUNT * sizeof *out);
    operands floats = {d->cpu, trivet_host(out, CPU_COUNT), trivet_host(in, CPU_COUNT)};
    operands words = {d->cpu, trivet_view(out, TRIVET_U32, CPU_COUNT),
                      trivet_view(in, TRIVET_U32, CPU_COUNT)};
    print_heading("Scans, 2^26 elements", d->cpu);
    against_copy((row){"scan u32", "GB/s", 1}, call_scan, &words, 2);
    against_copy((row){"scan f32", "GB/s", 1}, call_scan, &floats, 2);
    free(in);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
void bench_scan_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"scan f32", FLOATS, GPU_COUNT, call_scan, 2, "CUB", peer_scan_f32},
        {"scan u32", WORDS, GPU_COUNT, call_scan, 2, "CUB", peer_scan_u32},
        {"scan u32, 2^16, call and wait", WORDS, 1 << 16, call_scan, 0, "CUB", peer_scan_u32},
        {"scan u32, 2^20, call and wait", WORDS, 1 << 20, call_scan, 0, "CUB", peer_scan_u32},
    };
    compare_on_gpu(d, "Scans, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
