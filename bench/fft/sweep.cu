/* cuFFT's plan is not timed. */
#include "bench/fft/cufft.h"
#include "bench/sweep/cuda_peer.cuh"

#include <string>

peer_work cuda_peer_fft(peer_call &c)
{
    /* cuFFT needs real numbers to be aligned as complex ones are. */
    if (!c.is("fft") || !open_cufft() ||
        uintptr_t(c.pointers[1]) % trivet_type_size(c.type(0)) != 0)
        return {};
    const sweep_layout &in = c.layouts[1];
    const bool is_batch_last = c.op & 1;
    int lengths[3];
    for (size_t axis = 0; axis + 1 < in.rank; axis++)
        lengths[axis] = int(in.shape[axis + !is_batch_last]);
    /* A plan takes long to make, so it serves all the samples of its row. */
    static cufft_work work;
    static std::string planned;
    if (planned != c.label || work.out != c.pointers[0] || work.in != c.pointers[1]) {
        if (!planned.empty())
            free_cufft_plan(&work);
        work = plan_cufft(c.ctx, c.arrays[0], c.arrays[1], int(in.rank - 1), lengths,
                          in.shape[is_batch_last ? in.rank - 1 : 0], is_batch_last);
        planned = c.label;
    }
    work.is_inverse = c.flags & TRIVET_INVERSE;
    return [] { call_cufft(&work); };
}
