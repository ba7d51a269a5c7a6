/* A group walks its share in steps, each of as many rows and entries as fit in local memory.

   The items load a step's entries side by side, whatever its rows. Then a team adds each whole
   chain, and a team adds up each row. The step's last row is left open after a whole chain, and is
   the next step's first. A row that stays inside the share has fewer than 32 blocks, so two sums
   carry it.

   The includer defines the type stage, and stage_entries and chain_terms. */
#include "kernels/sparse/gpu_cuts.h"
#include "kernels/sparse/gpu_nodes.h"

#define STEP_CHAINS (STEP_ENTRIES / CHAIN)
#define NO_CHAIN (-1)

/* A whole chain is known by the one multiple of 32 that it covers. */
#define CHAIN_AT(place) (((place) + CHAIN - 1) >> CHAIN_BITS)

/* What a step still reads while the next one is planned. */
typedef struct {
    sums block[MAX_TEAM]; /* of the first row: the sum of its open block, and of those before */
    sums total[MAX_TEAM];
    int chains; /* in that block */
    uint16_t bounds[STEP_ROWS + 2];
} step;

typedef struct {
    stage staged;
    sums chain_sums[STEP_CHAINS][MAX_TEAM];
    step steps[2];
    int chain_starts[STEP_CHAINS];
    int open_row;
    int is_bad;
    cut_space search;
} walk_space;

/* Any that lies past the step gives STEP_ENTRIES + 1. */
HELPER int place_of(trivet_index entry, const cut at)
{
    return (int)min(max(entry - at.entry, (trivet_index)0), (trivet_index)STEP_ENTRIES + 1);
}

/* Checks the rows, and finds their bounds. Only bad starts could make two rows the open one. */
HELPER void plan_step(IN_LOCAL walk_space *s, IN_LOCAL step *now, const row_starts a, const cut at,
                      const cut to)
{
    const int own_rows = (int)min(to.row - at.row, (trivet_index)STEP_ROWS);
    const int last = min(own_rows, STEP_ROWS - 1);
    trivet_index starts[STEP_ROWS_EACH];
    trivet_index stops[STEP_ROWS_EACH];
    WITH_INDEX_SIZE(
        a.start_size, FOR_UNROLLED (int k = 0; k < STEP_ROWS_EACH; k++) {
            const int i = k * SPARSE_GROUP + ITEM;
            starts[k] = start_of(a, constant_size, at.row + min(i, own_rows));
            stops[k] = start_of(a, constant_size, at.row + min(i + 1, own_rows));
        });
    FOR_UNROLLED (int k = 0; k < STEP_ROWS_EACH; k++) {
        const int i = k * SPARSE_GROUP + ITEM;
        const trivet_index stop = i == own_rows ? to.entry : stops[k];
        const int begin = place_of(starts[k], at);
        const int end = place_of(stop, at);
        const bool is_open = i <= last && begin <= STEP_ENTRIES && (end > STEP_ENTRIES || i == last);
        now->bounds[i + 1] =
            (uint16_t)(is_open ? begin + ((min(end, STEP_ENTRIES) - begin) & -CHAIN) : end);
        if (is_open)
            ATOMIC_EXCHANGE(&s->open_row, i);
        if (starts[k] > stop || stop > a.entries)
            ATOMIC_EXCHANGE(&s->is_bad, 1);
    }
}

HELPER void prefetch_step(const row_starts a, const factors f, const cut at, const cut to)
{
    const int entries = (int)min(to.entry - at.entry, (trivet_index)STEP_ENTRIES);
    const int rows = (int)min(to.row - at.row, (trivet_index)STEP_ROWS);
    const int byte = ITEM * CACHE_LINE_BYTES;
    if (to.entry > a.entries || to.entry < at.entry || to.row < at.row)
        return;
    if (byte < entries * (int)sizeof(T))
        PREFETCH((GLOBAL const uint8_t *)(f.values + at.entry) + byte);
    if (byte < entries * f.index_size)
        PREFETCH(f.indices + at.entry * f.index_size + byte);
    if (byte < rows * a.start_size)
        PREFETCH(a.starts + at.row * a.start_size + byte);
}

HELPER void mark_chains(IN_LOCAL walk_space *s, IN_LOCAL const step *now, int open_row)
{
    FOR_ROLLED (int i = ITEM; i <= open_row; i += SPARSE_GROUP) {
        const int end = now->bounds[i + 1];
        FOR_ROLLED (int place = now->bounds[i]; place + CHAIN <= end; place += CHAIN)
            s->chain_starts[CHAIN_AT(place)] = place;
    }
}

