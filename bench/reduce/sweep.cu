#include "bench/sweep/cuda_peer.cuh"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>

template <typename In, typename Out> struct product_at {
    const In *a;
    const In *b;

    __device__ Out operator()(int i) const
    {
        return Out(Out(a[i]) * Out(b[i]));
    }
};

template <typename In, typename Out> static peer_work dot(peer_call &c)
{
    return [&c] {
        must(cub::DeviceReduce::TransformReduce(
            c.workspace, c.workspace_bytes, thrust::counting_iterator<int>(0), c.at<Out>(0),
            c.count(1), cuda::std::plus<Out>(), product_at<In, Out>{c.at<In>(1), c.at<In>(2)},
            Out(), c.stream));
    };
}

template <typename In, typename Out, typename Op>
static peer_work reduce(peer_call &c, Op op, Out identity)
{
    return [=, &c] {
        must(cub::DeviceReduce::Reduce(c.workspace, c.workspace_bytes, c.at<In>(1), c.at<Out>(0),
                                       c.count(1), op, identity, c.stream));
    };
}

/* The upper half of a wide index is 0 already. */
template <typename T> static peer_work find_extreme(peer_call &c)
{
    return [&c, is_max = c.is("argmax")] {
        T *value = reinterpret_cast<T *>(c.workspace);
        size_t bytes = c.workspace_bytes / 2;
        must(is_max ? cub::DeviceReduce::ArgMax(c.workspace + bytes, bytes, c.at<T>(1), value,
                                                c.at<int>(0), c.count(1), c.stream)
                    : cub::DeviceReduce::ArgMin(c.workspace + bytes, bytes, c.at<T>(1), value,
                                                c.at<int>(0), c.count(1), c.stream));
    };
}

peer_work cuda_peer_reduce(peer_call &c)
{
    if (c.is("reduce"))
        return with_combination(c.op, c.type(1), c.type(0),
                                [&](auto in, auto, auto op, auto identity) {
                                    return reduce<decltype(in)>(c, op, identity);
                                });
    if (c.is("dot"))
        return with_sum(c.type(1), c.type(0), [&](auto in, auto out, auto, auto) {
            return dot<decltype(in), decltype(out)>(c);
        });
    if (c.is("argmin") || c.is("argmax"))
        return with_number(c.type(1), [&](auto t) { return find_extreme<decltype(t)>(c); });
    return {};
}
