/* Shares a product among threads, by the positions of order.h. A first pass makes the rows that lie
   inside one share, and the blocks of the others. A second ends those. */
#include "kernels/common/stream.h"
#include "kernels/sparse/cpu.h"
#include "kernels/sparse/order.h"

#include <stdatomic.h>

enum {
    SHARES_PER_THREAD = 8,
    SAMPLES = 8,
    SAMPLE_LENGTH = 64,
    MIN_SAMPLED_ENTRIES = 1 << 14,
    MIN_SCATTERED_BYTES = 64 << 10
};

typedef struct sharing {
    trivet_sparse_panel round;
    const trivet_sparse_steps *steps;
    size_t panel_columns;
    size_t panels;
    size_t share_length;
    atomic_bool has_cut_row;
    atomic_bool has_fault;
} sharing;

typedef struct cut {
    size_t row;
    size_t entry;
    bool is_inside; /* past the row's start */
} cut;

static size_t start_of(const trivet_sparse_panel *panel, size_t row)
{
    const uint64_t start = trivet_start_of_row(panel, row);
    return start > panel->p.entries ? panel->p.entries + 1 : (size_t)start;
}

/* In the last row that starts at the position or before. Even among bad starts, a binary search
   never goes back as the position grows, and the cuts run from row 0 to past every row. So each row
   has one share, which checks it. */
static cut cut_at(const trivet_sparse_panel *panel, size_t position)
{
    const size_t rows = panel->p.a.rows;
    size_t row = 0;
    for (size_t past = rows + 1; past - row > 1;) {
        const size_t middle = row + (past - row) / 2;
        if (start_of(panel, middle) + middle <= position)
            row = middle;
        else
            past = middle;
    }
    const size_t start = start_of(panel, row);
    const size_t ahead = row < rows && position > start + row ? position - start - row : 0;
    return (cut){row, start + ahead / BLOCK * BLOCK, ahead >= BLOCK};
}

static trivet_sparse_panel panel_of(const sharing *s, size_t task)
{
    const size_t column = task % s->panels * s->panel_columns;
    trivet_sparse_panel panel = s->round;
    panel.p = trivet_some_columns(&s->round.p, column, s->panel_columns);
    if (panel.blocks)
        panel.blocks = (char *)panel.blocks + column * trivet_type_size(panel.p.c.array.type);
    return panel;
}

static bool make_share(sharing *s, const trivet_sparse_panel *panel, size_t share)
{
    cut from = cut_at(panel, share * s->share_length);
    const cut to = cut_at(panel, (share + 1) * s->share_length);
    if (to.entry > panel->p.entries)
        return false;
    if (from.is_inside) {
        const size_t end = from.row == to.row ? to.entry : start_of(panel, from.row + 1);
        atomic_store_explicit(&s->has_cut_row, true, memory_order_relaxed);
        if (end > panel->p.entries || !s->steps->make_blocks(panel, from.entry, end))
            return false;
        from.row++;
    }
    return from.row > to.row || (s->steps->make_rows(panel, from.row, to.row) &&
                                 s->steps->make_blocks(panel, start_of(panel, to.row), to.entry));
}

static bool end_share(sharing *s, const trivet_sparse_panel *panel, size_t share)
{
    const cut from = cut_at(panel, share * s->share_length);
    const bool ends_here =
        from.is_inside && start_of(panel, from.row + 1) + from.row < (share + 1) * s->share_length;
    return !ends_here || s->steps->end_row(panel, from.row);
}

typedef struct pass {
    sharing *s;
    bool (*take)(sharing *s, const trivet_sparse_panel *panel, size_t share);
} pass;

static void take_tasks(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const pass *now = data;
    for (size_t task = first; task < end; task++) {
        const trivet_sparse_panel panel = panel_of(now->s, task);
        if (!now->take(now->s, &panel, task / now->s->panels))
            atomic_store_explicit(&now->s->has_fault, true, memory_order_relaxed);
    }
}

/* Whether runs of neighbouring entries often name many cache lines. A stencil's or a band's name
   few, or else follow each other through b, which the CPU foresees. */
