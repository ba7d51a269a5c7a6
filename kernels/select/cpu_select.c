#include "kernels/select/cpu_select.h"

#include "kernels/common/convert.h"
#include "kernels/common/element.h"
#include "kernels/select/cpu.h"

#include <stdatomic.h>

enum {
    PART_LENGTH = 16384,
    PART_WORDS = PART_LENGTH / MARKS_PER_WORD,
    BLOCK_WORDS = BLOCK_LENGTH / MARKS_PER_WORD
};

typedef struct chain {
    const trivet_selection *selection;
    const trivet_select_steps *steps;
    uint64_t *marks;       /* if not NULL, these two get all the marks, */
    uint64_t *kept_before; /* and for each part the number kept before it */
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
    uint64_t own_marks[PART_WORDS];
    uint64_t *marks = c->marks ? c->marks + first / MARKS_PER_WORD : own_marks;
    const size_t kept = c->steps->judge(marks, s, first, end - first);
    const size_t before = take_places(c, first, end, kept);
    if (c->marks)
        c->kept_before[first / PART_LENGTH] = before;
    if (before < s->out.count)
        c->steps->pack((char *)s->out.data + before * size, trivet_min(kept, s->out.count - before),
                       (const char *)s->in.data + first * size, marks, end - first);
}

static size_t compact(const trivet_cpu *cpu, const trivet_selection *s, uint64_t *marks,
                      uint64_t *kept_before)
{
    chain c = {s, TRIVET_FOR_ISA(cpu, trivet_select_cpu)->of_type[trivet_word_type(s->in.type)],
               marks, kept_before};
    trivet_parallel(trivet_threads_for(cpu, trivet_bytes_of(s->in)), s->in.count, PART_LENGTH,
                    compact_part, &c);
    trivet_store_index(s->count, c.kept);
    return c.kept;
}

trivet_status trivet_compact_on_cpu(trivet_context *ctx, const trivet_selection *selection)
{
    compact(trivet_cpu_of(ctx), selection, NULL, NULL);
    return TRIVET_OK;
}

typedef struct reduction {
    const trivet_run_steps *steps;
    trivet_keyed_runs runs;
    const uint64_t *runs_before; /* each part, and the end */
    size_t max_runs;
} reduction;

/* So threads share a long run, and the one that it starts with has little left to do. */
static void total_blocks(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const reduction *r = data;
    for (size_t block = first; block < end; block++) {
        const uint64_t *starts = r->runs.starts + block * BLOCK_WORDS;
        uint64_t inner_starts = starts[0] >> 1;
        for (size_t w = 1; w < BLOCK_WORDS && !inner_starts; w++)
            inner_starts = starts[w];
        if (!inner_starts)
            r->steps->total_block(&r->runs, block);
    }
}

static void reduce_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)end;
    (void)thread;
    const reduction *r = data;
    const uint64_t *before = r->runs_before + first / PART_LENGTH;
    const size_t end_run = trivet_min(before[1], r->max_runs);
    if (before[0] < end_run)
        r->steps->reduce(&r->runs, before[0], end_run - before[0], first);
}

trivet_status trivet_reduce_by_key_on_cpu(trivet_context *ctx, const trivet_selection *keys,
                                          trivet_array out, trivet_array values, int op)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    const size_t count = values.count;
    const size_t words = count / MARKS_PER_WORD + 1;
    const size_t parts = trivet_divide_up(count, PART_LENGTH);
    const size_t threads = trivet_threads_for(cpu, count * sizeof(uint64_t));
    const size_t blocks = threads > 1 ? count / BLOCK_LENGTH : 0;
    uint64_t room[PART_WORDS];
    trivet_array tables = {.data = room};
    TRIVET_TRY(trivet_widen(ctx, &values, out.type));
    if (words + parts + 1 + blocks > PART_WORDS)
        TRIVET_TRY(trivet_scratch(ctx, &tables, TRIVET_U64, words + parts + 1 + blocks));
    uint64_t *starts = tables.data;
    uint64_t *runs_before = starts + words;
    starts[words - 1] = 0;
    runs_before[parts] = compact(cpu, keys, starts, runs_before);
    starts[words - 1] |= (uint64_t)1 << count % MARKS_PER_WORD;

    const bool rounds = trivet_is_float(out.type) && (op == TRIVET_ADD || op == TRIVET_MUL);
    reduction r = {TRIVET_FOR_ISA(cpu, trivet_runs_cpu)
                       ->of_type[rounds ? out.type : trivet_word_type(out.type)],
                   {out.data, values.data, starts, blocks > 0 ? runs_before + parts + 1 : NULL, op,
                    trivet_order_kind(out.type, op == TRIVET_MAX)},
                   runs_before,
                   out.count};
    trivet_parallel(threads, blocks, PART_LENGTH / BLOCK_LENGTH, total_blocks, &r);
    trivet_parallel(threads, count, PART_LENGTH, reduce_part, &r);
    return TRIVET_OK;
}
