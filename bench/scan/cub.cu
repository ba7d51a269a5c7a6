#include "bench/scan/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <cub/device/device_scan.cuh>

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
