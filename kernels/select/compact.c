#include "kernels/select/compact.h"

#include "kernels/common/element.h"
#include "kernels/common/lookback.h"
#include "kernels/scan/scan.h"
#include "kernels/select/compact_kernels.h"
#include "kernels/select/cpu.h"

#include <stdatomic.h>

enum {
    PART_LENGTH = 16384
};

static trivet_status compact_on_gpu(trivet_context *ctx, const trivet_selection *s)
{
    const trivet_type bits = trivet_word_type(s->in.type);
    const size_t tile = (size_t)SELECT_RUN(trivet_type_size(bits)) * SELECT_GROUP;
    const trivet_grid grid = {trivet_divide_up(s->in.count, tile), SELECT_GROUP};
    const int kind = trivet_order_kind(s->in.type, false);
    trivet_array words = {0};
    uint32_t tag = 0;
    if (trivet_can_look_back(ctx)) {
        TRIVET_TRY(trivet_lookback_words(ctx, &words, &tag, grid.groups));
    } else if (grid.groups > 1) {
        TRIVET_TRY(trivet_scratch(ctx, &words, TRIVET_U64, grid.groups - 1));
        TRIVET_TRY(launch_count_kept(ctx, bits, (trivet_grid){words.count, SELECT_GROUP}, words,
                                     s->in, s->test, s->rule, s->comparison, kind));
        TRIVET_TRY(trivet_scan_on_gpu(ctx, words, words, (trivet_scan_kind){TRIVET_ADD, false}));
    }
    return launch_compact(ctx, bits, grid, s->out, s->count, s->in, s->test, s->rule, s->comparison,
                          kind, words, tag,
                          trivet_prefetch_hack(trivet_tiles_ahead(ctx) * (int)tile));
}

typedef struct chain {
    const trivet_selection *selection;
    const trivet_select_steps *steps;
    atomic_size_t counted; /* elements, of which kept were kept */
    size_t kept;
} chain;

/* Parts start in order, so each waits only for the one before it to be judged. */
static size_t take_places(chain *c, size_t first, size_t end, size_t kept)
{
    for (unsigned spins = 0; atomic_load_explicit(&c->counted, memory_order_acquire) != first;)
        trivet_spin(&spins);
    const size_t before = c->kept;
    c->kept += kept;
    atomic_store_explicit(&c->counted, end, memory_order_release);
    return before;
}

static void compact_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    chain *c = data;
    const trivet_selection *s = c->selection;
    const size_t size = trivet_type_size(s->in.type);
    uint8_t is_kept[PART_LENGTH];
    const size_t kept = c->steps->judge(is_kept, s, first, end - first);
    const size_t before = take_places(c, first, end, kept);
    if (before < s->out.count)
        c->steps->pack((char *)s->out.data + before * size, trivet_min(kept, s->out.count - before),
                       (const char *)s->in.data + first * size, is_kept);
    const size_t places_end = trivet_min(before + kept, s->places.count);
    for (size_t i = 0, next = before; next < places_end; next += is_kept[i++])
        ((uint64_t *)s->places.data)[next] = first + i;
}

trivet_status trivet_compact(trivet_context *ctx, const trivet_selection *selection)
{
    const trivet_array in = selection->in;
    if (!trivet_is_cpu(ctx))
        return compact_on_gpu(ctx, selection);
    chain c = {
        selection,
        TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_select_cpu)->of_type[trivet_word_type(in.type)]};
    trivet_parallel(trivet_threads_for(trivet_cpu_of(ctx), trivet_bytes_of(in)), in.count,
                    PART_LENGTH, compact_part, &c);
    trivet_store_index(selection->count, c.kept);
    return TRIVET_OK;
}
