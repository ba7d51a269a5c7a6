#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/gpu_rows.h"

static void call_transpose(void *data)
{
    const operands *o = data;
    const trivet_tensor out = rows_of(o->out, LINE_LENGTH, o->a.count / LINE_LENGTH);
    must(trivet_copy_tensor(o->ctx, out, trivet_permute(lines_of(o->a), NULL), 0));
}

static void call_planes(void *data)
{
    const operands *o = data;
    const trivet_tensor pixels = rows_of(o->a, o->a.count / 4, 4);
    must(trivet_copy_tensor(o->ctx, rows_of(o->out, 4, o->a.count / 4),
                            trivet_permute(pixels, NULL), 0));
}

static void call_mirror(void *data)
{
    const operands *o = data;
    const trivet_tensor mirrored =
        trivet_slice_axis(lines_of(o->a), 1, LINE_LENGTH - 1, LINE_LENGTH, -1);
    must(trivet_copy_tensor(o->ctx, lines_of(o->out), mirrored, 0));
}

void bench_tensor_on_cpu(const devices *d)
{
    static const cpu_row rows[] = {
        {"transpose f32 rows of 1024", call_transpose, 2},
        {"4 channels of f32 to planes", call_planes, 2},
        {"mirror f32 rows of 1024", call_mirror, 2},
    };
    rows_against_copy(d, "Copies between layouts, 2^26 elements", rows, COUNT_OF(rows));
}

#ifdef TRIVET_WITH_CUDA
void bench_tensor_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"transpose f32 rows of 1024", FLOATS, GPU_COUNT, call_transpose, 2, "copy",
         peer_copy_words},
        {"4 channels of f32 to planes", FLOATS, GPU_COUNT, call_planes, 2, "copy", peer_copy_words},
        {"mirror f32 rows of 1024", FLOATS, GPU_COUNT, call_mirror, 2, "copy", peer_copy_words},
    };
    compare_on_gpu(d, "Copies between layouts, 2^28 elements", rows, COUNT_OF(rows));
}
#endif
