#include "total.h"

static const unsigned block_size = 256;
static __device__ uint32_t running_total;

static __global__ void add_up(const uint32_t *values, unsigned count)
{
    uint32_t share = 0;
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x)
        share += values[i];
    atomicAdd(&running_total, share);
}

const char *total_on_gpu(uint32_t *total, const uint32_t *values, unsigned count)
{
    const uint32_t zero = 0;
    size_t bytes = count * sizeof *values;
    uint32_t *on_device = nullptr;

    /* Without a driver or a device, this first call is the one that fails. */
    cudaError_t status = cudaMalloc(&on_device, bytes);
    if (status == cudaSuccess)
        status = cudaMemcpy(on_device, values, bytes, cudaMemcpyHostToDevice);
    if (status == cudaSuccess)
        status = cudaMemcpyToSymbol(running_total, &zero, sizeof zero);
    if (status == cudaSuccess) {
        add_up<<<1, block_size>>>(on_device, count);
        status = cudaGetLastError();
    }
    if (status == cudaSuccess)
        status = cudaMemcpyFromSymbol(total, running_total, sizeof *total);
    cudaFree(on_device);
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}
