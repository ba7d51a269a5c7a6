/* What the files of CUDA peers share. */
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

inline void must(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "a CUDA peer failed: %s\n", cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

inline cudaStream_t peer_stream()
{
    static cudaStream_t stream;
    if (!stream)
        must(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

/* Made once, and ample but for a sort, so that CUB is never timed asking for its size. */
struct workspace {
    size_t bytes = 64 << 20;
    void *memory;

    workspace()
    {
        static void *shared;
        if (!shared)
            must(cudaMalloc(&shared, bytes));
        memory = shared;
    }
};
