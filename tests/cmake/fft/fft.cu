/* Makes a tone on the GPU, and finds its frequency with cuFFT. Exits with 77 if there is no GPU. */
#include <cmath>
#include <cstdio>
#include <cufft.h>

constexpr int length = 1024;
constexpr int bin = 37;

__device__ float2 tone(int bin, int i, int length);

__global__ void fill(cufftComplex *signal)
{
    signal[threadIdx.x] = tone(bin, threadIdx.x, length);
}

int main()
{
    int version = 0;
    if (cufftGetVersion(&version) != CUFFT_SUCCESS)
        return 1;
    std::printf("cuFFT %d\n", version);

    cufftComplex *signal = nullptr;
    const cudaError_t status = cudaMalloc(&signal, length * sizeof *signal);
    if (status != cudaSuccess) {
        std::printf("no GPU: %s\n", cudaGetErrorString(status));
        return 77;
    }
    fill<<<1, length>>>(signal);
    static cufftComplex spectrum[length];
    cufftHandle plan;
    if (cudaGetLastError() != cudaSuccess ||
        cufftPlan1d(&plan, length, CUFFT_C2C, 1) != CUFFT_SUCCESS ||
        cufftExecC2C(plan, signal, signal, CUFFT_FORWARD) != CUFFT_SUCCESS ||
        cudaMemcpy(spectrum, signal, sizeof spectrum, cudaMemcpyDeviceToHost) != cudaSuccess) {
        std::puts("the kernel or the transform failed");
        return 1;
    }
    int wrong = 0;
    for (int i = 0; i < length; i++)
        wrong += !(std::hypot(spectrum[i].x - (i == bin ? length : 0), spectrum[i].y) < 0.01);
    std::printf("bin %d holds %.1f, and %d bins are wrong\n", bin, spectrum[bin].x, wrong);
    return wrong != 0;
}
