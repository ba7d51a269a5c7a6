#include "bench/sweep/cuda_peer.cuh"

#include <cub/device/device_scan.cuh>

/* A widening scan needs a first value, from which CUB takes the accumulator's type. */
template <typename In, typename Out, typename Op>
static peer_work scan(peer_call &c, Op op, Out identity)
{
    return [=, &c] {
        using cub::DeviceScan;
        if (c.flags & TRIVET_EXCLUSIVE)
            must(DeviceScan::ExclusiveScan(c.workspace, c.workspace_bytes, c.at<In>(1),
                                           c.at<Out>(0), op, identity, c.count(0), c.stream));
        else if constexpr (std::is_same_v<In, Out>)
            must(DeviceScan::InclusiveScan(c.workspace, c.workspace_bytes, c.at<In>(1),
                                           c.at<Out>(0), op, c.count(0), c.stream));
        else
            must(DeviceScan::InclusiveScanInit(c.workspace, c.workspace_bytes, c.at<In>(1),
                                               c.at<Out>(0), op, identity, c.count(0), c.stream));
    };
}

peer_work cuda_peer_scan(peer_call &c)
{
    if (!c.is("scan"))
        return {};
    return with_combination(c.op, c.type(1), c.type(0), [&](auto in, auto, auto op, auto identity) {
        return scan<decltype(in)>(c, op, identity);
    });
}
