#include "bench/select/peers.h"

#include "bench/common/cuda_peers.h"
#include "bench/common/cuda_support.cuh"

#include <cub/device/device_select.cuh>

struct cub_selection {
    int count;
    uint32_t *in;
    uint32_t *out;
    uint8_t *mask;
    int *kept;
};

static __global__ void mark_lower_half(uint8_t *mask, const uint32_t *words, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        mask[i] = words[i] < 1u << 31;
}

void *cub_open_selection(const uint32_t *words, size_t count)
{
    const size_t bytes = count * sizeof *words;
    auto *s = new cub_selection{int(count), static_cast<uint32_t *>(peer_copy_of(words, bytes))};
    must(cudaMalloc(&s->out, bytes));
    must(cudaMalloc(&s->mask, count));
    must(cudaMalloc(&s->kept, sizeof *s->kept));
    mark_lower_half<<<s->count / 256 + 1, 256, 0, peer_stream()>>>(s->mask, s->in, s->count);
    peer_wait(s);
    return s;
}

void cub_close_selection(void *data)
{
    auto *s = static_cast<cub_selection *>(data);
    for (void *memory : std::initializer_list<void *>{s->in, s->out, s->mask, s->kept})
        peer_free(memory);
    delete s;
}

struct is_in_lower_half {
    __device__ bool operator()(uint32_t word) const
    {
        return word < 1u << 31;
    }
};

void cub_select_lower_half(void *data)
{
    const auto *s = static_cast<cub_selection *>(data);
    workspace w;
    must(cub::DeviceSelect::If(w.memory, w.bytes, s->in, s->out, s->kept, s->count,
                               is_in_lower_half(), peer_stream()));
}

void cub_select_by_mask(void *data)
{
    const auto *s = static_cast<cub_selection *>(data);
    workspace w;
    must(cub::DeviceSelect::Flagged(w.memory, w.bytes, s->in, s->mask, s->out, s->kept, s->count,
                                    peer_stream()));
}