static bool is_scattered(const trivet_sparse_panel *panel)
{
    const trivet_sparse_product *p = &panel->p;
    const size_t first = start_of(panel, 0);
    const size_t end = trivet_min(start_of(panel, p->a.rows), p->entries);
    if (end < first + MIN_SAMPLED_ENTRIES || trivet_bytes_of(p->b.array) < MIN_SCATTERED_BYTES)
        return false;
    const size_t per_line = TRIVET_CACHE_LINE / trivet_element_bytes(p);
    size_t scattered = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        const size_t entry = first + (end - first) / SAMPLES * sample;
        uint64_t seen = 0;
        for (size_t i = 0; i < SAMPLE_LENGTH; i++) {
            const uint64_t index = trivet_index_at(p->a.indices.data, panel->index_size, entry + i);
            seen |= (uint64_t)1 << ((index & -(uint64_t)per_line) * 0x9e3779b97f4a7c15U >> 58);
        }
        scattered += __builtin_popcountll(seen) > SAMPLE_LENGTH / 2;
    }
    return scattered >= SAMPLES / 4;
}

static trivet_status explain_fault(const trivet_sparse_panel *panel)
{
    const trivet_sparse_product *p = &panel->p;
    for (size_t row = 0; row <= p->a.rows; row++) {
        if (start_of(panel, row) > p->entries)
            return TRIVET_FAIL(TRIVET_ERROR_INDEX,
                               "a.row_starts[%zu] is negative or past the end of the %zu entries",
                               row, p->a.values.count);
        if (row > 0 && start_of(panel, row) < start_of(panel, row - 1))
            return TRIVET_FAIL(TRIVET_ERROR_INDEX,
                               "a.row_starts[%zu] is %zu, which is below the one before it", row,
                               start_of(panel, row));
    }
    for (size_t entry = start_of(panel, 0); entry < start_of(panel, p->a.rows); entry++) {
        if (trivet_index_at(p->a.indices.data, panel->index_size, entry) > p->last_index)
            return TRIVET_FAIL(TRIVET_ERROR_INDEX,
                               "a.indices[%zu] is negative or past the end of the %zu columns",
                               entry, p->a.columns);
    }
    return trivet_index_fault();
}

static size_t threads_for(const trivet_context *ctx, const trivet_sparse_product *p)
{
    const size_t row_bytes = p->c.columns * trivet_element_bytes(p);
    size_t bytes;
    if (__builtin_mul_overflow(trivet_positions_of(p), row_bytes + sizeof(uint64_t), &bytes))
        bytes = SIZE_MAX;
    return trivet_threads_for(trivet_cpu_of(ctx), bytes);
}

trivet_status trivet_sparse_product_on_cpu(trivet_context *ctx, const trivet_sparse_product *p)
{
    const trivet_type type = p->c.array.type;
    const size_t threads = threads_for(ctx, p);
    const size_t shares = threads > 1 ? threads * SHARES_PER_THREAD : 1;
    sharing s = {
        .round = {*p, trivet_type_size(p->a.row_starts.type), trivet_type_size(p->a.indices.type)},
        .steps = TRIVET_FOR_ISA(trivet_cpu_of(ctx), trivet_sparse_cpu)->of_type[type],
        .panel_columns = trivet_min(p->c.columns, PANEL_BYTES / trivet_element_bytes(p)),
        .share_length = trivet_divide_up(trivet_positions_of(p), shares)};
    const size_t blocks = shares > 1 ? p->entries / BLOCK : 0;
    const size_t per_round = trivet_columns_per_round(p, blocks, s.panel_columns);
    if (blocks > 0) {
        trivet_array room;
        TRIVET_TRY(trivet_scratch(ctx, &room, type, blocks * per_round));
        s.round.blocks = room.data;
        s.round.block_stride = per_round;
    }
    s.round.is_scattered = is_scattered(&s.round);
    for (size_t done = 0; done < p->c.columns && !s.has_fault; done += per_round) {
        s.round.p = trivet_some_columns(p, done, per_round);
        s.panels = trivet_divide_up(s.round.p.c.columns, s.panel_columns);
        trivet_parallel(threads, shares * s.panels, 1, take_tasks, &(pass){&s, make_share});
        if (s.has_cut_row && !s.has_fault)
            trivet_parallel(threads, shares * s.panels, s.panels, take_tasks,
                            &(pass){&s, end_share});
    }
    return s.has_fault ? explain_fault(&s.round) : TRIVET_OK;
}
