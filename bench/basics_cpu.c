#include "bench/basics.h"

#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 1 << 26,
    CACHED_COUNT = 1 << 13
};

static void copy_with_threads(void *data)
{
    const operands *o = data;
    const size_t threads = trivet_context_device(o->ctx)->units;
    const size_t bytes = o->a.count * trivet_type_size(o->a.type);
#pragma omp parallel for num_threads(threads)
    for (size_t t = 0; t < threads; t++) {
        const size_t first = bytes * t / threads;
        memcpy((char *)o->out.data + first, (const char *)o->a.data + first,
               bytes * (t + 1) / threads - first);
    }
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

static void against_copy(row r, void (*call)(void *), operands *o, double passes)
{
    const double gigabytes = (double)o->a.count * (double)trivet_type_size(o->a.type) * 1e-9;
    compare(r, (contender){"Trivet", call, NULL, o, passes * gigabytes},
            (contender){"memcpy", copy_with_threads, NULL, o, 2 * gigabytes});
}

void bench_basics_on_cpu(const devices *d)
{
    float *a = new_random_floats(COUNT);
    float *b = new_random_floats(COUNT);
    void *out = new_host_memory(COUNT * sizeof(float));
    operands floats = {d->cpu, trivet_view(out, TRIVET_F32, COUNT), trivet_host(a, COUNT),
                       trivet_host(b, COUNT)};
    operands words = {.ctx = d->cpu,
                      .out = trivet_view(out, TRIVET_U32, COUNT),
                      .a = trivet_view(a, TRIVET_U32, COUNT)};
    print_heading("CPU, 2^26 elements", d->cpu);
    against_copy((row){"add f32", "GB/s", 1, 0.85}, call_add, &floats, 3);
    against_copy((row){"sum f32", "GB/s", 1, 0.85}, call_sum, &floats, 1);
    against_copy((row){"scan u32", "GB/s", 1, 0.85}, call_scan, &words, 2);
    against_copy((row){"scan f32", "GB/s", 1, 0}, call_scan, &floats, 2);

    floats.a = trivet_host(a, CACHED_COUNT);
    must(trivet_open_with(
        &floats.ctx,
        &(trivet_options){.size = sizeof(trivet_options), .selector = "cpu", .threads = 1}));
    const double gigabytes = CACHED_COUNT * sizeof(float) * 1e-9;
    compare((row){"sum f32, 2^13 in cache, 1 thread", "GB/s", 100, 8},
            (contender){"Trivet", call_sum, NULL, &floats, gigabytes},
            (contender){"plain loop", sum_plainly, NULL, &floats, gigabytes});
    trivet_close(floats.ctx);
    free(a);
    free(b);
    free(out);
}
