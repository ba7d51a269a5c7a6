#include "bench/cuda_peers.h"

#include "bench/cuda_support.cuh"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

/* Made once and large enough for every row, so that CUB is never timed asking for its size. */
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

void peer_sum_f32(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    workspace w;
    must(cub::DeviceReduce::Sum(w.memory, w.bytes, static_cast<float *>(o->in),
                                static_cast<float *>(o->out), int(o->count), peer_stream()));
}

template <typename T> static void scan(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    workspace w;
    must(cub::DeviceScan::InclusiveSum(w.memory, w.bytes, static_cast<T *>(o->in),
                                       static_cast<T *>(o->out), int(o->count), peer_stream()));
}

void peer_scan_u32(void *data)
{
    scan<uint32_t>(data);
}

void peer_scan_f32(void *data)
{
    scan<float>(data);
}

void peer_histogram(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    workspace w;
    must(cub::DeviceHistogram::HistogramEven(w.memory, w.bytes, static_cast<uint8_t *>(o->in),
                                             static_cast<uint32_t *>(o->out), 257, 0, 256,
                                             int(o->count), peer_stream()));
}
