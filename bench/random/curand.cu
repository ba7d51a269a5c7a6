#include "bench/random/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"
#include "bench/random/curand.cuh"

static void *generator;

bool curand_is_present(void)
{
    if (!generator)
        generator = new_curand_generator(peer_stream());
    return generator;
}

void curand_fill_uniform(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    if (!call_curand(find_curand("curandGenerateUniform"), generator, o->out, o->count))
        must(cudaErrorUnknown);
}

void curand_fill_normal(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    if (!call_curand(find_curand("curandGenerateNormal"), generator, o->out, o->count, 0.0f, 1.0f))
        must(cudaErrorUnknown);
}
