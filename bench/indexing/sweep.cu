#include "bench/sweep/cuda_peer.cuh"

#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scatter.h>

/* Thrust has no call for rows: its users gather through a map of this kind. */
template <typename Index> struct place_in_row {
    const Index *rows;
    unsigned columns;

    __host__ __device__ size_t operator()(unsigned i) const
    {
        return size_t(rows[i / columns]) * columns + i % columns;
    }
};

template <typename T, typename Index> static peer_work move(peer_call &c)
{
    T *out = c.at<T>(0);
    T *in = c.at<T>(1);
    Index *indices = c.at<Index>(2);
    if (c.is("gather"))
        return [=, &c] { thrust::gather(c.policy(), indices, indices + c.count(2), in, out); };
    if (c.is("scatter"))
        return [=, &c] { thrust::scatter(c.policy(), in, in + c.count(1), indices, out); };
    const auto map = thrust::make_transform_iterator(
        thrust::counting_iterator<unsigned>(0), place_in_row<Index>{indices, unsigned(c.columns)});
    return [=, &c] { thrust::gather(c.policy(), map, map + c.count(0), in, out); };
}

peer_work cuda_peer_indexing(peer_call &c)
{
    if (!c.is("gather") && !c.is("gather_rows") && !c.is("scatter"))
        return {};
    return with_word(c.type(0), [&](auto t) {
        return with_word(c.type(2),
                         [&](auto index) { return move<decltype(t), decltype(index)>(c); });
    });
}
