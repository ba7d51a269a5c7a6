/* Transforms on one thread, beside FFTW with measured plans and beside SciPy. Measuring is not
   timed, and takes minutes. */
#include "config.h"

#include "bench/common/data.h"
#include "bench/common/python_peer.h"
#include "bench/fft/accuracy.h"
#include "bench/fft/fftw.h"
#include "bench/fft/problem.h"

#include <stdlib.h>

#ifndef SCIPY_FFT_PEER
#define SCIPY_FFT_PEER "bench/fft/scipy_peer.py"
#endif

enum {
    BYTES = 128 << 20,
    /* A plan is measured on a part of the batch, and then serves each such part. */
    PLANNED_BYTES = 1 << 20
};

typedef struct peer {
    const fftw *library;
    const fft_problem *problem;
    void *plan;
    size_t parts;
    char *out;
    char *in;
} peer;

static size_t bytes_of(trivet_array array)
{
    return array.count * trivet_type_size(array.type);
}

static void call_fftw(void *data)
{
    const peer *w = data;
    const fft_problem *p = w->problem;
    for (size_t part = 0; part < w->parts; part++)
        w->library->execute[is_real_shape(&p->shape)](
            w->plan, w->in + part * (bytes_of(p->in) / w->parts),
            w->out + part * (bytes_of(p->out) / w->parts));
}

/* The batch is first cut down to whole parts, which start at aligned addresses. */
static double run_beside_fftw(const fftw *library, fft_problem p)
{
    const size_t line_bytes = bytes_of(p.in) / p.batch;
    const size_t lines = line_bytes > PLANNED_BYTES / 8 ? 1 : PLANNED_BYTES / line_bytes / 8 * 8;
    const size_t in_step = p.in.count / p.batch;
    const size_t out_step = p.out.count / p.batch;
    p.batch -= p.batch % lines;
    p.in = trivet_slice(p.in, 0, p.batch * in_step);
    p.out = trivet_slice(p.out, 0, p.batch * out_step);
    peer w = {library,
              &p,
              NULL,
              p.batch / lines,
              new_host_memory(bytes_of(p.out)),
              new_host_memory(bytes_of(p.in))};
    w.plan = plan_fftw(
        library,
        (fftw_batch){p.shape.rank, p.shape.lengths, (int)lines, is_real_shape(&p.shape), true},
        w.out, w.in);
    const trivet_array in = trivet_view(w.in, p.in.type, p.in.count);
    must(trivet_copy(p.ctx, in, p.in));
    p.in = in;
    p.out = trivet_view(w.out, p.out.type, p.out.count);
    const contender ours = our_transform(&p);
    const double ratio = compare((row){p.name, "GB/s", 1}, ours,
                                 (contender){"FFTW", call_fftw, NULL, &w, ours.amount});
    library->destroy(w.plan);
    free(w.out);
    free(w.in);
    return ratio;
}

static double run_beside_scipy(python_peer *scipy, fft_problem *p)
{
    fprintf(scipy->requests, "%s %zu", trivet_type_name(p->in.type), p->batch);
    for (int axis = 0; axis < p->shape.rank; axis++)
        fprintf(scipy->requests, " %d", p->shape.lengths[axis]);
    fputc('\n', scipy->requests);
    const contender ours = our_transform(p);
    return compare((row){p->name, "GB/s", 1}, ours,
                   (contender){"SciPy", call_python_peer, NULL, scipy, ours.amount});
}

void bench_fft_on_cpu(const devices *d)
{
    (void)d;
    fftw libraries[2];
    python_peer scipy;
    double of_fftw[FFT_SHAPES];
    double of_scipy[FFT_SHAPES];
    const bool has_fftw = open_fftw(&libraries[0], IN_FLOAT) && open_fftw(&libraries[1], IN_DOUBLE);
    const bool has_scipy = start_peer_or_skip(&scipy, SCIPY_FFT_PEER, "SciPy", "scipy");
    trivet_context *ctx = open_cpu(1);
    print_heading("Fourier transforms of 128 MiB, one thread", ctx);
    for (size_t i = 0; i < FFT_SHAPES; i++) {
        fft_problem p = new_fft_problem(ctx, fft_shapes[i], BYTES);
        if (has_fftw)
            of_fftw[i] = run_beside_fftw(&libraries[has_doubles(&p.shape)], p);
        if (has_scipy)
            of_scipy[i] = run_beside_scipy(&scipy, &p);
        free_fft_problem(&p);
    }
    if (has_fftw)
        print_mean("FFTW", of_fftw, FFT_SHAPES);
    if (has_scipy) {
        print_mean("SciPy", of_scipy, FFT_SHAPES);
        stop_python_peer(&scipy);
    }
    if (has_fftw)
        print_fft_errors(ctx, libraries);
    trivet_close(ctx);
}
