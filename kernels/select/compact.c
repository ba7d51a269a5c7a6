#include "kernels/select/compact.h"

#include "kernels/common/lookback.h"
#include "kernels/scan/scan.h"
#include "kernels/select/compact_kernels.h"
#include "kernels/select/cpu.h"
#include "lib/cpu/pool.h"
#include "lib/os.h"

enum {
    CHUNK_LENGTH = 16384,
    SPINS_BEFORE_YIELD = 2000
};

static trivet_status compact_on_gpu(trivet_context *ctx, const trivet_selection *s)
{
    const trivet_type bits = trivet_bits_type(s->in.type);
    const size_t tile = (size_t)SELECT_RUN(trivet_type_size(bits)) * SELECT_GROUP;
    const trivet_grid grid = {trivet_divide_up(s->in.count, tile), SELECT_GROUP};
    const int kind = trivet_order_kind(s->in.type, false);
    trivet_array words = {0};
    uint32_t tag = 0;
    if (trivet_is_cuda(ctx)) {
        TRIVET_TRY(trivet_lookback_words(ctx, &words, &tag, 2 * grid.groups));
    } else if (grid.groups > 1) {
        TRIVET_TRY(trivet_scratch(ctx, &words, TRIVET_U64, grid.groups - 1));
        TRIVET_TRY(launch_count_kept(ctx, TRIVET_U64, bits,
                                     (trivet_grid){words.count, SELECT_GROUP}, words, s->in,
                                     s->test, s->rule, s->comparison, kind));
        TRIVET_TRY(trivet_scan_on_gpu(ctx, words, words, (trivet_scan_kind){TRIVET_ADD, false}));
    }
    return launch_compact(ctx, TRIVET_U64, bits, grid, s->out, s->places, s->count, s->in, s->test,
                          s->rule, s->comparison, kind, words, tag);
}

typedef struct chain {
    const trivet_selection *selection;
    const trivet_select_steps *steps;
    atomic_size_t counted; /* elements, of which kept were kept */
    size_t kept;
} chain;

/* Chunks start in order, so each waits only for the one before it to be judged. */
static size_t take_places(chain *c, size_t first, size_t end, size_t kept)
{
    for (unsigned spins = 0; atomic_load_explicit(&c->counted, memory_order_acquire) != first;) {
        if (++spins % SPINS_BEFORE_YIELD == 0)
            trivet_os_yield();
    }
    const size_t before = c->kept;
    c->kept += kept;
    atomic_store_explicit(&c->counted, end, memory_order_release);
    return before;
}

static void compact_chunk(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    chain *c = data;
    const trivet_selection *s = c->selection;
    const size_t size = trivet_type_size(s->in.type);
    uint8_t is_kept[CHUNK_LENGTH];
    const size_t kept = c->steps->judge(is_kept, s, first, end - first);
    const size_t before = take_places(c, first, end, kept);
    if (before < s->out.count)
        c->steps->pack((char *)s->out.data + before * size,
                       trivet_least(kept, s->out.count - before),
                       (const char *)s->in.data + first * size, is_kept);
    const size_t places_end = trivet_least(before + kept, s->places.count);
    for (size_t i = 0, next = before; next < places_end; next += is_kept[i++])
        ((uint64_t *)s->places.data)[next] = first + i;
}

trivet_status trivet_compact(trivet_context *ctx, const trivet_selection *selection)
{
    const trivet_array in = selection->in;
    if (in.buffer)
        return compact_on_gpu(ctx, selection);
    chain c = {selection,
               TRIVET_FOR_ISA(&ctx->cpu, trivet_select_cpu)->of_type[trivet_bits_type(in.type)]};
    trivet_parallel(trivet_threads_for(&ctx->cpu, trivet_bytes_of(in)), in.count, CHUNK_LENGTH,
                    compact_chunk, &c);
    trivet_store_index(selection->count, c.kept);
    return TRIVET_OK;
}
