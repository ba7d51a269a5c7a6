#include "bench/sort/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <cub/device/device_radix_sort.cuh>

/* The workspace is large enough for every row, so that CUB is never timed asking for its size. */
struct cub_arrays {
    trivet_type type;
    int count;
    size_t bytes;
    void *original;
    void *keys[2];
    uint32_t *values[2];
    void *workspace;
    size_t workspace_bytes;
};

void *cub_open(const void *keys, trivet_type type, size_t count, bool has_values)
{
    const size_t bytes = count * (type == TRIVET_U64 ? 8 : 4);
    auto *a = new cub_arrays{type, int(count), bytes, peer_copy_of(keys, bytes)};
    for (int i = 0; i < 2; i++) {
        must(cudaMalloc(&a->keys[i], bytes));
        if (has_values)
            must(cudaMalloc(&a->values[i], 4 * count));
    }
    a->workspace_bytes = count + (1 << 20);
    must(cudaMalloc(&a->workspace, a->workspace_bytes));
    cub_restore(a);
    return a;
}

void cub_close(void *data)
{
    auto *a = static_cast<cub_arrays *>(data);
    for (void *memory : std::initializer_list<void *>{a->original, a->keys[0], a->keys[1],
                                                      a->values[0], a->values[1], a->workspace})
        peer_free(memory);
    delete a;
}

void cub_restore(void *data)
{
    const auto *a = static_cast<cub_arrays *>(data);
    must(cudaMemcpyAsync(a->keys[0], a->original, a->bytes, cudaMemcpyDefault, peer_stream()));
    peer_wait(data);
}

template <typename T> static cub::DoubleBuffer<T> keys_of(const cub_arrays *a)
{
    return {static_cast<T *>(a->keys[0]), static_cast<T *>(a->keys[1])};
}

template <typename T> static void sort_keys(cub_arrays *a)
{
    auto keys = keys_of<T>(a);
    must(cub::DeviceRadixSort::SortKeys(a->workspace, a->workspace_bytes, keys, a->count, 0,
                                        8 * sizeof(T), peer_stream()));
}

void cub_sort(void *data)
{
    auto *a = static_cast<cub_arrays *>(data);
    auto keys = keys_of<uint32_t>(a);
    cub::DoubleBuffer<uint32_t> values(a->values[0], a->values[1]);
    if (a->values[0])
        must(cub::DeviceRadixSort::SortPairs(a->workspace, a->workspace_bytes, keys, values,
                                             a->count, 0, 32, peer_stream()));
    else if (a->type == TRIVET_U32)
        sort_keys<uint32_t>(a);
    else if (a->type == TRIVET_F32)
        sort_keys<float>(a);
    else
        sort_keys<uint64_t>(a);
}
