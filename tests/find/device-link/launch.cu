__device__ int triple(int x);
__device__ int result;

__global__ void store_triple(int x)
{
    result = triple(x);
}

extern "C" const char *triple_on_gpu(int *x)
{
    store_triple<<<1, 1>>>(*x);
    cudaError_t status = cudaGetLastError();
    if (status == cudaSuccess)
        status = cudaMemcpyFromSymbol(x, result, sizeof *x);
    return status == cudaSuccess ? NULL : cudaGetErrorName(status);
}
