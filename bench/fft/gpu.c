/* Transforms on CUDA beside cuFFT, whose plans are not timed, and on OpenCL beside our CUDA. */
#include "config.h"

#include "bench/common/peer_library.h"
#include "bench/common/timing.h"
#include "bench/fft/cufft.h"
#include "bench/fft/problem.h"
#include "bench/fft/vkfft.h"

#include <cuda_runtime_api.h>
#include <stdio.h>

enum {
    BYTES = 512 << 20,
    QUEUED_CALLS = 4
};

static void run_beside_cufft(trivet_context *cuda)
{
    double ratios[FFT_SHAPES];
    print_heading("Fourier transforms of 512 MiB, on CUDA", cuda);
    /* Neither library leaves a context current for wait_for_cuda. */
    peer_must(cudaFree(NULL));
    for (size_t i = 0; i < FFT_SHAPES; i++) {
        fft_problem p = new_fft_problem(cuda, fft_shapes[i], BYTES);
        const contender ours = our_transform(&p);
        cufft_work work =
            plan_cufft(cuda, p.out, p.in, p.shape.rank, p.shape.lengths, p.batch, false);
        ratios[i] = compare((row){p.name, "GB/s", QUEUED_CALLS}, ours,
                            (contender){"cuFFT", call_cufft, wait_for_cuda, &work, ours.amount});
        free_cufft_plan(&work);
        free_fft_problem(&p);
    }
    print_mean("cuFFT", ratios, FFT_SHAPES);
}

static void run_on_opencl(const devices *d)
{
    double ratios[FFT_SHAPES];
    print_heading("Fourier transforms of 512 MiB, on OpenCL", d->opencl);
    for (size_t i = 0; i < FFT_SHAPES; i++) {
        fft_problem p = new_fft_problem(d->opencl, fft_shapes[i], BYTES);
        fft_problem on_cuda = new_fft_problem(d->cuda, fft_shapes[i], BYTES);
        contender peer = our_transform(&on_cuda);
        peer.name = "Trivet CUDA";
        ratios[i] = compare((row){p.name, "GB/s", QUEUED_CALLS}, our_transform(&p), peer);
#ifdef BENCH_WITH_VKFFT
        compare_with_vkfft(&p, QUEUED_CALLS);
#endif
        free_fft_problem(&on_cuda);
        free_fft_problem(&p);
    }
    print_mean("Trivet CUDA", ratios, FFT_SHAPES);
}

/* The first of them also loads the program. */
static void time_first_results(trivet_context *cuda)
{
    static const int lengths[] = {512, 4096, 12000, 48000, 1 << 16, 65521};
    puts("\nThe first result of a new length on CUDA, with its tables and its wait:\n");
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        fft_problem p = new_fft_problem(cuda, (fft_shape){TRIVET_CF32, 1, {lengths[i]}}, 0);
        const contender ours = our_transform(&p);
        const double start = seconds_now();
        ours.call(&p);
        ours.wait(&p);
        printf("%s: %.2f ms\n", p.name, 1e3 * (seconds_now() - start));
        free_fft_problem(&p);
    }
}

void bench_fft_on_gpu(const devices *d)
{
    if (!d->cuda)
        return;
    time_first_results(d->cuda);
    if (open_cufft())
        run_beside_cufft(d->cuda);
    if (d->opencl)
        run_on_opencl(d);
}
