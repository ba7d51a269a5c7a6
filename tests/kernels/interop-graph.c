/* Captures calls on the application's stream into a CUDA graph, and replays it on new input. */
#include "tests/kernels/expect.h"

#include <cuda_runtime_api.h>
#include <trivet/cuda.h>

enum {
    COUNT = (1 << 22) + 77
};

typedef struct arrays {
    trivet_array in;
    trivet_array sums;
    trivet_array total;
} arrays;

static uint32_t got[COUNT];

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