HELPER void add_chains(IN_LOCAL walk_space *s, const factors f, const results out)
{
    FOR_ROLLED (int i = ITEM >> out.team_bits; i < STEP_CHAINS; i += SPARSE_GROUP >> out.team_bits) {
        const int place = s->chain_starts[i];
        if (place != NO_CHAIN)
            s->chain_sums[i][lane_of(out)] = chain_terms(&s->staged, f, out, place, CHAIN);
    }
}

HELPER void add_rows(IN_LOCAL walk_space *s, int parity, int open_row, const cut at,
                     const factors f, const board b, const results out)
{
    IN_LOCAL const step *now = &s->steps[parity];
    IN_LOCAL step *next = &s->steps[parity ^ 1];
    const int lane = lane_of(out);
    FOR_ROLLED (int i = ITEM >> out.team_bits; i <= open_row; i += SPARSE_GROUP >> out.team_bits) {
        int place = now->bounds[i];
        const int end = now->bounds[i + 1];
        sums block = no_sums();
        sums total = no_sums();
        int chains = 0;
        if (i == 0) {
            block = now->block[lane];
            total = now->total[lane];
            chains = now->chains;
        }
        while (end - place >= CHAIN) {
            const int count = min((end - place) >> CHAIN_BITS, CHAIN - chains);
            FOR_UNROLLED_BY_4 (int k = 0; k < count; k++)
                block = added(block, s->chain_sums[CHAIN_AT(place) + k][lane]);
            place += count * CHAIN;
            chains += count;
            if (chains == CHAIN) {
                store_node(b, b.shares + ((at.entry + place) >> BLOCK_BITS) - 1, block);
                total = added(total, block);
                block = no_sums();
                chains = 0;
            }
        }
        block = added(block, chain_terms(&s->staged, f, out, place, end - place));
        if (i == open_row) {
            next->block[lane] = block;
            next->total[lane] = total;
            if (lane == 0)
                next->chains = chains;
        } else if (i == 0 && at.is_inside) {
            store_node(b, b.share, block);
        } else {
            store_row(out, at.row + i, added(total, block));
        }
    }
}

HELPER void clear_space(IN_LOCAL walk_space *s)
{
    if (ITEM < MAX_TEAM) {
        s->steps[0].block[ITEM] = no_sums();
        s->steps[0].total[ITEM] = no_sums();
    }
    if (ITEM < STEP_CHAINS)
        s->chain_starts[ITEM] = NO_CHAIN;
    if (ITEM == 0) {
        s->steps[0].chains = 0;
        s->steps[0].bounds[0] = 0;
        s->steps[1].bounds[0] = 0;
        s->is_bad = 0;
    }
}

/* For every item. Heads is for finish_level, and is left out where groups can look back. */
HELPER void walk_share(IN_LOCAL walk_space *s, const row_starts a, const factors f, const board b,
                       const results out, GLOBAL int64_t *heads)
{
    cut at;
    cut to;
    clear_space(s);
    find_cuts(&at, &to, &s->search, a, b.share * b.share_length, b.share_length);
    const trivet_index first_row = at.is_inside && at.entry <= a.entries ? at.row : NO_HEAD;
    prefetch_step(a, f, at, to);
    bool is_bad = false;
    int parity = 0;
    while (!is_bad && (at.row < to.row || (at.row == to.row && at.entry < to.entry))) {
        IN_LOCAL step *now = &s->steps[parity];
        plan_step(s, now, a, at, to);
        BARRIER();
        is_bad = s->is_bad;
        const int open_row = is_bad ? -1 : s->open_row;
        const int length = now->bounds[open_row + 1];
        const cut next = {at.row + max(open_row, 0), at.entry + length, at.is_inside && open_row == 0};
        prefetch_step(a, f, next, to);
        if (length > 0)
            WITH_INDEX_SIZE(f.index_size,
                            stage_entries(&s->staged, f, constant_size, at.entry, length));
        mark_chains(s, now, open_row);
        BARRIER();
        add_chains(s, f, out);
        BARRIER();
        if (ITEM < STEP_CHAINS)
            s->chain_starts[ITEM] = NO_CHAIN;
        add_rows(s, parity, open_row, at, f, b, out);
        at = next;
        parity ^= 1;
    }
    if (is_bad && ITEM == 0)
        f.fault[0] = 1;
    const trivet_index head_row = is_bad ? NO_HEAD : first_row;
#if CAN_LOOK_BACK
    finish_share(b, a, head_row, to.is_inside, out);
#else
    if (ITEM == 0 && out.column == 0 && a.entries >= BLOCK)
        heads[b.share] = head_row;
#endif
}
