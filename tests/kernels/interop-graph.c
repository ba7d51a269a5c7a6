/* Captures calls on the application's stream into a CUDA graph, and replays it on new input. */
#include "tests/kernels/expect.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <trivet/cuda.h>

enum {
    COUNT = (1 << 22) + 77,
    SIDE = 30,
    SIGNAL = SIDE * SIDE
};

typedef struct arrays {
    trivet_array in;
    trivet_array sums;
    trivet_array total;
    trivet_array spectrum;
} arrays;

static uint32_t got[COUNT];

/* A flat picture stays flat, and its spectrum is one spike. */
static void blur_and_transform(trivet_context *ctx, const arrays *a)
{
    trivet_array floats;
    OK(trivet_alloc(ctx, &floats, TRIVET_F32, (size_t)2 * SIGNAL));
    const trivet_array flat = trivet_slice(floats, 0, SIGNAL);
    const trivet_array blurred = trivet_slice(floats, SIGNAL, SIGNAL);
    OK(trivet_convert(ctx, flat, trivet_slice(a->in, 0, SIGNAL), 0));
    OK(trivet_gaussian_blur(ctx, trivet_as_image(blurred, SIDE, SIDE, 1, SIDE * sizeof(float)),
                            trivet_as_image(flat, SIDE, SIDE, 1, SIDE * sizeof(float)), 2, 0,
                            TRIVET_BORDER_CLAMP, 0, 0));
    OK(trivet_fft(ctx, trivet_array_as_tensor(a->spectrum), trivet_array_as_tensor(blurred), 1,
                  1.0 / SIGNAL, 0));
    trivet_free(&floats);
}

/* Each of these keeps tables, scratch, scalars or a freed array between its launches. */
static void work(trivet_context *ctx, const arrays *a)
{
    trivet_array ones;
    OK(trivet_alloc(ctx, &ones, TRIVET_U32, COUNT));
    OK(trivet_copy(ctx, trivet_slice(ones, 0, 1), trivet_scalar(TRIVET_U32, 5)));
    OK(trivet_binary(ctx, trivet_slice(ones, 1, COUNT - 1), TRIVET_SUB, trivet_slice(ones, 0, 1),
                     trivet_scalar(TRIVET_U32, 4), 0));
    OK(trivet_convert(ctx, trivet_slice(ones, 0, 1), trivet_scalar(TRIVET_F64, 1), 0));
    OK(trivet_binary(ctx, a->sums, TRIVET_MUL, a->in, ones, 0));
    trivet_free(&ones);
    OK(trivet_scan(ctx, a->sums, TRIVET_ADD, a->sums, 0));
    OK(trivet_sort(ctx, a->sums, TRIVET_DESCENDING));
    OK(trivet_reduce(ctx, a->total, TRIVET_ADD, a->in, 0));
    blur_and_transform(ctx, a);
}

static void expect_capture_refused(trivet_status status)
{
    EXPECT(status == TRIVET_ERROR_UNSUPPORTED && strstr(trivet_error(), "being captured"));
}

static cudaGraphExec_t capture(trivet_context *ctx, cudaStream_t stream, const arrays *a)
{
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    EXPECT(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    work(ctx, a);
    expect_capture_refused(trivet_wait(ctx));
    expect_capture_refused(trivet_make_mark(ctx, &(trivet_mark *){NULL}));
    expect_capture_refused(trivet_copy(ctx, trivet_host(got, COUNT), a->sums));
    expect_capture_refused(trivet_sort(ctx, trivet_host(got, COUNT), 0));
    EXPECT(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
    EXPECT(cudaGraphInstantiateWithFlags(&replay, graph, 0) == cudaSuccess);
    EXPECT(cudaGraphDestroy(graph) == cudaSuccess);
    return replay;
}

static void expect_results(trivet_context *ctx, const arrays *a, uint32_t value)
{
    uint64_t total;
    float parts[SIGNAL + 2];
    OK(trivet_copy(ctx, trivet_view(parts, TRIVET_CF32, a->spectrum.count), a->spectrum));
    for (size_t i = 0; i < SIGNAL + 2; i++)
        EXPECT(fabsf(parts[i] - (i == 0 ? (float)value : 0)) < 1e-4F);
    OK(trivet_copy(ctx, trivet_host(got, COUNT), a->sums));
    OK(trivet_copy(ctx, trivet_host(&total, 1), a->total));
    EXPECT(total == (uint64_t)value * COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        EXPECT(got[i] == value * (COUNT - i));
}

static void replay_often(cudaStream_t stream, int has_scratch)
{
    trivet_context *ctx;
    arrays a;
    OK(trivet_cuda_open(&ctx, 0, stream, NULL));
    OK(trivet_alloc(ctx, &a.in, TRIVET_U32, COUNT));
    OK(trivet_alloc(ctx, &a.sums, TRIVET_U32, COUNT));
    OK(trivet_alloc(ctx, &a.total, TRIVET_U64, 1));
    OK(trivet_alloc(ctx, &a.spectrum, TRIVET_CF32, SIGNAL / 2 + 1));
    if (has_scratch)
        work(ctx, &a);
    cudaGraphExec_t replay = capture(ctx, stream, &a);
    for (uint32_t value = 1; value <= 4; value++) {
        OK(trivet_iota(ctx, a.in, value, 0, 0));
        EXPECT(cudaGraphLaunch(replay, stream) == cudaSuccess);
        expect_results(ctx, &a, value);
        OK(trivet_iota(ctx, a.in, value + 9, 0, 0));
        work(ctx, &a);
        expect_results(ctx, &a, value + 9);
        OK(trivet_trim(ctx));
    }
    EXPECT(!trivet_context_counters(ctx)->is_device_lost);
    EXPECT(cudaGraphExecDestroy(replay) == cudaSuccess);
    trivet_free(&a.in);
    trivet_free(&a.sums);
    trivet_free(&a.total);
    trivet_free(&a.spectrum);
    trivet_close(ctx);
}

int main(void)
{
    cudaStream_t stream;
    EXPECT(cudaStreamCreate(&stream) == cudaSuccess);
    replay_often(stream, 0);
    replay_often(stream, 1);
    EXPECT(cudaStreamDestroy(stream) == cudaSuccess);
    puts("every replay of the graph was right");
    return EXIT_SUCCESS;
}
