#include "bench/host/peers.h"

#include "bench/common/cuda_support.cuh"

#include <cub/device/device_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

static cudaMemPool_t default_pool()
{
    cudaMemPool_t pool;
    must(cudaDeviceGetDefaultMemPool(&pool, 0));
    return pool;
}

void peer_keep_freed_memory()
{
    uint64_t all = UINT64_MAX;
    must(cudaMemPoolSetAttribute(default_pool(), cudaMemPoolAttrReleaseThreshold, &all));
}

void peer_trim()
{
    must(cudaMemPoolTrimTo(default_pool(), 0));
}

void peer_allocate_fill_free(void *data)
{
    const size_t bytes = next_count(static_cast<overhead *>(data)) * sizeof(float);
    void *memory;
    must(cudaMallocAsync(&memory, bytes, peer_stream()));
    must(cudaMemsetAsync(memory, 0, bytes, peer_stream()));
    must(cudaFreeAsync(memory, peer_stream()));
}

struct times {
    float factor;

    __device__ float operator()(float x) const
    {
        return x * factor;
    }
};

void peer_multiply(void *data)
{
    auto *o = static_cast<overhead *>(data);
    thrust::transform(thrust::cuda::par_nosync.on(peer_stream()), o->peer_x, o->peer_x + o->count,
                      o->peer_y, times{++o->value});
}

struct combination {
    const float *factors;

    __device__ float operator()(float x, float y) const
    {
        return factors[0] * x + factors[1] * y;
    }
};

void peer_axpby(void *data)
{
    const auto *o = static_cast<overhead *>(data);
    thrust::transform(thrust::cuda::par_nosync.on(peer_stream()), o->peer_x, o->peer_x + o->count,
                      o->peer_y, o->peer_y, combination{o->peer_x});
}

static void bring_back(float *to, const float *from)
{
    must(cudaMemcpyAsync(to, from, sizeof *to, cudaMemcpyDeviceToHost, peer_stream()));
    must(cudaStreamSynchronize(peer_stream()));
}

void peer_sum_to_host(void *data)
{
    auto *o = static_cast<overhead *>(data);
    workspace w;
    must(cub::DeviceReduce::Sum(w.memory, w.bytes, o->peer_x, o->peer_y, int(o->count),
                                peer_stream()));
    bring_back(&o->value, o->peer_y);
}

void peer_copy_to_host(void *data)
{
    auto *o = static_cast<overhead *>(data);
    bring_back(&o->value, o->peer_x);
}
