#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

static void call_add_row(void *data)
{
    const operands *o = data;
    must(trivet_binary_tensor(o->ctx, lines_of(o->out), TRIVET_ADD, lines_of(o->a),
                              rows_of(o->a, 1, LINE_LENGTH), 0));
}

static void call_scale_rows(void *data)
{
    const operands *o = data;
    must(trivet_binary_tensor(o->ctx, lines_of(o->out), TRIVET_MUL, lines_of(o->a),
                              rows_of(o->a, o->a.count / LINE_LENGTH, 1), 0));
}

static void call_clamp(void *data)
{
    const operands *o = data;
    must(trivet_clamp(o->ctx, lines_of(o->out), lines_of(o->a),
                      trivet_scalar_tensor(TRIVET_F32, 0.25),
                      trivet_scalar_tensor(TRIVET_F32, 0.75), 0));
}

void bench_broadcasting_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"add a row to f32 rows of 1024", call_add_row, 2},
        {"scale each f32 row of 1024", call_scale_rows, 2},
        {"clamp f32", call_clamp, 2},
    };
    rows_against_copy(d, "Broadcasting, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
void bench_broadcasting_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"add a row to f32 rows of 1024", FLOATS, GPU_COUNT, call_add_row, 2, "copy",
         peer_copy_words},
        {"scale each f32 row of 1024", FLOATS, GPU_COUNT, call_scale_rows, 2, "copy",
         peer_copy_words},
        {"clamp f32", FLOATS, GPU_COUNT, call_clamp, 2, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Broadcasting, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
