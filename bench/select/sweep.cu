/* The upper half of a wide count is 0 already. */
#include "bench/sweep/cuda_peer.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>

template <typename T> static peer_work select_by_mask(peer_call &c)
{
    return [&c] {
        must(cub::DeviceSelect::Flagged(c.workspace, c.workspace_bytes, c.at<T>(2),
                                        c.at<uint8_t>(3), c.at<T>(0), c.at<int>(1), c.count(2),
                                        c.stream));
    };
}

template <typename T, typename Op> static peer_work select_if(peer_call &c)
{
    const with_value<Op, T> test = {c.element<T>(3)};
    return [=, &c] {
        must(cub::DeviceSelect::If(c.workspace, c.workspace_bytes, c.at<T>(2), c.at<T>(0),
                                   c.at<int>(1), c.count(2), test, c.stream));
    };
}

template <typename T> static peer_work unique(peer_call &c)
{
    return [&c] {
        must(cub::DeviceSelect::Unique(c.workspace, c.workspace_bytes, c.at<T>(2), c.at<T>(0),
                                       c.at<int>(1), c.count(2), c.stream));
    };
}

template <typename Key, typename In, typename Out, typename Op>
static peer_work reduce_by_key(peer_call &c, Op op)
{
    return [=, &c] {
        must(cub::DeviceReduce::ReduceByKey(c.workspace, c.workspace_bytes, c.at<Key>(3),
                                            c.at<Key>(0), c.at<In>(4), c.at<Out>(1), c.at<int>(2),
                                            op, c.count(3), c.stream));
    };
}

static peer_work reduce_by_key(peer_call &c)
{
    if (trivet_type_size(c.type(0)) == 4)
        return with_combination(c.op, c.type(4), c.type(1), [&](auto in, auto out, auto op, auto) {
            return reduce_by_key<uint32_t, decltype(in), decltype(out)>(c, op);
        });
    return with_word(c.type(0), [&](auto key) {
        return with_word_or_float(c.type(4), [&](auto t) {
            using T = decltype(t);
            return reduce_by_key<decltype(key), T, T>(c, cuda::std::plus<T>());
        });
    });
}

peer_work cuda_peer_select(peer_call &c)
{
    if (c.is("select"))
        return with_word(c.type(0), [&](auto t) { return select_by_mask<decltype(t)>(c); });
    if (c.is("select_if"))
        return with_number(c.type(0), [&](auto t) {
            return with_comparison(
                c.op, [&](auto op) { return select_if<decltype(t), decltype(op)>(c); });
        });
    if (c.is("unique"))
        return with_word(c.type(0), [&](auto t) { return unique<decltype(t)>(c); });
    return c.is("reduce_by_key") ? reduce_by_key(c) : peer_work();
}
