#include "bench/common/cuda_peers.h"

#include "bench/common/cuda_support.cuh"

void *peer_copy_of(const void *data, size_t bytes)
{
    void *memory;
    must(cudaMalloc(&memory, bytes));
    must(cudaMemcpy(memory, data, bytes, cudaMemcpyHostToDevice));
    must(cudaDeviceSynchronize());
    return memory;
}

void peer_free(void *memory)
{
    must(cudaFree(memory));
}

void peer_wait(void *)
{
    must(cudaStreamSynchronize(peer_stream()));
}

void peer_copy_words(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    must(cudaMemcpyAsync(o->out, o->in, 4 * o->count, cudaMemcpyDeviceToDevice, peer_stream()));
}
