#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

enum {
    LONG_ROW = 1 << 15
};

static void call_rows(void *data)
{
    const operands *o = data;
    must(trivet_softmax(o->ctx, lines_of(o->out), lines_of(o->a), 1, 0));
}

static void call_long_rows(void *data)
{
    const operands *o = data;
    const size_t rows = o->a.count / LONG_ROW;
    must(trivet_softmax(o->ctx, rows_of(o->out, rows, LONG_ROW), rows_of(o->a, rows, LONG_ROW), 1,
                        0));
}

void bench_softmax_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"f32 rows of 1024", call_rows, 2},
        {"f32 rows of 32,768", call_long_rows, 2},
    };
    rows_against_copy(d, "Softmax, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
void bench_softmax_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"f32 rows of 1024", FLOATS, GPU_COUNT, call_rows, 2, "copy", peer_copy_words},
        {"f32 rows of 32,768", FLOATS, GPU_COUNT, call_long_rows, 2, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Softmax, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
