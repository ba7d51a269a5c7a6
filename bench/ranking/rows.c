#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

enum {
    TOP = 40,
    SCORES = 50000,
    ALL_SCORES = 1000 * SCORES
};

static void call_top_k(void *data)
{
    const operands *o = data;
    const size_t rows = o->a.count / SCORES;
    const trivet_array indices =
        trivet_as_type(trivet_slice(o->out, rows * TOP, rows * TOP), TRIVET_U32);
    must(trivet_top_k(o->ctx, rows_of(o->out, rows, TOP), rows_of(indices, rows, TOP),
                      rows_of(o->a, rows, SCORES), 1, 0));
}

static void call_medians(void *data)
{
    const operands *o = data;
    const trivet_tensor out = rows_of(o->out, o->a.count / LINE_LENGTH, 1);
    must(trivet_quantiles(o->ctx, out, lines_of(o->a), 1, (const double[]){0.5}, 1, 0));
}

void bench_ranking_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"top 40 of f32 rows of 50,000", call_top_k, 1},
        {"median of f32 rows of 1024", call_medians, 1},
    };
    rows_against_copy(d, "Ranking, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
/* CUB sorts the keys alone, and as words, which have the order of these positive floats. */
void bench_ranking_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"top 40 of 1,000 x 50,000 f32", FLOATS, ALL_SCORES, call_top_k, 0, "CUB sort",
         peer_sort_segments_of_words, .segment_length = SCORES},
        {"top 40 of 1,000 x 50,000 f32", FLOATS, ALL_SCORES, call_top_k, 0, "CUB radix",
         peer_radix_sort_segments_of_words, .segment_length = SCORES},
        {"median of 65,536 x 1024 f32", FLOATS, 1 << 26, call_medians, 0, "CUB sort",
         peer_sort_segments_of_words, .segment_length = LINE_LENGTH},
    };
    compare_on_gpu(d, "Ranking", rows, COUNT_OF(rows));
}
#endif
