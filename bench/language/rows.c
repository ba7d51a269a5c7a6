/* Kernels from a .trv file, against the same kernels written directly. */
#include "config.h"

#include "bench/common/bench.h"
#include "bench/common/data.h"
#include "bench/language/direct.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trivet/generated.h>

static const struct {
    const char *name;
    const char *unit;
    int gpu_size;
    int cpu_size;
} kernels[] = {
    [SAXPY] = {"saxpy", "GB/s", 1 << 28, 1 << 26},
    [STENCIL] = {"5 x 5 stencil", "Gpixel/s", 8192, 4096},
    [PRICER] = {"option pricer", "Gpath/s", 1 << 26, 1 << 22},
    [N_BODY] = {"n-body", "Gpair/s", 1 << 17, 1 << 14},
};

static double amount_of(const problem *p)
{
    const double per_item[] = {[SAXPY] = 12, [STENCIL] = p->size, [PRICER] = 4, [N_BODY] = p->size};
    return p->size * per_item[p->kernel] * 1e-9;
}

static trivet_array new_array(trivet_context *ctx, size_t count, bool on_host)
{
    float *floats = new_random_floats(count);
    if (on_host)
        return trivet_host(floats, count);
    const trivet_array array = device_copy_of(ctx, floats, TRIVET_F32, count);
    free(floats);
    return array;
}

static problem new_problem(trivet_context *ctx, kernel_id kernel, int size, bool on_host)
{
    problem p = {ctx, kernel, size, .option = {100, 105, 0.03F, 0.25F, 1}, .factor = 0.01F};
    const size_t n = (size_t)size;
    for (int i = 0; i < 25; i++)
        p.weights.at[i / 5][i % 5] = (float)i / 300;
    for (int i = 0; i < (kernel == N_BODY ? 3 : 1); i++)
        p.out[i] = new_array(ctx, kernel == STENCIL ? n * n : n, on_host);
    for (int i = 0; i < (kernel == N_BODY ? 4 : kernel != PRICER); i++)
        p.in[i] = new_array(ctx, kernel == STENCIL ? (n + 4) * (n + 4) : n, on_host);
    return p;
}

static void free_problem(problem *p)
{
    for (size_t i = 0; i < COUNT_OF(p->out) + COUNT_OF(p->in); i++) {
        trivet_array *array = i < COUNT_OF(p->in) ? &p->in[i] : &p->out[i - COUNT_OF(p->in)];
        free(array->data);
        trivet_free(array);
    }
}

/* The kernels' C functions, from one build of kernels.trv. */
typedef struct build {
    __typeof__(saxpy) *saxpy;
    __typeof__(stencil) *stencil;
    __typeof__(follow_paths) *follow_paths;
    __typeof__(accelerate) *accelerate;
} build;

static void call_build(const problem *p, const build *b)
{
    const size_t n = (size_t)p->size;
    if (p->kernel == SAXPY)
        must(b->saxpy(p->ctx, trivet_range1(n), p->factor, p->in[0], p->out[0]));
    else if (p->kernel == STENCIL)
        must(b->stencil(p->ctx, trivet_range2(n, n), trivet_as_image(p->out[0], n, n, 1, 4 * n),
                        trivet_as_image(p->in[0], n + 4, n + 4, 1, 4 * (n + 4)), p->weights));
    else if (p->kernel == PRICER)
        must(b->follow_paths(p->ctx, trivet_range1(n), p->out[0], p->option, 1));
    else
        must(b->accelerate(p->ctx, trivet_range1(n), p->out[0], p->out[1], p->out[2], p->in[0],
                           p->in[1], p->in[2], p->in[3], p->factor, p->factor));
}

static void call_trivet(void *data)
{
    call_build(data, &(build){saxpy, stencil, follow_paths, accelerate});
}

/* The sum of the squares of what one call writes onto zeros. */
static double fingerprint(problem *p, void (*call)(void *))
{
    const float zero = 0;
    double sum;
    must(trivet_fill(p->ctx, p->out[0], trivet_host(&zero, 1), 0));
    call(p);
    must(trivet_binary(p->ctx, p->out[0], TRIVET_MUL, p->out[0], p->out[0], 0));
    must(trivet_reduce(p->ctx, trivet_host(&sum, 1), TRIVET_ADD, p->out[0], 0));
    return sum;
}

/* The peer's problem may be ours, or the same one on another device. */
static void race(row r, problem *ours, const char *peer_name, void (*peer)(void *), problem *theirs)
{
    if (fabs(fingerprint(theirs, peer) / fingerprint(ours, call_trivet) - 1) > 0.1) {
        fprintf(stderr, "%s: %s computes something else\n", r.name, peer_name);
        exit(EXIT_FAILURE);
    }
    compare(r,
            (contender){"Trivet", call_trivet, ours->out[0].data ? NULL : wait_for_context, ours,
                        amount_of(ours)},
            (contender){peer_name, peer, theirs->out[0].data ? NULL : wait_for_context, theirs,
                        amount_of(theirs)});
}

#ifdef TRIVET_WITH_CUDA

