/* What the runtime costs around small calls: allocation, scalars, and results for the host. */
#include "config.h"

#include "bench/common/data.h"
#include "bench/host/host.h"
#include "bench/host/peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CALLS_PER_WAIT = 20,
    SMALL_COUNT = 1000
};

size_t next_count(overhead *o)
{
    if (o->count > 0)
        return o->count;
    /* From 2^6 to 2^26, evenly over the powers of two. */
    o->random = o->random * 6364136223846793005U + 1442695040888963407U;
    const size_t power = (size_t)64 << (o->random >> 59) * 20 / 32;
    return power + (size_t)(o->random >> 16) % power;
}

static void allocate_fill_free(void *data)
{
    overhead *o = data;
    trivet_array array;
    must(trivet_alloc(o->ctx, &array, TRIVET_F32, next_count(o)));
    must(trivet_fill(o->ctx, array, trivet_scalar(TRIVET_F32, 0), 0));
    trivet_free(&array);
}

/* So that every batch has the same sizes, for both contenders. */
static void restart_sizes(void *data)
{
    ((overhead *)data)->random = 1;
}

static void compare_allocation(trivet_context *ctx, contender peer)
{
    static const size_t counts[] = {256, 1 << 16, 1 << 22, 1 << 26, 0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        overhead o = {ctx, counts[i]};
        char name[64] = "allocate, fill, free, varying";
        if (o.count > 0)
            snprintf(name, sizeof name, "allocate, fill, free %zu KiB",
                     o.count * sizeof(float) >> 10);
        peer.data = &o;
        peer.restore = restart_sizes;
        compare((row){name, NULL, peer.wait || o.count < 1 << 22 ? CALLS_PER_WAIT : 1},
                (contender){"Trivet", allocate_fill_free, peer.wait ? wait_for_context : NULL, &o,
                            .restore = restart_sizes},
                peer);
    }
}

static void malloc_memset_free(void *data)
{
    /* Through a pointer, or the compiler drops all three. */
    void *(*volatile set)(void *, int, size_t) = memset;
    const size_t bytes = next_count(data) * sizeof(float);
    void *memory = malloc(bytes);
    if (!memory)
        abort();
    set(memory, 0, bytes);
    free(memory);
}

#ifdef TRIVET_WITH_CUDA
static void multiply_by_scalar(void *data)
{
    overhead *o = data;
    must(trivet_binary(o->ctx, o->y, TRIVET_MUL, o->x, trivet_scalar(TRIVET_F32, ++o->value), 0));
}

static void multiply_by_host_element(void *data)
{
    overhead *o = data;
    o->value++;
    must(trivet_binary(o->ctx, o->y, TRIVET_MUL, o->x, trivet_host(&o->value, 1), 0));
}

static void axpby(void *data)
{
    const overhead *o = data;
    must(trivet_axpby(o->ctx, o->y, trivet_slice(o->x, 0, 1), o->x, trivet_slice(o->x, 1, 1), 0));
}

static void sum_to_host(void *data)
{
    overhead *o = data;
    must(trivet_reduce(o->ctx, trivet_host(&o->value, 1), TRIVET_ADD, o->x, 0));
}

static void copy_to_host(void *data)
{
    overhead *o = data;
    must(trivet_copy(o->ctx, trivet_host(&o->value, 1), trivet_slice(o->x, 0, 1)));
}

static void compare_calls(trivet_context *ctx)
{
    static const struct {
        const char *name;
        size_t count;
        int calls_per_wait;
        void (*call)(void *);
        const char *peer_name;
        void (*peer)(void *);
    } rows[] = {
        {"1,000 times a scalar", SMALL_COUNT, CALLS_PER_WAIT, multiply_by_scalar, "Thrust",
         peer_multiply},
        {"1,000 times a host element", SMALL_COUNT, CALLS_PER_WAIT, multiply_by_host_element,
         "Thrust", peer_multiply},
        {"axpby of 1,000, device factors", SMALL_COUNT, CALLS_PER_WAIT, axpby, "Thrust",
         peer_axpby},
        {"axpby of 2^26, device factors", 1 << 26, CALLS_PER_WAIT, axpby, "Thrust", peer_axpby},
        {"sum of 1,000 to the host", SMALL_COUNT, 1, sum_to_host, "CUB, copy", peer_sum_to_host},
        {"one element to the host", SMALL_COUNT, 1, copy_to_host, "cudaMemcpy", peer_copy_to_host},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const size_t count = rows[i].count;
        float *values = new_random_floats(count);
        overhead o = {ctx,
                      count,
                      .x = device_copy_of(ctx, values, TRIVET_F32, count),
                      .y = device_copy_of(ctx, values, TRIVET_F32, count),
                      .peer_x = peer_copy_of(values, count * sizeof *values),
                      .peer_y = peer_copy_of(values, count * sizeof *values)};
        const bool is_queued = rows[i].calls_per_wait > 1;
        compare((row){rows[i].name, NULL, rows[i].calls_per_wait},
                (contender){"Trivet", rows[i].call, is_queued ? wait_for_context : NULL, &o},
                (contender){rows[i].peer_name, rows[i].peer, is_queued ? peer_wait : NULL, &o});
        trivet_free(&o.x);
        trivet_free(&o.y);
        peer_free(o.peer_x);
        peer_free(o.peer_y);
        free(values);
    }
}

static void compare_on(trivet_context *gpu, const char *title)
{
    print_heading(title, gpu);
    peer_keep_freed_memory();
    compare_allocation(gpu, (contender){"CUDA's pool", peer_allocate_fill_free, peer_wait});
    compare_calls(gpu);
    must(trivet_trim(gpu));
    peer_trim();
}
#endif

void bench_overheads(const devices *d)
{
#ifdef TRIVET_WITH_CUDA
    if (d->cuda)
        compare_on(d->cuda, "Overheads, on CUDA");
    if (d->cuda && d->opencl)
        compare_on(d->opencl, "Overheads, on OpenCL");
#endif
    trivet_context *cpu = open_cpu(1);
    (void)d;
    print_heading("Overheads, on one thread", cpu);
    compare_allocation(cpu, (contender){"malloc, memset", malloc_memset_free});
    trivet_close(cpu);
}
