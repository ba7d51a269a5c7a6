#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"
#include "bench/grouping/k_means.h"

/* The input's own bytes are the indices, so some groups are far larger than others. */
static void call_sums(void *data)
{
    const operands *o = data;
    const trivet_array indices = trivet_slice(trivet_as_type(o->a, TRIVET_U8), 0, o->a.count);
    must(trivet_scatter_reduce(o->ctx, trivet_slice(o->out, 0, 256), TRIVET_ADD, o->a, indices, 0));
}

void bench_grouping_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"sum f32 into 256 groups", call_sums, 1.25},
    };
    rows_against_copy(d, "Scatter-reduce, 2^26 elements", rows, COUNT_OF(rows));
    bench_k_means();
}

#ifdef TRIVET_WITH_CUDA
void bench_grouping_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"sum f32 into 256 groups", FLOATS, GPU_COUNT, call_sums, 1.25, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Scatter-reduce, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
