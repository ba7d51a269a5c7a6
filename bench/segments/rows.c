#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"
#include "bench/segments/peers.h"

static void call_sums(void *data)
{
    const operands *o = data;
    const trivet_array out = trivet_slice(o->out, 0, o->b.count - 1);
    must(trivet_reduce_segments(o->ctx, out, TRIVET_ADD, o->a, o->b, 0));
}

void bench_segments_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"sum f32 segments of 1024", call_sums, 1},
    };
    rows_against_copy(d, "Segments, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
/* The copy keeps the keys random, and is timed too. */
static void call_sort(void *data)
{
    const operands *o = data;
    must(trivet_copy(o->ctx, o->out, o->a));
    must(trivet_sort_segments(o->ctx, o->out, o->b, 0));
}

void bench_segments_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"sum f32 segments of 1024", FLOATS, GPU_COUNT, call_sums, 1, "CUB", peer_sum_segments_f32,
         .segment_length = LINE_LENGTH},
        {"sort 2^26 u32 in segments of 1024", WORDS, 1 << 26, call_sort, 0, "CUB",
         peer_sort_segments_of_words, .segment_length = LINE_LENGTH},
    };
    compare_on_gpu(d, "Segments, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
