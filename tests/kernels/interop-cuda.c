/* Hands arrays to cuFFT and back, on Trivet's stream and then on the application's. */
#include "tests/kernels/held-queue.h"

#include <cuda_runtime_api.h>
#include <cufft.h>
#include <stdatomic.h>
#include <trivet/cuda.h>

enum {
    POINTS = 1 << 20,
    FLOATS = 2 * POINTS
};

/* The transform of a constant is one spike. There is no wait between ours and cuFFT's. */
static void round_trip(trivet_context *ctx, trivet_array array)
{
    const float one = 1;
    float spike[4];
    cudaStream_t stream;
    void *pointer;
    cufftHandle plan;
    OK(trivet_cuda_get_stream(ctx, NULL, &stream));
    OK(trivet_cuda_get_pointer(array, &pointer));
    EXPECT(cufftPlan1d(&plan, POINTS, CUFFT_C2C, 1) == CUFFT_SUCCESS);
    EXPECT(cufftSetStream(plan, stream) == CUFFT_SUCCESS);
    OK(trivet_fill(ctx, array, trivet_host(&one, 1), 0));
    OK(trivet_binary(ctx, array, TRIVET_ADD, array, array, 0));
    EXPECT(cufftExecC2C(plan, pointer, pointer, CUFFT_FORWARD) == CUFFT_SUCCESS);
    OK(trivet_copy(ctx, trivet_host(spike, 4), trivet_slice(array, 0, 4)));
    EXPECT(spike[0] == 2 * POINTS && spike[1] == 2 * POINTS && spike[2] == 0 && spike[3] == 0);
    cufftDestroy(plan);
}

static atomic_bool is_released;

static void CUDART_CB stay(void *unused)
{
    (void)unused;
    while (!is_released)
        continue;
}

static void hold_stream(trivet_context *ctx)
{
    cudaStream_t stream;
    OK(trivet_cuda_get_stream(ctx, NULL, &stream));
    EXPECT(cudaLaunchHostFunc(stream, stay, NULL) == cudaSuccess);
}

static void release_stream(void)
{
    is_released = 1;
}

int main(void)
{
    trivet_context *ctx;
    trivet_array array;
    int device;
    OK(trivet_open(&ctx, "cuda"));
    OK(trivet_cuda_get_stream(ctx, &device, NULL));
    EXPECT(cudaSetDevice(device) == cudaSuccess);
    OK(trivet_alloc(ctx, &array, TRIVET_F32, FLOATS + 2));
    round_trip(ctx, trivet_slice(array, 2, FLOATS));
    trivet_free(&array);
    expect_no_waits(ctx, hold_stream, release_stream);
    trivet_close(ctx);

    cudaStream_t stream;
    cudaStream_t in_use;
    float *memory;
    float first;
    trivet_array shifted;
    EXPECT(cudaStreamCreate(&stream) == cudaSuccess);
    EXPECT(cudaMalloc((void **)&memory, FLOATS * sizeof(float)) == cudaSuccess);
    OK(trivet_cuda_open(&ctx, device, stream, NULL));
    OK(trivet_cuda_get_stream(ctx, NULL, &in_use));
    EXPECT(in_use == stream);
    REFUSED("of this device's memory", trivet_cuda_wrap(ctx, &array, &first, TRIVET_F32, 1));
    OK(trivet_cuda_wrap(ctx, &array, memory, TRIVET_F32, FLOATS));
    OK(trivet_cuda_wrap(ctx, &shifted, memory + 1, TRIVET_F32, 3));
    REFUSED("partly overlaps", trivet_copy(ctx, trivet_slice(array, 0, 3), shifted));
    round_trip(ctx, array);
    trivet_free(&shifted);
    trivet_free(&array);
    trivet_close(ctx);

    EXPECT(cudaMemcpyAsync(&first, memory, sizeof first, cudaMemcpyDeviceToHost, stream) ==
           cudaSuccess);
    EXPECT(cudaStreamSynchronize(stream) == cudaSuccess && first == 2 * POINTS);
    EXPECT(cudaFree(memory) == cudaSuccess && cudaStreamDestroy(stream) == cudaSuccess);
    puts("cuFFT and Trivet shared a stream and an array");
    return EXIT_SUCCESS;
}
