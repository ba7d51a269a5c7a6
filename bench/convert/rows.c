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

/* The input is f32, and then whatever the row before made of it. */
static void convert_in_turn(trivet_context *ctx, trivet_array in, trivet_array out)
{
    static const struct {
        const char *name;
        trivet_type to;
    } steps[] = {{"convert f32 to f16", TRIVET_F16},   {"convert f16 to f32", TRIVET_F32},
                 {"convert f32 to bf16", TRIVET_BF16}, {"convert bf16 to f32", TRIVET_F32},
                 {"convert f32 to cf32", TRIVET_CF32}, {"convert cf32 to i16", TRIVET_I16}};
    const trivet_array rooms[] = {out, in};
    operands o = {ctx, .out = trivet_slice(in, 0, CPU_COUNT)};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        o.a = o.out;
        o.out = trivet_slice(trivet_as_type(rooms[i % 2], steps[i].to), 0, CPU_COUNT);
        const double growth =
            (double)trivet_type_size(o.out.type) / (double)trivet_type_size(o.a.type);
        against_copy((row){steps[i].name, "GB/s", 1}, call_convert, &o, 1 + growth);
        call_convert(&o);
    }
}

static void call_fill(void *data)
{
    const operands *o = data;
    must(trivet_fill(o->ctx, o->out, trivet_slice(o->a, 0, 1), 0));
}

void bench_convert_on_cpu(const devices *d)
{
    float *in = new_random_floats(2 * (size_t)CPU_COUNT);
    int32_t *out = new_host_memory(2 * sizeof *out * CPU_COUNT);
    operands o = {d->cpu, trivet_host(out, CPU_COUNT), trivet_host(in, CPU_COUNT)};
    print_heading("Conversions, 2^26 elements", d->cpu);
    against_copy((row){"convert f32 to i32", "GB/s", 1}, call_convert, &o, 2);
    o.out = trivet_view(out, TRIVET_CF32, CPU_COUNT);
    o.a = trivet_view(in, TRIVET_CF32, CPU_COUNT);
    against_copy((row){"fill cf32", "GB/s", 1}, call_fill, &o, 1);
    convert_in_turn(d->cpu, trivet_as_type(o.a, TRIVET_F32), o.out);
    free(in);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
void bench_convert_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"convert f32 to i32", FLOATS, GPU_COUNT, call_convert, 2, "device copy", peer_copy_words,
         .out_type = TRIVET_I32},
        {"convert f32 to f16", FLOATS, GPU_COUNT, call_convert, 1.5, "device copy", peer_copy_words,
         .out_type = TRIVET_F16},
        {"convert f32 to bf16", FLOATS, GPU_COUNT, call_convert, 1.5, "device copy",
         peer_copy_words, .out_type = TRIVET_BF16},
        {"convert f32 to cf32", FLOATS, GPU_COUNT, call_convert, 3, "device copy", peer_copy_words,
         .out_type = TRIVET_CF32},
    };
    compare_on_gpu(d, "Conversions, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
