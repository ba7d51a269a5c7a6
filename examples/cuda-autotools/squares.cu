#include "squares.h"

static const unsigned block_size = 256;

static __global__ void square_indices(unsigned *squares, unsigned count)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        squares[i] = i * i;
}

const char *squares_on_gpu(unsigned *squares, unsigned count)
{
    size_t bytes = count * sizeof *squares;
    unsigned *on_device = nullptr;

    /* Without a driver or a device, this first call is the one that fails. */
    cudaError_t status = cudaMalloc(&on_device, bytes);
    if (status == cudaSuccess) {
        square_indices<<<(count + block_size - 1) / block_size, block_size>>>(on_device, count);
        status = cudaGetLastError();
    }
    if (status == cudaSuccess)
        status = cudaMemcpy(squares, on_device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}
