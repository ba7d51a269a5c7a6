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
