#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"

#include <stdlib.h>

static void call_convert(void *data)
{
    const operands *o = data;
    must(trivet_convert(o->ctx, o->out, o->a, 0));
}

void bench_convert_on_cpu(const devices *d)
{
    float *in = new_random_floats(CPU_COUNT);
    int32_t *out = new_host_memory(CPU_COUNT * sizeof *out);
    operands o = {d->cpu, trivet_host(out, CPU_COUNT), trivet_host(in, CPU_COUNT)};
    print_heading("Conversions, 2^26 elements", d->cpu);
    against_copy((row){"convert f32 to i32", "GB/s", 1}, call_convert, &o, 2);
    free(in);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
void bench_convert_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"convert f32 to i32", FLOATS, GPU_COUNT, call_convert, 2, "device copy", peer_copy_words,
         .out_type = TRIVET_I32},
    };
    compare_on_gpu(d, "Conversions, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