static const row launch_row = {"launch, 200 to a wait", NULL, 200};

static row gpu_row(kernel_id k)
{
    return (row){kernels[k].name, kernels[k].unit, k == N_BODY ? 1 : 10};
}

static void on_cuda(trivet_context *ctx)
{
    print_heading("Users' kernels through CUDA", ctx);
    for (kernel_id k = SAXPY; k <= N_BODY; k++) {
        problem p = new_problem(ctx, k, kernels[k].gpu_size, false);
        race(gpu_row(k), &p, "CUDA, exact", direct_cuda_exact, &p);
        race(gpu_row(k), &p, "CUDA, usual", direct_cuda_usual, &p);
        free_problem(&p);
    }
    problem p = new_problem(ctx, SAXPY, 256, false);
    race(launch_row, &p, "the driver", direct_cuda_launch, &p);
    free_problem(&p);
}

extern __typeof__(saxpy) clang_saxpy;
extern __typeof__(stencil) clang_stencil;
extern __typeof__(follow_paths) clang_follow_paths;
extern __typeof__(accelerate) clang_accelerate;
extern const trivet_kernel clang_saxpy_kernel;

static void call_clang(void *data)
{
    call_build(data, &(build){clang_saxpy, clang_stencil, clang_follow_paths, clang_accelerate});
}

/* What one call makes of ones, with its outputs one after another. */
static float *new_result(problem *p, void (*call)(void *), size_t outputs)
{
    const float one = 1;
    const size_t count = p->out[0].count;
    float *result = malloc(outputs * count * sizeof *result);
    if (!result)
        exit(EXIT_FAILURE);
    for (size_t i = 0; i < outputs; i++)
        must(trivet_fill(p->ctx, p->out[i], trivet_host(&one, 1), 0));
    call(p);
    for (size_t i = 0; i < outputs; i++)
        must(trivet_copy(p->ctx, trivet_host(result + i * count, count), p->out[i]));
    return result;
}

static void require_same_bits(problem *p)
{
    const size_t outputs = p->kernel == N_BODY ? 3 : 1;
    void *by_nvcc = new_result(p, call_trivet, outputs);
    void *by_clang = new_result(p, call_clang, outputs);
    const bool are_same = memcmp(by_nvcc, by_clang, outputs * p->out[0].count * sizeof(float)) == 0;
    free(by_nvcc);
    free(by_clang);
    if (!are_same) {
        fprintf(stderr, "%s: clang's code gives other bits than nvcc's\n", kernels[p->kernel].name);
        exit(EXIT_FAILURE);
    }
}

static void without_toolkit(trivet_context *ctx)
{
    if (clang_saxpy_kernel.program->cuda_size == 0) {
        puts("Skipping kernels built with no toolkit: there was no clang that makes PTX.");
        return;
    }
    print_heading("Users' kernels built with no toolkit, with the same bits", ctx);
    for (kernel_id k = SAXPY; k <= N_BODY; k++) {
        problem p = new_problem(ctx, k, kernels[k].gpu_size, false);
        require_same_bits(&p);
        compare(gpu_row(k),
                (contender){"by clang", call_clang, wait_for_context, &p, amount_of(&p)},
                (contender){"by nvcc", call_trivet, wait_for_context, &p, amount_of(&p)});
        free_problem(&p);
    }
}

#ifdef TRIVET_WITH_OPENCL
static void on_opencl(trivet_context *ctx)
{
    print_heading("Users' kernels through OpenCL", ctx);
    for (kernel_id k = SAXPY; k <= N_BODY + 1; k++) {
        problem p = k > N_BODY ? new_problem(ctx, SAXPY, 256, false)
                               : new_problem(ctx, k, kernels[k].gpu_size, false);
        race(k > N_BODY ? launch_row : gpu_row(k), &p, "OpenCL, exact", direct_opencl, &p);
        free_direct_opencl(&p);
        free_problem(&p);
    }
}
#endif

void bench_language_on_gpu(const devices *d)
{
    if (d->cuda) {
        on_cuda(d->cuda);
        without_toolkit(d->cuda);
    }
#ifdef TRIVET_WITH_OPENCL
    if (d->opencl)
        on_opencl(d->opencl);
#endif
}

#endif

void bench_language_on_cpu(const devices *d)
{
    print_heading("Users' kernels on the CPU", d->cpu);
    for (kernel_id k = SAXPY; k <= N_BODY; k++) {
        problem p = new_problem(d->cpu, k, kernels[k].cpu_size, true);
        race((row){kernels[k].name, kernels[k].unit, 1}, &p, "OpenMP", direct_openmp, &p);
#ifdef TRIVET_WITH_OPENCL
        if (d->opencl_cpu) {
            problem theirs = new_problem(d->opencl_cpu, k, p.size, false);
            race((row){kernels[k].name, kernels[k].unit, 1}, &p, "OpenCL on CPU", direct_opencl,
                 &theirs);
            free_direct_opencl(&theirs);
            free_problem(&theirs);
        }
#endif
        free_problem(&p);
    }
}
