#include "bench/sweep/cuda_peer.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <thrust/binary_search.h>
#include <thrust/sequence.h>

using cub::DeviceRadixSort;

/* The workspace holds spare keys, spare values, and then CUB's own tables. */
static const size_t spare_bytes = size_t(2) << 30;

template <typename T> static T *spare(const peer_call &c, int which)
{
    return reinterpret_cast<T *>(c.workspace + which * spare_bytes);
}

template <typename Key, typename Value>
static void sort_buffers(peer_call &c, cub::DoubleBuffer<Key> &keys,
                         cub::DoubleBuffer<Value> &values)
{
    size_t bytes = spare_bytes;
    const int bits = 8 * sizeof(Key);
    if constexpr (sizeof(Value) == 4 || std::is_same_v<Value, cub::NullType>) {
        if (c.flags & TRIVET_DESCENDING)
            return must(DeviceRadixSort::SortPairsDescending(spare<char>(c, 3), bytes, keys, values,
                                                             int(c.length), 0, bits, c.stream));
    }
    must(DeviceRadixSort::SortPairs(spare<char>(c, 3), bytes, keys, values, int(c.length), 0, bits,
                                    c.stream));
}

/* CUB may leave a result in the spare array. Thrust's sort copies it back in the same way. */
template <typename T> static void bring_to(peer_call &c, int operand, const T *result)
{
    if (result != c.at<T>(operand))
        must(cudaMemcpyAsync(c.at<T>(operand), result, c.length * sizeof(T),
                             cudaMemcpyDeviceToDevice, c.stream));
}

template <typename Key, typename Value> static peer_work sort(peer_call &c)
{
    return [&c] {
        cub::DoubleBuffer<Key> keys(c.at<Key>(0), spare<Key>(c, 0));
        cub::DoubleBuffer<Value> values(c.at<Value>(1), spare<Value>(c, 1));
        sort_buffers(c, keys, values);
        bring_to(c, 0, keys.Current());
        if constexpr (!std::is_same_v<Value, cub::NullType>)
            bring_to(c, 1, values.Current());
    };
}

/* The form that leaves its input alone, and so needs no copy of the keys. */
template <typename Key, typename Index> static peer_work argsort(peer_call &c)
{
    return [&c] {
        size_t bytes = c.workspace_bytes - 2 * spare_bytes;
        Index *order = spare<Index>(c, 1);
        thrust::sequence(c.policy(), order, order + c.length);
        if constexpr (sizeof(Index) == 4) {
            if (c.flags & TRIVET_DESCENDING)
                return must(DeviceRadixSort::SortPairsDescending(
                    spare<char>(c, 2), bytes, c.at<Key>(1), spare<Key>(c, 0), order, c.at<Index>(0),
                    int(c.length), 0, 8 * sizeof(Key), c.stream));
        }
        must(DeviceRadixSort::SortPairs(spare<char>(c, 2), bytes, c.at<Key>(1), spare<Key>(c, 0),
                                        order, c.at<Index>(0), int(c.length), 0, 8 * sizeof(Key),
                                        c.stream));
    };
}

template <typename Key, typename Index> static peer_work search(peer_call &c)
{
    return [&c] {
        thrust::lower_bound(c.policy(), c.at<Key>(1), c.at<Key>(1) + c.count(1), c.at<Key>(2),
                            c.at<Key>(2) + c.length, c.at<Index>(0));
    };
}

peer_work cuda_peer_sort(peer_call &c)
{
    if (c.is("sort"))
        return with_number(c.type(0),
                           [&](auto key) { return sort<decltype(key), cub::NullType>(c); });
    if (c.is("sort_pairs"))
        return with_number(c.type(0), [&](auto key) {
            return with_word(c.type(1),
                             [&](auto value) { return sort<decltype(key), decltype(value)>(c); });
        });
    if (!c.is("argsort") && !c.is("lower_bound"))
        return {};
    return with_number(c.type(1), [&](auto key) {
        return with_index(c.type(0), [&](auto index) {
            return c.is("argsort") ? argsort<decltype(key), decltype(index)>(c)
                                   : search<decltype(key), decltype(index)>(c);
        });
    });
}
