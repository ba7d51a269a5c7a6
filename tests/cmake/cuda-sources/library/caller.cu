__device__ int twice(int value);

__global__ void double_it(int *value)
{
    *value = twice(*value);
}

extern "C" int runtime_version(void)
{
    int version = 0;
    cudaRuntimeGetVersion(&version);
    return version;
}
