#include "bench/indexing/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <thrust/execution_policy.h>
#include <thrust/gather.h>

void peer_gather(void *data)
{
    const auto *o = static_cast<peer_operands *>(data);
    const auto *indices = static_cast<const uint32_t *>(o->in);
    thrust::gather(thrust::cuda::par_nosync.on(peer_stream()), indices, indices + o->count, indices,
                   static_cast<uint32_t *>(o->out));
}
