#include "config.h"

#include "bench/fft/vkfft.h"

#include "bench/common/peer_library.h"

#include <trivet/opencl.h>

#define CL_TARGET_OPENCL_VERSION 120
#define VKFFT_BACKEND 3
#include <vkFFT.h>

typedef struct peer {
    VkFFTApplication application;
    cl_command_queue queue;
} peer;

static void call_peer(void *data)
{
    peer *p = data;
    peer_must(
        (int)VkFFTAppend(&p->application, -1, &(VkFFTLaunchParams){.commandQueue = &p->queue}));
}

static void wait_for_peer(void *data)
{
    peer_must(clFinish(((peer *)data)->queue));
}

void compare_with_vkfft(fft_problem *p, int calls_per_wait)
{
    peer theirs = {0};
    cl_context context;
    cl_device_id device;
    cl_mem out;
    cl_mem in;
    size_t offsets[2];
    must(trivet_opencl_get_queue(p->ctx, &context, &device, &theirs.queue));
    must(trivet_opencl_get_mem(p->out, &out, &offsets[0]));
    must(trivet_opencl_get_mem(p->in, &in, &offsets[1]));
    peer_must(offsets[0] != 0 || offsets[1] != 0);
    VkFFTConfiguration wanted = {
        .FFTdim = (uint64_t)p->shape.rank,
        .numberBatches = p->batch,
        .doublePrecision = has_doubles(&p->shape),
        .performR2C = is_real_shape(&p->shape),
        .makeForwardPlanOnly = 1,
        .isInputFormatted = 1,
        .device = &device,
        .context = &context,
        .buffer = &out,
        .bufferSize = &(uint64_t){p->out.count * trivet_type_size(p->out.type)},
        .inputBuffer = &in,
        .inputBufferSize = &(uint64_t){p->in.count * trivet_type_size(p->in.type)}};
    uint64_t volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        wanted.size[axis] =
            axis < p->shape.rank ? (uint64_t)p->shape.lengths[p->shape.rank - 1 - axis] : 1;
        volume *= wanted.size[axis];
        /* By default, real lines would be padded. */
        wanted.inputBufferStride[axis] = volume;
    }
    const contender ours = our_transform(p);
    const VkFFTResult result = initializeVkFFT(&theirs.application, wanted);
    if (result != VKFFT_SUCCESS) {
        printf("Skipping VkFFT for %s: its plan gave error %d.\n", p->name, (int)result);
        return;
    }
    compare((row){p->name, "GB/s", calls_per_wait}, ours,
            (contender){"VkFFT", call_peer, wait_for_peer, &theirs, ours.amount});
    deleteVkFFT(&theirs.application);
}
