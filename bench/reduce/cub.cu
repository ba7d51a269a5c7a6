#include "bench/reduce/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <cub/device/device_reduce.cuh>

void peer_sum_f32(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    workspace w;
    must(cub::DeviceReduce::Sum(w.memory, w.bytes, static_cast<float *>(o->in),
                                static_cast<float *>(o->out), int(o->count), peer_stream()));
}
