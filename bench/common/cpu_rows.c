#include "bench/common/cpu_rows.h"

#include "bench/common/data.h"

#include <string.h>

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

static double gigabytes_of(trivet_array array)
{
    return (double)array.count * (double)trivet_type_size(array.type) * 1e-9;
}

void against_copy(row r, void (*call)(void *), operands *o, double passes)
{
    compare(r, (contender){"Trivet", call, NULL, o, passes * gigabytes_of(o->a)},
            (contender){"memcpy", copy_with_threads, NULL, o, 2 * gigabytes_of(o->a)});
}

void rows_against_copy(const devices *d, const char *title, const cpu_row *rows, size_t count)
{
    float *in = new_random_floats(CPU_COUNT);
    float *out = new_host_memory(CPU_COUNT * sizeof *out);
    operands o = {d->cpu, trivet_host(out, CPU_COUNT), trivet_host(in, CPU_COUNT),
                  new_equal_offsets(d->cpu, CPU_COUNT, LINE_LENGTH)};
    print_heading(title, d->cpu);
    for (size_t i = 0; i < count; i++)
        against_copy((row){rows[i].name, "GB/s", 1}, rows[i].call, &o, rows[i].passes);
    trivet_free(&o.b);
    free(in);
    free(out);
}

void against_loop(row r, void (*call)(void *), void (*loop)(void *), operands o, double passes)
{
    const double amount = passes * gigabytes_of(o.a);
    o.ctx = open_cpu(1);
    compare(r, (contender){"Trivet", call, NULL, &o, amount},
            (contender){"plain loop", loop, NULL, &o, amount});
    trivet_close(o.ctx);
}
