#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

static void call_row_sums(void *data)
{
    const operands *o = data;
    const trivet_tensor out = rows_of(o->out, o->a.count / LINE_LENGTH, 1);
    must(trivet_reduce_axis(o->ctx, out, TRIVET_ADD, lines_of(o->a), 1, 0));
}

static void call_column_sums(void *data)
{
    const operands *o = data;
    const trivet_tensor out = rows_of(o->out, 1, LINE_LENGTH);
    must(trivet_reduce_axis(o->ctx, out, TRIVET_ADD, lines_of(o->a), 0, 0));
}

static void call_column_variances(void *data)
{
    const operands *o = data;
    must(trivet_variance(o->ctx, rows_of(o->out, 1, LINE_LENGTH), lines_of(o->a), 0, 1, 0));
}

static void call_row_scans(void *data)
{
    const operands *o = data;
    must(trivet_scan_axis(o->ctx, lines_of(o->out), TRIVET_ADD, lines_of(o->a), 1, 0));
}

void bench_statistics_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"sum f32 rows of 1024", call_row_sums, 1},
        {"sum 1024 f32 columns", call_column_sums, 1},
        {"variance of 1024 f32 columns", call_column_variances, 1},
        {"scan f32 rows of 1024", call_row_scans, 2},
    };
    rows_against_copy(d, "Along an axis, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
void bench_statistics_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"sum f32 rows of 1024", FLOATS, GPU_COUNT, call_row_sums, 1, "copy", peer_copy_words},
        {"sum 1024 f32 columns", FLOATS, GPU_COUNT, call_column_sums, 1, "copy", peer_copy_words},
        {"variance of 1024 f32 columns", FLOATS, GPU_COUNT, call_column_variances, 1, "copy",
         peer_copy_words},
        {"scan f32 rows of 1024", FLOATS, GPU_COUNT, call_row_scans, 2, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Along an axis, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
