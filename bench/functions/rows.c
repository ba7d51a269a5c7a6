#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

static void call_sqrt(void *data)
{
    const operands *o = data;
    must(trivet_unary(o->ctx, o->out, TRIVET_FN_SQRT, o->a, 0));
}

static void call_exp(void *data)
{
    const operands *o = data;
    must(trivet_unary(o->ctx, o->out, TRIVET_FN_EXP, o->a, 0));
}

static void call_tanh(void *data)
{
    const operands *o = data;
    must(trivet_unary(o->ctx, o->out, TRIVET_FN_TANH, o->a, 0));
}

void bench_functions_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"sqrt f32", call_sqrt, 2},
        {"exp f32", call_exp, 2},
        {"tanh f32", call_tanh, 2},
    };
    rows_against_copy(d, "Math functions, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
void bench_functions_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"sqrt f32", FLOATS, GPU_COUNT, call_sqrt, 2, "copy", peer_copy_words},
        {"exp f32", FLOATS, GPU_COUNT, call_exp, 2, "copy", peer_copy_words},
        {"tanh f32", FLOATS, GPU_COUNT, call_tanh, 2, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Math functions, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
