#include "kernels/common/loop.h"

#include "kernels/common/stream.h"

enum {
    BLOCK = TRIVET_BLOCK_LENGTH,
    /* From this size on, vectors that lie within cache lines repay a block that is done twice. */
    MIN_ALIGNED_BYTES = 2048,
    /* Of an input. Longer bursts of streamed stores hold up the loads. */
    STRIP_BYTES = 256,
    PREFETCH_BYTES = 4096,
    PART_BYTES = 256 << 10
};

static inline void run_blocks(const trivet_loop_call *c, char *out, size_t first, size_t blocks)
{
    c->loop(out, c->a.data + first * c->a.size, c->b.data + first * c->b.size, blocks, c);
}

static inline char *out_at(const trivet_loop_call *c, size_t i)
{
    return c->out + i * c->out_size;
}

static inline bool is_in_place(const trivet_loop_call *c)
{
    return c->out == c->a.data || c->out == c->b.data;
}

static const char *padded(trivet_loop_block *room, trivet_loop_input in, size_t first, size_t count)
{
    if (in.size == 0)
        return in.data;
    memset(room->bytes, 0, BLOCK * in.size);
    return memcpy(room->bytes, in.data + first * in.size, count * in.size);
}

static void run_padded(const trivet_loop_call *c, size_t first, size_t count)
{
    trivet_loop_block out;
    trivet_loop_block a;
    trivet_loop_block b;
    c->loop(out.bytes, padded(&a, c->a, first, count), padded(&b, c->b, first, count), 1, c);
    memcpy(out_at(c, first), out.bytes, count * c->out_size);
}

/* In place, the rest of the block must not be done twice. */
static void run_within_block(const trivet_loop_call *c, size_t block, size_t first, size_t end)
{
    trivet_loop_block out;
    run_blocks(c, out.bytes, block, 1);
    memcpy(out_at(c, first), out.bytes + (first - block) * c->out_size,
           (end - first) * c->out_size);
}

/* The elements from first to end, which lie in the block that starts at the given one. */
static inline void run_edge(const trivet_loop_call *c, size_t block, size_t first, size_t end)
{
    if (first == end)
        return;
    if (is_in_place(c))
        run_within_block(c, block, first, end);
    else
        run_blocks(c, out_at(c, block), block, 1);
}

static size_t elements_to_line(const char *address, size_t size)
{
    return trivet_bytes_to_line(address) >> __builtin_ctzll(size);
}

/* What brings the array with the widest elements to a cache line. */
static inline size_t lead_of(const trivet_loop_call *c, size_t first, size_t count)
{
    const trivet_loop_input in = c->a.size >= c->b.size ? c->a : c->b;
    const trivet_loop_input widest =
        in.size > c->out_size ? in : (trivet_loop_input){c->out, c->out_size};
    if (count * widest.size < MIN_ALIGNED_BYTES)
        return 0;
    return elements_to_line(widest.data + first * widest.size, widest.size);
}

static inline void run_directly(const trivet_loop_call *c, size_t first, size_t end)
{
    if (end - first < BLOCK) {
        run_padded(c, first, end - first);
        return;
    }
    const size_t start = first + lead_of(c, first, end - first);
    const size_t blocks = (end - start) / BLOCK;
    run_edge(c, first, first, start);
    run_blocks(c, out_at(c, start), start, blocks);
    run_edge(c, end - BLOCK, start + blocks * BLOCK, end);
}

typedef struct job {
    const trivet_loop_call *call;
    size_t strip; /* elements */
    bool prefetches;
    trivet_streamer *stream; /* NULL to store directly */
} job;

/* Returns where the whole strips end. */
static size_t run_strips(const job *j, size_t first, size_t end)
{
    const trivet_loop_call *c = j->call;
    trivet_loop_block strip;
    for (; end - first >= j->strip; first += j->strip) {
        if (j->prefetches) {
            trivet_prefetch(c->a.data + first * c->a.size, PREFETCH_BYTES, j->strip * c->a.size);
            trivet_prefetch(c->b.data + first * c->b.size, PREFETCH_BYTES, j->strip * c->b.size);
        }
        run_blocks(c, j->stream ? strip.bytes : out_at(c, first), first, j->strip / BLOCK);
        if (j->stream)
            j->stream(out_at(c, first), strip.bytes, j->strip * c->out_size);
    }
    if (j->stream)
        trivet_end_streaming();
    return first;
}

static void run_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const job *j = data;
    const trivet_loop_call *c = j->call;
    if ((j->prefetches || j->stream) && end - first >= BLOCK + j->strip) {
        const size_t start = first + elements_to_line(out_at(c, first), c->out_size);
        run_edge(c, first, first, start);
        first = run_strips(j, start, end);
    }
    if (first < end)
        run_directly(c, first, end);
}

static size_t strip_of(const trivet_loop_call *c)
{
    const size_t in_size = trivet_max(c->a.size, c->b.size);
    const size_t most = sizeof(trivet_loop_block) / c->out_size;
    return in_size == 0 ? most : trivet_min(trivet_max(STRIP_BYTES / in_size, BLOCK), most);
}

static __attribute__((noinline)) void run_long(const trivet_cpu *cpu, const trivet_loop_call *c,
                                               size_t bytes)
{
    const size_t widest = trivet_max(c->out_size, trivet_max(c->a.size, c->b.size));
    const size_t threads = trivet_threads_for(cpu, bytes);
    /* In place, the line has been read anyway. */
    const bool streams = trivet_streaming_pays(c->count * c->out_size, bytes) && !is_in_place(c);
    job j = {c, strip_of(c), bytes >= TRIVET_MIN_STREAMED_BYTES && trivet_prefetching_pays(bytes),
             streams ? TRIVET_FOR_ISA(cpu, trivet_stream_cpu)->stream : NULL};
    trivet_parallel(threads, c->count, threads > 1 ? PART_BYTES / widest : c->count, run_part, &j);
}

void trivet_run_loop(const trivet_cpu *cpu, const trivet_loop_call *call)
{
    const size_t bytes = call->count * (call->out_size + call->a.size + call->b.size);
    if (bytes > PART_BYTES)
        run_long(cpu, call, bytes);
    else
        run_directly(call, 0, call->count);
}
