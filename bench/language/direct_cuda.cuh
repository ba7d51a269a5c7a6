/* The direct CUDA kernels, for a file that names its function DIRECT_CUDA. */
#include "bench/common/cuda_support.cuh"
#include "bench/language/direct.h"

#include <trivet/cuda.h>

#define TRIVET_CPU 0
#define TRIVET_INLINE static __device__ __forceinline__
#include "language/division.h"
#include "language/math.h"

#include "language/trigonometry.h"

#include "language/random.h"

TRIVET_INLINE trivet_pair cuda_normals(uint32_t radius_word, uint32_t angle_word)
{
    const float radius = sqrtf(-2.0f * logf((radius_word + 0.5f) * 0x1p-32f));
    float sine, cosine;
    sincospif(angle_word * 0x1p-31f, &sine, &cosine);
    return {radius * sine, radius * cosine};
}

#include "bench/language/shared.h"

#define ENTRY static __global__ void
#define MEMORY
#define UNIQUE __restrict__
#define SHARED __shared__
#define SYNC __syncthreads
#define LOCAL_X threadIdx.x
#define GLOBAL_X (blockIdx.x * blockDim.x + threadIdx.x)
#define GLOBAL_Y (blockIdx.y * blockDim.y + threadIdx.y)
#include "bench/language/direct_gpu.h"

static float *on_gpu(trivet_array array)
{
    void *pointer = nullptr;
    trivet_cuda_get_pointer(array, &pointer);
    return static_cast<float *>(pointer);
}

void DIRECT_CUDA(void *data)
{
    const auto *p = static_cast<problem *>(data);
    const int n = p->size;
    cudaStream_t stream;
    trivet_cuda_get_stream(p->ctx, nullptr, &stream);
    /* clang-format off */
    if (p->kernel == SAXPY)
        direct_saxpy<<<n / 256, 256, 0, stream>>>(n, p->factor, on_gpu(p->in[0]), on_gpu(p->out[0]));
    else if (p->kernel == STENCIL)
        direct_stencil<<<dim3(n / 32, n / 8), dim3(32, 8), 0, stream>>>(
            n, on_gpu(p->out[0]), on_gpu(p->in[0]), p->weights);
    else if (p->kernel == PRICER)
        direct_pricer<<<n / 256, 256, 0, stream>>>(n, on_gpu(p->out[0]), p->option);
    else
        direct_n_body<<<n / DIRECT_TILE, DIRECT_TILE, 0, stream>>>(
            n, on_gpu(p->out[0]), on_gpu(p->out[1]), on_gpu(p->out[2]), on_gpu(p->in[0]),
            on_gpu(p->in[1]), on_gpu(p->in[2]), on_gpu(p->in[3]), p->factor);
    /* clang-format on */
    must(cudaGetLastError());
}
