#include "bench/sweep/cuda_peer.cuh"
#include "bench/sweep/peers.h"

#include <chrono>
#include <trivet/cuda.h>

/* A histogram of many bins takes the most, since each group has a copy of them. */
static const size_t workspace_bytes = size_t(9) << 30;

static peer_call call_of(const sweep_side *side)
{
    static void *workspace;
    if (!workspace)
        must(cudaMalloc(&workspace, workspace_bytes));
    peer_call c = {*side->call, {}, nullptr, static_cast<char *>(workspace), workspace_bytes};
    bool is_known = trivet_cuda_get_stream(side->contender->ctx, nullptr, &c.stream) == TRIVET_OK;
    for (size_t i = 0; i < c.operand_count; i++)
        is_known &= trivet_cuda_get_pointer(side->arrays[i], &c.pointers[i]) == TRIVET_OK;
    must(is_known ? cudaSuccess : cudaErrorInvalidValue);
    return c;
}

double time_cuda_peer(const sweep_side *side, int calls)
{
    peer_call c = call_of(side);
    peer_work work;
#define TRY_FAMILY(name) work = work ? work : cuda_peer_##name(c);
    FOR_EACH_SWEPT_FAMILY(TRY_FAMILY)
    if (!work)
        return -1;
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++)
        work();
    must(cudaStreamSynchronize(c.stream));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}
