#include "bench/random/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <dlfcn.h>

/* cuRAND is opened at run time, since many toolkits are installed without it. */
template <typename... Arguments> static bool call_curand(const char *name, Arguments... arguments)
{
    static void *const library = dlopen("libcurand.so.10", RTLD_NOW);
    void *function = library ? dlsym(library, name) : nullptr;
    return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

static void *generator;

bool curand_is_present(void)
{
    const int philox4_32_10 = 161;
    return generator || (call_curand("curandCreateGenerator", &generator, philox4_32_10) &&
                         call_curand("curandSetStream", generator, peer_stream()));
}

void curand_fill_uniform(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    if (!call_curand("curandGenerateUniform", generator, o->out, o->count))
        must(cudaErrorUnknown);
}

void curand_fill_normal(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    if (!call_curand("curandGenerateNormal", generator, o->out, o->count, 0.0f, 1.0f))
        must(cudaErrorUnknown);
}
