/* Copies of ordinary and pinned host memory, each against cudaMemcpy of its kind; then streaming.
 */
#include "bench/host/host.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BYTES = 1 << 30
};

typedef struct copy {
    trivet_context *ctx;
    trivet_array to;
    trivet_array from;
} copy;

static void call_copy(void *data)
{
    const copy *c = data;
    must(trivet_copy(c->ctx, c->to, c->from));
}

static void call_sum(void *data)
{
    const copy *c = data;
    must(trivet_reduce(c->ctx, c->to, TRIVET_ADD, c->from, 0));
}

static void check_cuda(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

static void call_memcpy(void *data)
{
    const copy *c = data;
    check_cuda(cudaMemcpy(c->to.data, c->from.data, c->from.count, cudaMemcpyDefault));
    check_cuda(cudaDeviceSynchronize());
}

/* The peer's device memory is held as if it were the host's, for its address. */
static void compare_both_ways(trivet_context *ctx, const char *kind, trivet_array host,
                              trivet_array peer_host, trivet_array peer_memory)
{
    trivet_array device;
    must(trivet_alloc(ctx, &device, TRIVET_U8, host.count));
    const double amount = (double)host.count * 1e-9;
    for (int is_up = 1; is_up >= 0; is_up--) {
        char name[64];
        snprintf(name, sizeof name, "%s, %zu MiB, %s", is_up ? "to the GPU" : "back",
                 host.count >> 20, kind);
        copy ours = {ctx, is_up ? device : host, is_up ? host : device};
        copy peer = {NULL, is_up ? peer_memory : peer_host, is_up ? peer_host : peer_memory};
        peer.from.count = host.count;
        compare((row){name, "GB/s", 1}, (contender){"Trivet", call_copy, NULL, &ours, amount},
                (contender){"cudaMemcpy", call_memcpy, NULL, &peer, amount});
    }
    trivet_free(&device);
}

static void compare_pinned(trivet_context *ctx, trivet_array plain, trivet_array peer_memory)
{
    trivet_array pinned;
    trivet_array peer_pinned = plain;
    must(trivet_alloc_pinned(ctx, &pinned, TRIVET_U8, MAX_BYTES));
    check_cuda(cudaMallocHost(&peer_pinned.data, MAX_BYTES));
    memcpy(pinned.data, plain.data, MAX_BYTES);
    memcpy(peer_pinned.data, plain.data, MAX_BYTES);
    for (size_t bytes = 1 << 20; bytes <= MAX_BYTES; bytes *= 32)
        compare_both_ways(ctx, "pinned", trivet_slice(pinned, 0, bytes), peer_pinned, peer_memory);
    check_cuda(cudaFreeHost(peer_pinned.data));
    trivet_free(&pinned);
}

/* Staging gains by its threads, and cudaMemcpy has one. */
static void compare_on_one_thread(const char *selector, trivet_array plain,
                                  trivet_array peer_memory)
{
    trivet_context *ctx;
    must(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), selector, .threads = 1}));
    compare_both_ways(ctx, "1 thread", trivet_slice(plain, 0, 64 << 20), plain, peer_memory);
    trivet_close(ctx);
}

static void compare_streaming(const char *selector, trivet_array plain, trivet_array peer_memory)
{
    uint64_t total;
    copy ours = {NULL, trivet_host(&total, 1), plain};
    copy peer = {NULL, peer_memory, plain};
    must(trivet_open_with(&ours.ctx, &(trivet_options){sizeof(trivet_options), selector,
                                                       .memory_limit = MAX_BYTES / 10}));
    compare((row){"sum of 1024 MiB through a tenth", "GB/s", 1},
            (contender){"Trivet", call_sum, NULL, &ours, MAX_BYTES * 1e-9},
            (contender){"cudaMemcpy", call_memcpy, NULL, &peer, MAX_BYTES * 1e-9});
    trivet_close(ours.ctx);
}

void bench_copies(const devices *d)
{
    if (!d->cuda)
        return;
    const trivet_array plain = trivet_view(malloc(MAX_BYTES), TRIVET_U8, MAX_BYTES);
    trivet_array peer_memory = plain;
    must(trivet_random_bits(d->cpu, plain, 1, 0, 0, 0));
    check_cuda(cudaMalloc(&peer_memory.data, MAX_BYTES));
    trivet_context *const gpus[] = {d->cuda, d->opencl};
    for (size_t i = 0; i < COUNT_OF(gpus) && gpus[i]; i++) {
        const char *selector = trivet_context_device(gpus[i])->selector;
        char kind[32];
        snprintf(kind, sizeof kind, "%u threads", trivet_context_device(d->cpu)->units);
        print_heading(gpus[i] == d->cuda ? "Copies, on CUDA" : "Copies, on OpenCL", gpus[i]);
        for (size_t bytes = 1 << 20; bytes <= MAX_BYTES; bytes *= 4)
            compare_both_ways(gpus[i], kind, trivet_slice(plain, 0, bytes), plain, peer_memory);
        compare_on_one_thread(selector, plain, peer_memory);
        compare_pinned(gpus[i], plain, peer_memory);
        must(trivet_trim(gpus[i]));
        compare_streaming(selector, plain, peer_memory);
    }
    check_cuda(cudaFree(peer_memory.data));
    free(plain.data);
}
