#include "config.h"

#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"
#include "bench/common/gpu_rows.h"
#include "bench/random/peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fill_bits(void *data)
{
    const operands *o = data;
    must(trivet_random_bits(o->ctx, o->out, 1, 0, 0, 0));
}

/* Philox4x32-10, one block at a time. */
static void fill_bits_plainly(void *data)
{
    const operands *o = data;
    uint32_t *out = o->out.data;
    for (size_t block = 0; block < o->out.count / 4; block++) {
        uint32_t x[4] = {(uint32_t)block};
        uint32_t key[2] = {1};
        for (int round = 0; round < 10; round++) {
            const uint64_t first = UINT64_C(0xd2511f53) * x[0];
            const uint64_t second = UINT64_C(0xcd9e8d57) * x[2];
            x[0] = (uint32_t)(second >> 32) ^ x[1] ^ key[0];
            x[1] = (uint32_t)second;
            x[2] = (uint32_t)(first >> 32) ^ x[3] ^ key[1];
            x[3] = (uint32_t)first;
            key[0] += 0x9e3779b9;
            key[1] += 0xbb67ae85;
        }
        memcpy(out + 4 * block, x, sizeof x);
    }
}

void bench_random_on_cpu(const devices *d)
{
    const size_t count = 1 << 24;
    uint32_t *out = new_host_memory(count * sizeof *out);
    const operands o = {.out = trivet_host(out, count), .a = trivet_host(out, count)};
    print_heading("Random numbers, one thread", d->cpu);
    against_loop((row){"bits u32, 2^24", "GB/s", 1}, fill_bits, fill_bits_plainly, o, 1);
    free(out);
}

#ifdef TRIVET_WITH_CUDA
static void fill_uniform(void *data)
{
    const operands *o = data;
    must(trivet_random_uniform(o->ctx, o->out, 1, 0, 0, 0));
}

static void fill_normal(void *data)
{
    const operands *o = data;
    must(trivet_random_normal(o->ctx, o->out, 1, 0, 0, 0));
}

void bench_random_on_gpu(const devices *d)
{
    static const gpu_row rows[] = {
        {"uniform f32, 2^28", FLOATS, GPU_COUNT, fill_uniform, 1, "cuRAND", curand_fill_uniform},
        {"normal f32, 2^28", FLOATS, GPU_COUNT, fill_normal, 1, "cuRAND", curand_fill_normal},
    };
    if (d->cuda && !curand_is_present())
        puts("\nSkipping the rows beside cuRAND: it was not found.");
    else
        compare_cuda_with_peers(d, "Random numbers", rows, COUNT_OF(rows));
    compare_opencl_with_cuda(d, "Random numbers", rows, COUNT_OF(rows));
}
#endif
