/* Built with -fmad=false. */
#define DIRECT_CUDA direct_cuda_exact
#include "bench/language/direct_cuda.cuh"

#include <cuda.h>
#include <dlfcn.h>

void direct_cuda_launch(void *data)
{
    static const auto launch = reinterpret_cast<decltype(&cuLaunchKernel)>(
        dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuLaunchKernel"));
    static cudaFunction_t function;
    static cudaStream_t stream;
    static float *x, *y;
    auto *p = static_cast<problem *>(data);
    if (!p->state) {
        p->state = p;
        must(cudaGetFuncBySymbol(&function, reinterpret_cast<const void *>(direct_saxpy)));
        trivet_cuda_get_stream(p->ctx, nullptr, &stream);
        x = on_gpu(p->in[0]);
        y = on_gpu(p->out[0]);
    }
    void *arguments[] = {&p->size, &p->factor, &x, &y};
    if (launch(function, p->size / 256, 1, 1, 256, 1, 1, 0, stream, arguments, nullptr))
        must(cudaErrorLaunchFailure);
}
