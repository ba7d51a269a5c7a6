#include "bench/histogram/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <cub/device/device_histogram.cuh>

void peer_histogram(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    workspace w;
    must(cub::DeviceHistogram::HistogramEven(w.memory, w.bytes, static_cast<uint8_t *>(o->in),
                                             static_cast<uint32_t *>(o->out), 257, 0, 256,
                                             int(o->count), peer_stream()));
}
