#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"

#include <stdlib.h>

static void call_add(void *data)
{
    const operands *o = data;
    must(trivet_binary(o->ctx, o->out, TRIVET_ADD, o->a, o->b, 0));
}

void bench_elementwise_on_cpu(const devices *d)
{
    operands o = {d->cpu,
                  trivet_view(new_host_memory(CPU_COUNT * sizeof(float)), TRIVET_F32, CPU_COUNT),
                  trivet_host(new_random_floats(CPU_COUNT), CPU_COUNT),
                  trivet_host(new_random_floats(CPU_COUNT), CPU_COUNT)};
    print_heading("Element-wise calls, 2^26 elements", d->cpu);
    against_copy((row){"add f32", "GB/s", 1}, call_add, &o, 3);
    free(o.out.data);
    free(o.a.data);
    free(o.b.data);
}

#ifdef TRIVET_WITH_CUDA
static void call_axpy(void *data)
{
    const operands *o = data;
    must(trivet_axpy(o->ctx, o->out, 0.5, o->a, 0));
}

void bench_elementwise_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"add f32", FLOATS, GPU_COUNT, call_add, 3, "device copy", peer_copy_words, .has_b = true},
        {"axpy f32", FLOATS, GPU_COUNT, call_axpy, 3, "device copy", peer_copy_words},
    };
    compare_on_gpu(d, "Element-wise calls, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
