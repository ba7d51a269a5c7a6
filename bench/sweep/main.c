/* Times drawn calls beside the fastest peer, and checks that the two agree. */
#include "config.h"

#include "bench/common/must.h"
#include "bench/sweep/draw.h"
#include "bench/sweep/options.h"
#include "bench/sweep/peers.h"
#include "bench/sweep/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAMILY(name) {#name, sweep_draw_##name},
static const struct {
    const char *name;
    sweep_drawer *draw;
} families[] = {FOR_EACH_SWEPT_FAMILY(FAMILY)};

enum {
    FAMILY_COUNT = sizeof families / sizeof *families
};

/* False if a peer's result differed from ours. */
static bool sweep(const sweep_options *o, const sweep_contender *contenders, size_t contender_count)
{
    const trivet_device *device = trivet_context_device(contenders[0].ctx);
    sweep_result *results = calloc(FAMILY_COUNT * o->rows, sizeof *results);
    const bool is_on_cpu = strcmp(trivet_backend_name(contenders[0].ctx), "cpu") == 0;
    const sweep_sizes sizes = {o->shortest, o->longest, is_on_cpu ? 0 : o->megabytes * 1000000};
    size_t count = 0;
    size_t without_peer = 0;
    bool all_agree = true;
    must(results ? TRIVET_OK : TRIVET_ERROR_MEMORY);
    printf("\nSweep on %s (%s) beside %s, seed %" PRIu64 ", lengths from %zu to %zu\n",
           device->name, device->detail, contenders[1].name, o->seed, o->shortest, o->longest);
    for (size_t i = 0; i < FAMILY_COUNT * o->rows; i++) {
        const size_t family = i / o->rows;
        sweep_result *r = &results[count];
        *r = (sweep_result){.family = families[family].name, .row = i % o->rows};
        r->call = draw_call(families[family].draw, o->seed, (uint64_t)family << 32 | r->row, sizes);
        if (!is_wanted(o, r->family, r->call.label))
            continue;
        measure(r, contenders, contender_count);
        if (o->prints_rows || !r->agrees)
            print_result(r);
        all_agree &= r->agrees;
        count += r->peer != NULL;
        without_peer += !r->peer;
    }
    print_summary(results, count);
    printf("\n%zu calls were compared, and %s. No peer had %zu others.\n", count,
           all_agree ? "all agreed" : "SOME DISAGREED", without_peer);
    free(results);
    return all_agree;
}

static trivet_context *open_or_skip(const char *selector, size_t threads)
{
    trivet_context *ctx;
    const trivet_options options = {sizeof options, selector, .threads = threads};
    if (trivet_open_with(&ctx, &options) != TRIVET_OK)
        printf("\nSkipping the sweep on %s. %s\n", selector, trivet_error());
    return ctx;
}

#ifdef TRIVET_WITH_CUDA
static bool sweep_cuda(const sweep_options *o, trivet_context *cuda)
{
    trivet_context *cpu = o->skips_cpu_check ? NULL : open_or_skip("cpu", 0);
    const sweep_contender contenders[] = {
        {"Trivet", cuda, time_trivet},
        {"NVIDIA", cuda, time_cuda_peer},
        {"radix", cuda, time_segmented_radix_sort},
        {"copy", cuda, time_device_copy, .part = SWEEP_ONLY_TIMED},
        {"our CPU", cpu, time_trivet, .part = SWEEP_ONLY_COMPARED},
    };
    const bool agrees = sweep(o, contenders, sizeof contenders / sizeof *contenders - !cpu);
    trivet_close(cpu);
    return agrees;
}
#endif

static bool sweep_gpu(const sweep_options *o)
{
    trivet_context *cuda = open_or_skip("cuda", 0);
    trivet_context *opencl = cuda && o->on_opencl ? open_or_skip("opencl", 0) : NULL;
    bool agrees = true;
#ifdef TRIVET_WITH_CUDA
    if (cuda && o->on_cuda)
        agrees &= sweep_cuda(o, cuda);
#endif
    const sweep_contender on_opencl[] = {{"Trivet", opencl, time_trivet},
                                         {"our CUDA", cuda, time_trivet}};
    if (opencl)
        agrees &= sweep(o, on_opencl, 2);
    trivet_close(opencl);
    trivet_close(cuda);
    return agrees;
}

static bool sweep_cpu(const sweep_options *o)
{
    const char *openblas_file;
    const char *version = start_numpy(&openblas_file);
    if (!version) {
        puts("\nSkipping the sweep on the CPU: $PYTHON, or python3, has no NumPy.");
        return true;
    }
    printf("\nNumPy is version %s.\n", version);
    const char *openblas = start_openblas(openblas_file, o->threads);
    if (openblas)
        printf("Matrices are timed beside %s.\n", openblas);
    trivet_context *cpu = open_or_skip("cpu", o->threads);
    const sweep_contender contenders[] = {
        {"Trivet", cpu, time_trivet, o->threads > 1},
        {"NumPy", cpu, time_numpy},
        {"OpenCV", cpu, time_opencv},
        {"OpenBLAS", cpu, time_openblas},
#ifdef BENCH_WITH_HIGHWAY
        {"Highway", cpu, time_highway},
#endif
    };
    const bool agrees = !cpu || sweep(o, contenders, sizeof contenders / sizeof *contenders);
    trivet_close(cpu);
    return agrees;
}

int main(int argc, char **argv)
{
    const sweep_options options = read_options(argc, argv);
    bool agrees = true;
    if (options.on_cuda || options.on_opencl)
        agrees &= sweep_gpu(&options);
    if (options.on_cpu)
        agrees &= sweep_cpu(&options);
    return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
